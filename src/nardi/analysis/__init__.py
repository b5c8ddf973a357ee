"""Judging what happened: reviews of matches, the tutor, reports, and tests of dice."""
