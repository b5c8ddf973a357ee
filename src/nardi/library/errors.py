"""The library's errors. The server answers each with an HTTP status of its own."""

from nardi.errors import NardiError


class NotInLibraryError(NardiError):
    """A match, analysis or practice position that this library does not hold."""


class LibraryFullError(NardiError):
    """A library that already holds as many matches, positions or collections as it may."""
