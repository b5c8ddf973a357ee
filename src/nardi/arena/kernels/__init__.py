"""Players that need no network, at machine speed."""
