"""Names of players, tags and collections, as they are stored and compared."""

import unicodedata

from nardi.text import one_line

NAME_LENGTH = 40


def stored_name(name: str) -> str:
    return one_line(name)[:NAME_LENGTH]


def comparable(name: str) -> str:
    """Equal for names that differ only in case, spacing or Unicode form."""
    return folded(stored_name(name))


def folded(text: str) -> str:
    """As `comparable`, for text of any length."""
    return unicodedata.normalize("NFKC", one_line(text)).casefold().strip()
