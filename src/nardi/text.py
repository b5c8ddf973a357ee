"""Text files as people really save them: any usual encoding, any line ending."""

import codecs
import io
import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from nardi.errors import FileError, quoted

DEFAULT_LIMIT = 5_000_000

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Word processors and web pages leave these behind, and nobody can see them.
_INVISIBLE = str.maketrans(
    {"\u00a0": " ", "\u202f": " ", "\u2007": " ", "\ufeff": None, "\u200b": None, "\x1a": None}
)


def read_text(source: str | os.PathLike[str] | bytes, limit: int = DEFAULT_LIMIT) -> str:
    """The text of a file, or of its bytes, with plain spaces and "\\n" line ends."""
    data = read_bytes(source, limit)
    text = data.decode(_encoding(data), errors="replace")
    if "\0" in text:
        raise FileError(f"{_name(source)} is not text")
    return without_invisibles(re.sub(r"\r+\n|\r", "\n", text))


def read_lines(file: BinaryIO, limit: int) -> Iterator[str]:
    """Each line of a stream as soon as it arrives, cut off after `limit` characters."""
    buffered = file if isinstance(file, io.BufferedReader) else io.BufferedReader(file)  # type: ignore[type-var]
    encoding = _encoding(buffered.peek(), otherwise="utf-8")
    reader = io.TextIOWrapper(buffered, encoding, errors="replace")
    try:
        while line := reader.readline(limit):
            yield without_invisibles(line.rstrip("\n"))
            while line and not line.endswith("\n"):
                line = reader.readline(limit)
    finally:
        if not reader.closed:
            reader.detach()  # the stream is the caller's to close


def one_line(text: str) -> str:
    """A name or remark made safe to show: no line breaks, control characters or direction marks."""
    spaced = " ".join(unicodedata.normalize("NFC", text).split())
    return "".join(letter for letter in spaced if letter.isprintable())


def without_invisibles(text: str) -> str:
    return text.translate(_INVISIBLE)


def read_bytes(source: str | os.PathLike[str] | bytes, limit: int = DEFAULT_LIMIT) -> bytes:
    """A file's bytes. One that is longer than `limit` is refused without being read to its end."""
    if isinstance(source, bytes | bytearray | memoryview):
        data = bytes(source)
    elif not isinstance(source, str | os.PathLike):
        raise FileError(f"a file is given as its path or its bytes, not as {type(source).__name__}")
    else:
        try:
            with Path(source).open("rb") as file:
                data = file.read(limit + 1)
        except OSError as error:
            raise FileError(f"cannot read {_name(source)}: {error.strerror}") from None
        except ValueError:
            raise FileError(f"{quoted(source)} cannot be a file's name") from None
    if len(data) > limit:
        raise FileError(f"{_name(source)} is larger than the limit of {limit:,} bytes")
    return data


def _name(source: str | os.PathLike[str] | bytes) -> str:
    return os.fspath(source) if isinstance(source, str | os.PathLike) else "the file"


def _encoding(data: bytes, otherwise: str | None = None) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    return _unmarked_utf16(data) or otherwise or _narrow_encoding(data)


def _narrow_encoding(data: bytes) -> str:
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        return _windows_encoding(data)
    return "utf-8"


def _unmarked_utf16(data: bytes) -> str | None:
    """Mostly ASCII text in UTF-16 has a zero in every other byte."""
    even, odd = data[0:2000:2], data[1:2000:2]
    for zeros, letters, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if zeros.count(0) * 2 > len(zeros) and letters.count(0) * 20 < len(letters):
            return encoding
    return None


def _windows_encoding(data: bytes) -> str:
    """Cyrillic words are high bytes throughout; a Western word has one here and there.

    A few names are too little for a statistical guess, and are all that these files hold.
    """
    cyrillic = len(re.findall(rb"[\xc0-\xff]{2}", data))
    western = len(re.findall(rb"[A-Za-z][\xc0-\xff]|[\xc0-\xff][A-Za-z]", data))
    return "cp1251" if cyrillic > western else "cp1252"
