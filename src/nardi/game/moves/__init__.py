"""Plays: their notation, which are legal, and why the others are not."""
