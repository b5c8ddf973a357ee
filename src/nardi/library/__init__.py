"""A player's stored matches, their analyses and practice positions."""
