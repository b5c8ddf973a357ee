"""Positions that a player keeps, with their comments, tags and collections."""
