"""Judging positions and choosing actions: networks, bear-offs, search, the cube and rollouts."""
