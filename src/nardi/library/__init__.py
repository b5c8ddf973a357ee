"""A player's stored matches, their analyses, practice and saved positions."""
