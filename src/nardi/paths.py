"""Where Nardi keeps files, even with a read-only installation and no home directory."""

import os
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

import platformdirs

from nardi.errors import FileError


def cache_dir() -> Path:
    """A writable folder for whatever can be computed again: machine code, bear-off tables.

    If the usual one cannot be written to, this is a temporary folder.
    """
    return _writable_or_temporary(_folder("NARDI_CACHE_DIR", platformdirs.user_cache_dir))


def data_dir() -> Path:
    """The folder for what users keep: the database, and the networks that they trained.

    It may be missing or read-only. Call `writable_data_dir` before saving anything there.
    """
    return _folder("NARDI_DATA_DIR", platformdirs.user_data_dir)


def writable_data_dir() -> Path:
    """Create the data folder, or raise `FileError`. Data never moves to a temporary folder."""
    folder = data_dir()
    if problem := _write_problem(folder):
        raise FileError(
            f"cannot write to the data folder {folder} ({problem}): "
            "set NARDI_DATA_DIR to a folder that you can write to" + _stranded_data_advice()
        )
    return folder


def _folder(variable: str, default: Callable[[str], str]) -> Path:
    """An absolute path, or one that begins with ~ if the home directory is unknown."""
    chosen = os.environ.get(variable)
    try:
        folder = Path(chosen or default("nardi")).expanduser()
    except RuntimeError:
        return Path(chosen or "~")
    return folder.absolute()


def _write_problem(folder: Path) -> str | None:
    """Create the folder, and say why it cannot be written to, if it cannot."""
    if not folder.is_absolute():
        return "the home directory is unknown"
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        return error.strerror or str(error)
    return None


def _stranded_data_advice() -> str:
    """Release 0.1.0 kept its data in the temporary folder when the data folder was unwritable."""
    try:
        old = _private_temporary_dir()
        found = [str(old / name) for name in ("nardi.sqlite*", "networks") if any(old.glob(name))]
    except OSError:
        return ""
    return f", and move {' and '.join(found)} there to keep your earlier data" if found else ""


@cache
def _writable_or_temporary(folder: Path) -> Path:
    return _private_temporary_dir() if _write_problem(folder) else folder


@cache
def _private_temporary_dir() -> Path:
    """Cached machine code is executed, so a folder that anyone else can write to will not do."""
    if hasattr(os, "getuid"):
        folder = Path(tempfile.gettempdir()) / f"nardi-{os.getuid()}"
        if not _write_problem(folder):
            status = folder.lstat()
            if status.st_uid == os.getuid() and not status.st_mode & 0o022:
                return folder
    return Path(tempfile.mkdtemp(prefix="nardi-"))
