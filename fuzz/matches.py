"""What the targets of the match formats share."""

import contextlib

from nardi.errors import NardiError
from nardi.formats.matches import read_match, write_match


def read_and_write(data: bytes) -> None:
    """A match that is accepted must read back from our own record with the same actions."""
    match = read_match(data)
    record = write_match(match, ".nardi").encode(errors="replace")
    try:
        again = read_match(record)
    except NardiError as error:
        raise AssertionError(f"its record is refused: {error}") from None
    assert again.actions == match.actions
    for extension in (".sgf", ".mat"):
        with contextlib.suppress(NardiError):
            write_match(match, extension)
