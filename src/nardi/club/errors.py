"""The club's errors. The server answers each with an HTTP status of its own."""

from nardi.errors import NardiError


class NotInClubError(NardiError):
    """A tournament or player that this server does not have."""


class ClubLimitError(NardiError):
    """One more tournament, challenge or organiser than is allowed."""
