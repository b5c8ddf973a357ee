"""Zip files, read one member at a time and within limits. Nothing is unpacked to disk."""

import copy
import io
import os
import struct
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from nardi.errors import FileError, quoted
from nardi.i18n import Message
from nardi.text import Source

MAGIC = (b"PK\x03\x04", b"PK\x05\x06")
"""How a zip file begins: with its first member, or with the end record if it has none."""
MAX_FILES = 20_000
MAX_UNPACKED = 500_000_000

_MAX_DIRECTORY_ENTRY = 400
_LONGEST_END = 66_000
# The end record, and its zip64 form: the count of files, then the directory's size.
_END_RECORDS = {b"PK\x05\x06": "<10xHI", b"PK\x06\x06": "<32xQQ"}
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    ValueError,
    RuntimeError,
    OverflowError,
)
_ENCRYPTED = 1


class Archive:
    """The files in a zip. `open_archive` makes one."""

    def __init__(self, file: zipfile.ZipFile) -> None:
        self._file = file
        self.members = [info for info in file.infolist() if not info.filename.endswith("/")]

    def __contains__(self, name: str) -> bool:
        return name in self._file.NameToInfo

    def read(self, member: str | zipfile.ZipInfo, limit: int) -> bytes:
        """One file's bytes. Raises `FileError` if it is missing, damaged or longer than `limit`."""
        if isinstance(member, str):
            if member not in self:
                raise FileError(f"the zip file holds no {quoted(member)}")
            member = self._file.getinfo(member)
        if member.file_size > limit:
            raise FileError(f"it unpacks to more than the limit of {limit:,} bytes")
        if member.flag_bits & _ENCRYPTED:
            raise FileError(Message("the zip file has a password: unpack it first"))
        # Python cannot stop the other methods part of the way, so no limit would hold.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise FileError(Message("the zip file is not packed with Deflate: unpack it first"))
        # Asking for one byte more than the header gives shows up a header that is too small.
        longer = copy.copy(member)
        longer.file_size += 1
        try:
            with self._file.open(longer) as file:
                data = file.read(longer.file_size)
        except _DAMAGE:
            raise _damaged() from None
        if len(data) != member.file_size:
            raise _damaged()
        return data


@contextmanager
def open_archive(
    source: Source | IO[bytes], max_files: int = MAX_FILES, max_unpacked: int = MAX_UNPACKED
) -> Iterator[Archive]:
    """Open a zip file by its path, its bytes or a seekable file.

    Raises `FileError`, before anything is unpacked, if it is damaged or past either limit.
    """
    with ExitStack() as stack:
        if isinstance(source, str | os.PathLike):
            source = stack.enter_context(Path(source).open("rb"))
        file = io.BytesIO(source) if isinstance(source, bytes) else source
        too_many = FileError(
            Message("the zip file holds more than the limit of {limit} files", limit=max_files)
        )
        if _ends_with_more_files(file, max_files):
            raise too_many
        try:
            opened = stack.enter_context(zipfile.ZipFile(file))
        except _DAMAGE:
            raise _damaged() from None
        if len(opened.infolist()) > max_files:
            raise too_many
        if sum(info.file_size for info in opened.infolist()) > max_unpacked:
            raise FileError(
                Message(
                    "the zip file unpacks to more than the limit of {limit} MB",
                    limit=max_unpacked // 1_000_000,
                )
            )
        yield Archive(opened)


def is_archive(source: Source) -> bool:
    """Whether bytes, or the regular file at a path, begin as a zip file does."""
    if isinstance(source, bytes):
        return source.startswith(MAGIC)
    try:
        # A pipe must not be opened, since what is read from it is gone.
        if not Path(source).is_file():
            return False
        with Path(source).open("rb") as file:
            return file.read(4) in MAGIC
    except OSError:
        return False


def _ends_with_more_files(file: IO[bytes], limit: int) -> bool:
    """Checked before `zipfile` reads the directory, which it does whole, however long it is."""
    file.seek(max(file.seek(0, os.SEEK_END) - _LONGEST_END, 0))
    tail = file.read()
    count = size = 0
    for signature, layout in _END_RECORDS.items():
        if 0 <= (at := tail.rfind(signature)) <= len(tail) - struct.calcsize(layout):
            count, size = struct.unpack_from(layout, tail, at)
    return count > limit or size > limit * _MAX_DIRECTORY_ENTRY


def _damaged() -> FileError:
    return FileError(Message("the zip file is damaged or cut short"))
