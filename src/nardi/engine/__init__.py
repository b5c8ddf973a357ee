"""Judging positions and choosing actions: networks, endings, search, the cube and rollouts."""
