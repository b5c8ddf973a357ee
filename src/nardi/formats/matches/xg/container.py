"""Unpacking an .xg file: a header and a thumbnail, then a zlib archive of records and comments."""

import re
import struct
import zlib
from typing import Any

from striprtf.striprtf import rtf_to_text

from nardi.errors import FileError
from nardi.i18n import Message
from nardi.text import decode

MAGIC = b"RGMH"
MAX_UNPACKED = 50_000_000
MAX_COMMENTS = 2_000_000
HEADER_SIZE, THUMBNAIL_SIZE_AT, RECORD_SIZE = 8232, 20, 2560

Record = dict[str, Any]

_MOST_FONTS = 20
# What `gvformat` leaves out of each kind of record: the field's offset and its layout.
_MORE_FIELDS = {
    "header_match": {
        "variation": (96, "<i"),
        "auto_double": (103, "?"),
        "version": (552, "<i"),
        "comment": (576, "<i"),
        "last_comment": (580, "<i"),
        "auto_double_max": (616, "<i"),
    },
    "header_game": {
        "board": (21, "26b"),
        "comment": (56, "<i"),
        "last_comment": (60, "<i"),
        "auto_doubles": (64, "<i"),
    },
    "cube": {
        "beaver_answer": (24, "<i"),
        "raccoon_answer": (28, "<i"),
        "board": (36, "26b"),
        "comment": (292, "<i"),
        "auto_doubles": (300, "<i"),
    },
    "move": {"comment": (2524, "<i"), "auto_doubles": (2540, "<i")},
}
# The archive ends with its list of files, and then the size of that list and whether it is packed.
_TRAILER = struct.Struct("<12xI4xI12x")
# A file's name, its packed size, where it starts, and 0 if it is packed.
_LISTED_FILE = struct.Struct("<256p260xII4xB3x")


def read_records(data: bytes) -> list[tuple[str, Record]]:
    """Each record with its kind. Raises `FileError`."""
    from gvformat import xg  # slow to import

    try:
        # Unpacked here first, since the library would unpack any amount.
        stream = _unpacked(_archive(data), MAX_UNPACKED)
        records: list[tuple[str, Record]] = xg.read_xg(data)
    except (struct.error, zlib.error, IndexError):
        raise _damaged() from None
    if not records or len(records) != len(stream) // RECORD_SIZE:
        raise _damaged()
    for index, (kind, record) in enumerate(records):
        for name, (offset, layout) in _MORE_FIELDS.get(kind, {}).items():
            values = struct.unpack_from(layout, stream, index * RECORD_SIZE + offset)
            record[name] = values if len(values) > 1 else values[0]
    return records


def read_comments(data: bytes) -> list[str]:
    """The comments as plain text, in the order of their numbers. Empty if they are damaged."""
    try:
        archive = _archive(data)
        size, is_packed = _TRAILER.unpack(archive[-_TRAILER.size :])
        files = archive[-_TRAILER.size - size : -_TRAILER.size]
        files = _unpacked(files, MAX_COMMENTS) if is_packed else files
        for name, size, start, is_stored in _LISTED_FILE.iter_unpack(files):
            if name == b"temp.xgc":
                content = archive[start : start + size]
                content = content[:MAX_COMMENTS] if is_stored else _unpacked(content, MAX_COMMENTS)
                return [_plain_text(line) for line in decode(content).text.split("\n")]
    except (struct.error, zlib.error, ValueError, LookupError, TypeError, OverflowError):
        pass
    return []


def joined_surrogates(text: str) -> str:
    """Names and comments come as UTF-16 code units, so an emoji is in two halves."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _plain_text(line: str) -> str:
    """A comment is RTF on one line, with two control characters for each line break."""
    text = line.replace("\x01\x02", "\n")
    if text.startswith("{\\rtf"):
        text = rtf_to_text(_simplified(text), errors="replace")  # type: ignore[no-untyped-call]
    return joined_surrogates(text).strip()


def _simplified(rtf: str) -> str:
    """The same text with a plain font table and no links, on which the library can take hours."""
    fonts = re.findall(r"\\f([0-9]{1,3})[^;{}]{0,40}?\\fcharset([0-9]{1,3})", rtf)[:_MOST_FONTS]
    table = "".join(rf"\f{number}\fcharset{charset} font;" for number, charset in fonts)
    rest = re.sub(r"(?i)\\(?:fonttbl|fldinst)", r"\\info", rtf.removeprefix("{"))
    return rf"{{{{\fonttbl{table}}}{rest}"


def _archive(data: bytes) -> bytes:
    return data[HEADER_SIZE + struct.unpack_from("<I", data, THUMBNAIL_SIZE_AT)[0] :]


def _unpacked(packed: bytes, limit: int) -> bytes:
    unpacker = zlib.decompressobj()
    stream = unpacker.decompress(packed, limit + 1)
    if len(stream) > limit:
        raise FileError(f"it unpacks to more than the limit of {limit:,} bytes")
    if not unpacker.eof:
        raise _damaged()
    return stream


def _damaged() -> FileError:
    return FileError(Message("this eXtreme Gammon file is damaged or cut short"))
