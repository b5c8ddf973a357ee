"""One-word IDs of positions: ours, and those of other programs."""
