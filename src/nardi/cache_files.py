"""Files that can be computed again. Each ends with a checksum, so that damage is noticed."""

import zlib
from contextlib import suppress
from pathlib import Path

from nardi.atomic import atomic_write

_MARK = b"nardi"  # the checksum of no bytes is zero, so zeros alone would look intact
_TRAILER_BYTES = len(_MARK) + 4


def store(path: Path, content: bytes) -> None:
    """Keep the content if that is possible. A full disk costs only the time to compute it again."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(path) as file:
            file.write(content)
            file.write(_trailer(content))


def load(path: Path) -> memoryview | None:
    """What was stored, or None if the file is missing or damaged."""
    try:
        stored = memoryview(path.read_bytes())
    except OSError:
        return None
    content = stored[:-_TRAILER_BYTES]
    return content if stored[-_TRAILER_BYTES:] == _trailer(content) else None


def _trailer(content: bytes | memoryview) -> bytes:
    return _MARK + zlib.crc32(content).to_bytes(4)
