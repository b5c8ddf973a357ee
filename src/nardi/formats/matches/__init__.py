"""Reading and writing match files. The content tells the format, whatever the file is called.

Each format is a module or folder here. Its reader gives a `Transcript`, which `replay` checks
against the rules. A new format is listed in `_reader` and `READABLE`, or in `WRITERS`.
"""

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from nardi.errors import FileError, NardiError, quoted
from nardi.formats.matches import xg
from nardi.formats.matches.mat import reader as mat_reader
from nardi.formats.matches.mat.writer import write_mat
from nardi.formats.matches.record import reader as record_reader
from nardi.formats.matches.record.writer import write_record
from nardi.formats.matches.replay import replay
from nardi.formats.matches.sgf.reader import read_sgf
from nardi.formats.matches.sgf.writer import write_sgf
from nardi.formats.matches.transcript import Transcript, located
from nardi.formats.matches.writing import with_text_details
from nardi.game.match import Match
from nardi.game.rules.files import Variant, load_rules
from nardi.i18n import Message
from nardi.text import read_bytes, read_text

MAX_BYTES = 10_000_000
MAX_LINES = 50_000
READABLE = (".mat", ".txt", ".sgf", ".xg", ".xgp", ".nardi")
WRITERS: dict[str, Callable[[Match], str]] = {
    ".mat": write_mat,
    ".txt": write_mat,
    ".sgf": write_sgf,
    ".nardi": write_record,
}

_SGF = re.compile(r"\s*(?:```\w*\s*)?\(\s*;")

Source = str | os.PathLike[str] | bytes


def read_match(
    source: Source,
    name: str = "",
    variant: Variant | None = None,
    options: Mapping[str, object] | None = None,
) -> Match:
    """Read the match in a file, given the file's path or its bytes.

    `name` is what errors call the file. `variant` and `options` take the place of the rules that
    the file gives. Raises `FileError`, with the file's name, the line and the cause.
    """
    if isinstance(source, str) and "\n" in source.strip():
        raise FileError("read_match takes a path or bytes: for a match's text, pass text.encode()")
    if not isinstance(options, Mapping | None):
        raise FileError(f"options are a mapping of rule options, not {type(options).__name__}")
    data = read_bytes(source, MAX_BYTES)
    try:
        transcript = _transcript(data)
        if variant or options:
            rules = load_rules(variant or transcript.rules, **(options or {}))
            transcript = replace(transcript, rules=rules)
        return replay(transcript)
    except NardiError as error:
        raise named_error(source, name, error) from None


def write_match(match: Match, extension: str) -> str:
    """The text of the match as a file with this extension: .mat, .txt, .sgf or .nardi.

    Only .nardi holds every game and every action. Raises `FileError` for another extension, or
    for a match that the format cannot hold.
    """
    if not isinstance(match, Match):
        raise FileError(f"write_match takes a Match, not {type(match).__name__}")
    if not isinstance(extension, str | os.PathLike):
        raise FileError(f"the extension is text such as '.mat', not {type(extension).__name__}")
    extension = os.fspath(extension)
    suffix = "." + extension.lower().rpartition(".")[2]
    if suffix not in WRITERS:
        raise FileError(f"cannot write {quoted(extension)}: choose from {', '.join(WRITERS)}")
    return WRITERS[suffix](with_text_details(match))


def is_match(data: bytes) -> bool:
    """Whether these bytes are meant as a match file, sound or not."""
    return data.startswith(xg.MAGIC) or _reader(read_text(data, MAX_BYTES)) is not None


def named_error(source: Source, name: str, error: NardiError) -> FileError:
    """The error, with the file's name in front if it has one."""
    name = name or (os.fspath(source) if isinstance(source, str | os.PathLike) else "")
    return located(name, error) if name else FileError(error.message)


def match_files(path: Path) -> list[Path]:
    """The file itself, or what may be matches in a folder and those below it."""
    if not path.is_dir():
        return [path]
    found = (file for file in path.rglob("*") if file.suffix.lower() in READABLE)
    return sorted(file for file in found if file.is_file() and not file.name.startswith("."))


def _reader(text: str) -> Callable[[str], Transcript] | None:
    if _SGF.match(text):
        return read_sgf
    if record_reader.LOOKS_LIKE.search(text):
        return record_reader.read_record
    return mat_reader.read_mat if mat_reader.LENGTH.search(text) else None


def _transcript(data: bytes) -> Transcript:
    if data.startswith(xg.MAGIC):
        return xg.read_xg(data)
    text = read_text(data, MAX_BYTES)
    if not text.strip():
        raise FileError(Message("the file is empty"))
    if text.count("\n") > MAX_LINES:
        raise FileError(f"the file is longer than the limit of {MAX_LINES:,} lines")
    if not (read := _reader(text)):
        raise FileError(
            Message(
                'not a match: a .mat file has a line such as "7 point match", '
                'and our own record one such as "Variant: long"'
            )
        )
    return read(text)
