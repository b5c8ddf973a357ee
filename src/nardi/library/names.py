"""Names of players, tags and collections, as they are stored and compared."""

from nardi.text import folded, one_line

NAME_LENGTH = 40


def stored_name(name: str) -> str:
    return one_line(name)[:NAME_LENGTH]


def comparable(name: str) -> str:
    """Equal for names that differ only in case, spacing or Unicode form."""
    return folded(stored_name(name))
