"""Reading text files within a limit, and making people's text safe to show."""

import codecs
import io
import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

import webencodings
from chardetng_py import detect

from nardi.errors import FileError, quoted
from nardi.i18n import Message

DEFAULT_LIMIT = 5_000_000

Source = str | os.PathLike[str] | bytes
"""A file's path, or its bytes."""

# Word processors and web pages leave these behind, and nobody can see them.
_INVISIBLE = str.maketrans(
    {"\u00a0": " ", "\u202f": " ", "\u2007": " ", "\ufeff": None, "\u200b": None, "\x1a": None}
)

# The capital of Turkish ı is I, which is also English i's. Greek capitals drop the accent, and may
# gain a diaeresis. Case folding knows none of this, and leaves loose marks after İ, ΐ and ΰ.
_SAME_IN_CAPITALS = str.maketrans("ıάέήίόύώϊϋ", "iαεηιουωιυ")
_LOOSE_MARKS = re.compile("(?<=i)\u0307|(?<=[ιυ])\u0308\u0301")


class Decoded(NamedTuple):
    text: str
    encoding: str

    @property
    def note(self) -> Message | None:
        """What to tell the user, if the text was not Unicode."""
        if self.encoding.startswith("utf"):
            return None
        return Message("The text was read as {encoding}.", encoding=self.encoding)


def decode(data: bytes, encoding: str | None = None, name: str = "the file") -> Decoded:
    """The text of a file's bytes, with plain spaces, whole accents and "\\n" line ends.

    A byte-order mark decides, then `encoding`, then the detector. Raises `FileError`.
    """
    try:
        text, taken = webencodings.decode(
            data, find_encoding(encoding or detect(data, allow_utf8=True)), errors="strict"
        )
    except UnicodeError:
        raise FileError(
            f"{name} is not text{f' in {encoding}' if encoding else ''}, or is damaged: "
            "if it is text, save it as UTF-8 or name its encoding with --encoding"
        ) from None
    if "\0" in text:
        raise FileError(_holds_zeros(name))
    text = _composed(re.sub(r"(?<!\r)\r++\n|\r", "\n", text))
    return Decoded(without_invisibles(text), taken.name)


def find_encoding(name: str) -> webencodings.Encoding:
    """An encoding by its name on the web or in Python. Raises `FileError`."""
    try:
        if not (found := webencodings.lookup(name)):
            "a".encode(name)  # refuses the codecs that are not for text, such as hex
            found = webencodings.Encoding(codecs.lookup(name).name, codecs.lookup(name))
    except (LookupError, ValueError, AttributeError):
        raise FileError(
            f"unknown encoding {quoted(name)}: try utf-8, windows-1251 or windows-1250"
        ) from None
    return found


def read_text(source: Source, limit: int = DEFAULT_LIMIT, encoding: str | None = None) -> str:
    """The text of a file, as `decode` gives it."""
    return decode(read_bytes(source, limit), encoding, _name(source)).text


def read_lines(file: BinaryIO, limit: int, encoding: str | None = None) -> Iterator[str]:
    """Each line of a stream as soon as it arrives, cut off after `limit` characters.

    A stream cannot be seen whole, so it is UTF-8 unless a byte-order mark or `encoding` differs.
    """
    chunks = iter(getattr(file, "read1", file.read), b"")
    pieces, _ = webencodings.iter_decode(chunks, find_encoding(encoding or "utf-8"))
    rest = ""
    for piece in pieces:
        if "\0" in piece:
            raise FileError(_holds_zeros("the input"))
        *lines, rest = io.StringIO(rest + piece, newline=None).read().split("\n")
        yield from (without_invisibles(line[:limit]) for line in lines)
        rest = rest[:limit]
    if rest:
        yield without_invisibles(rest)


def read_bytes(source: Source, limit: int = DEFAULT_LIMIT) -> bytes:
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


def one_line(text: str) -> str:
    """A name or remark made safe to show: no line breaks, control characters or direction marks."""
    spaced = " ".join(_composed(text).split())
    return "".join(letter for letter in spaced if letter.isprintable())


def folded(text: str) -> str:
    """Equal for texts that differ only in case, spacing or Unicode form."""
    lower = unicodedata.normalize("NFKC", one_line(text)).casefold().strip()
    return _LOOSE_MARKS.sub("", lower).translate(_SAME_IN_CAPITALS)


def without_invisibles(text: str) -> str:
    return text.translate(_INVISIBLE)


def _composed(text: str) -> str:
    """Accents joined to their letters. In pieces, since a long run of them takes quadratic time."""
    pieces = re.findall(r"(?s).{1,200}[^\0-\x7f]{0,200}", text) if not text.isascii() else [text]
    return "".join(unicodedata.normalize("NFC", piece) for piece in pieces)


def _name(source: Source) -> str:
    return os.fspath(source) if isinstance(source, str | os.PathLike) else "the file"


def _holds_zeros(name: str) -> str:
    return (
        f"{name} is not text, or is UTF-16 without a byte-order mark: "
        "if so, save it as UTF-8 or give --encoding utf-16le"
    )
