"""The inner loops of the learning environments."""
