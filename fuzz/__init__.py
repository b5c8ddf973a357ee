"""Fuzzing of Nardi's parsers with Atheris. It is run by hand, not in CI."""
