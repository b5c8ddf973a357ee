"""The bear-off databases."""
