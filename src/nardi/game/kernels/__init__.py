"""The rules at machine speed, on small records that the caller supplies."""
