"""Backgammon, long nardi and their variants."""
