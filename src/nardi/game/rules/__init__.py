"""A game as data: its options, the files that hold them, and their explanation in words."""
