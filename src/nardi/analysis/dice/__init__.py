"""Statistical tests of dice."""
