"""The inner loops of training and of duels."""
