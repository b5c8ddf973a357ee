"""Duels between players: levels, networks, heuristics and other programs."""
