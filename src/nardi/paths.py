"""Where Nardi keeps files, even with a read-only installation and no home directory."""

import os
import tempfile
from functools import cache
from pathlib import Path

import platformdirs


def cache_dir() -> Path:
    """A writable folder for whatever can be computed again: machine code, bear-off tables."""
    return _usable(os.environ.get("NARDI_CACHE_DIR") or platformdirs.user_cache_dir("nardi"))


def data_dir() -> Path:
    """A writable folder for what users keep: the database, networks that they trained."""
    return _usable(os.environ.get("NARDI_DATA_DIR") or platformdirs.user_data_dir("nardi"))


@cache
def _usable(preferred: str) -> Path:
    folder = Path(preferred)
    # An unknown home directory leaves a literal "~", which must not become a folder here.
    if not preferred.startswith("~") and _can_write(folder):
        return folder.absolute()
    return _private_temporary_dir()


def _can_write(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


@cache
def _private_temporary_dir() -> Path:
    """Cached machine code is executed, so a folder that anyone else can write to will not do."""
    if hasattr(os, "getuid"):
        folder = Path(tempfile.gettempdir()) / f"nardi-{os.getuid()}"
        if _can_write(folder):
            status = folder.lstat()
            if status.st_uid == os.getuid() and not status.st_mode & 0o022:
                return folder
    return Path(tempfile.mkdtemp(prefix="nardi-"))
