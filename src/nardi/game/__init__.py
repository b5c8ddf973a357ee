"""Rules, positions, plays, turns, scoring, matches and dice."""
