"""Position IDs and match files."""
