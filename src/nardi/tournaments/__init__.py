"""Tournaments and ratings, with no input or output: the systems, pairing and standings."""
