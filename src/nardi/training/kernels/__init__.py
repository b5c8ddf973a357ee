"""The inner loops of self-play."""
