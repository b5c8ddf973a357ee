"""Finding the match files in a folder or a zip file, and fetching them one at a time."""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZipInfo

from nardi.errors import FileError, NardiError
from nardi.formats.archives import MAX_FILES, Archive, is_archive, open_archive
from nardi.formats.matches import unsupported
from nardi.formats.matches.transcript import located
from nardi.i18n import Message
from nardi.text import Source, one_line, read_bytes

MAX_BYTES = 10_000_000
READABLE = (".mat", ".txt", ".gam", ".sgf", ".xg", ".xgp", ".nardi")

# Matches that we cannot read are picked up too, so that they are reported and not passed over.
_PICKED_UP = (*READABLE, *unsupported.EXTENSIONS, ".zip")


class MatchFile(NamedTuple):
    """A file's name and bytes, or the error, with its name, that kept it from being fetched."""

    name: str
    data: bytes = b""
    error: FileError | None = None


def iter_match_files(source: Source, name: str = "") -> Iterator[MatchFile]:
    """Each match file in a folder or a zip file, or else the one file itself.

    Only one is in memory at a time. What cannot be fetched has an `error`, and the rest go on.
    """
    if isinstance(source, str | os.PathLike) and os.path.isdir(source):  # noqa: PTH112
        try:
            paths = match_files(Path(source))
        except FileError as error:
            yield MatchFile(os.fspath(source), error=error)
            return
        if not paths:
            yield MatchFile(os.fspath(source), error=_holds_no_match(os.fspath(source)))
        for path in paths:
            yield from _files_in(path, str(path))
    else:
        yield from _files_in(source, name or source_name(source))


def only_file(source: Source, name: str = "") -> MatchFile:
    """The file itself, or the one in a folder or a zip file. Raises `FileError` for several."""
    files = iter_match_files(source, name)
    first = next(files)
    if next(files, None):
        raise named_error(source, name, FileError(Message("it holds several files: give one")))
    return first


def count_match_files(path: Path) -> int:
    """How many files `iter_match_files` gives, found without reading them."""
    try:
        if path.is_dir():
            return max(sum(map(count_match_files, match_files(path))), 1)
        if is_archive(path):
            with open_archive(path) as archive:
                return max(len(_match_members(archive)), 1)
    except (FileError, OSError):
        pass
    return 1


def match_files(path: Path) -> list[Path]:
    """The file itself, or the matches and zip files in a folder and those below it.

    Raises `FileError` for a folder with more than the limit of such files.
    """
    if not path.is_dir():
        return [path]
    found = []
    for file in path.rglob("*"):
        if _is_picked_up(file.relative_to(path).as_posix()) and file.is_file():
            found.append(file)
        if len(found) > MAX_FILES:
            raise FileError(f"{path} holds more than the limit of {MAX_FILES:,} match files")
    return sorted(found)


def source_name(source: Source) -> str:
    return os.fspath(source) if isinstance(source, str | os.PathLike) else ""


def named_error(source: Source, name: str, error: NardiError) -> FileError:
    """The error, with the file's name in front if it has one."""
    name = name or source_name(source)
    return located(name, error) if name else FileError(error.message)


def _files_in(source: Source, name: str) -> Iterator[MatchFile]:
    try:
        if not (isinstance(source, str | os.PathLike | bytes) and is_archive(source)):
            source = read_bytes(source, MAX_BYTES)
            if not is_archive(source):
                yield MatchFile(name, source)
                return
    except FileError as error:
        yield MatchFile(name, error=error)
        return
    try:
        with open_archive(source) as archive:
            yield from _files_in_archive(archive, name)
    except FileError as error:
        yield MatchFile(name, error=named_error(source, name, error))


def _files_in_archive(archive: Archive, name: str) -> Iterator[MatchFile]:
    if "[Content_Types].xml" in archive or "META-INF/manifest.xml" in archive:
        raise FileError(Message("this is a document or a spreadsheet: save it as plain text"))
    if not (members := _match_members(archive)):
        raise _holds_no_match(Message("the zip file"))
    for member in members:
        inner = f"{name}/{one_line(member.filename)}".removeprefix("" if name else "/")
        try:
            if member.filename.lower().endswith(".zip"):
                raise FileError(Message("a zip file inside another is not opened: unpack it first"))
            yield MatchFile(inner, archive.read(member, MAX_BYTES))
        except FileError as error:
            yield MatchFile(inner, error=located(inner, error))


def _match_members(archive: Archive) -> list[ZipInfo]:
    members = (member for member in archive.members if _is_picked_up(member.filename))
    return sorted(members, key=lambda member: member.filename)


def _is_picked_up(name: str) -> bool:
    """Hidden files are left out, such as the `._match.mat` that macOS puts beside each file."""
    path = PurePosixPath(name.replace("\\", "/"))
    return path.suffix.lower() in _PICKED_UP and not path.name.startswith(".")


def _holds_no_match(name: str | Message) -> FileError:
    return FileError(
        Message(
            "{name} holds no file that ends in {extensions}",
            name=name,
            extensions=", ".join(READABLE),
        )
    )
