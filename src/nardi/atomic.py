"""Writing a file so that a failure leaves the old one as it was."""

import errno
import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

# A failed write names no file. These errors are taken to be about the one being written.
_OUT_OF_SPACE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_STANDARD_STREAMS = (1, 2)


@contextmanager
def atomic_write(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Open a binary file that replaces `path` when the block ends, unless the block raises.

    A symbolic link is followed, and the old file's permissions are kept. A device or a pipe,
    such as /dev/stdout, cannot be replaced and is written to directly. Raises `OSError` with
    `path` as its file name; for a read-only file or a missing folder, before the block runs.
    """
    try:
        with _open(Path(path)) as file:
            yield file
    except OSError as error:
        if error.errno in _OUT_OF_SPACE and error.filename is None:
            error.filename = os.fspath(path)
        raise


def _open(path: Path) -> AbstractContextManager[BinaryIO]:
    try:
        old = path.stat()
    except FileNotFoundError:
        return _replacement(path, None)
    for descriptor in _STANDARD_STREAMS:
        # After `>> log`, /dev/stdout leads to an ordinary file that must be added to.
        with suppress(OSError):
            if old.st_ino and os.path.samestat(old, os.fstat(descriptor)):
                return os.fdopen(os.dup(descriptor), "wb")
    if not stat.S_ISREG(old.st_mode):
        return path.open("wb")
    os.close(os.open(path, os.O_WRONLY))  # Renaming would replace even a read-only file.
    return _replacement(path, old)


@contextmanager
def _replacement(path: Path, old: os.stat_result | None) -> Iterator[BinaryIO]:
    target = path.resolve()
    partial = target.with_name(f".nardi-{secrets.token_hex(8)}.partial")
    mode = stat.S_IMODE(old.st_mode) if old else 0o666
    try:
        with open(partial, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if old:
                _copy_permissions(old, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        if error.filename != str(partial):
            raise
        cause = error.strerror
        if error.errno == errno.EACCES and error.filename2 is None:
            cause = "its folder cannot be written to"
        raise OSError(error.errno, cause, str(path)) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def _copy_permissions(old: os.stat_result, path: Path) -> None:
    """Only root may set the owner, and some file systems have no permissions at all."""
    if hasattr(os, "chown"):
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(path, owner, group)
    with suppress(OSError):
        path.chmod(stat.S_IMODE(old.st_mode))
