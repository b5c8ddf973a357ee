"""Reading and writing match files. The content tells the format, whatever the file is called.

Each format is a module or folder here. Its reader gives a `Transcript`, which `replay` checks
against the rules. A new format is listed in `_reader` and `READABLE`, or in `WRITERS`.
"""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from nardi.arguments import expect
from nardi.errors import FileError, NardiError, quoted
from nardi.formats.matches import unsupported
from nardi.formats.matches.mat import reader as mat_reader
from nardi.formats.matches.mat.writer import write_mat
from nardi.formats.matches.record import reader as record_reader
from nardi.formats.matches.record.writer import write_record
from nardi.formats.matches.replay import replay
from nardi.formats.matches.sgf import reader as sgf_reader
from nardi.formats.matches.sgf.writer import write_sgf
from nardi.formats.matches.sources import (
    MAX_BYTES,
    READABLE,
    MatchFile,
    iter_match_files,
    match_files,
    named_error,
    only_file,
    source_name,
)
from nardi.formats.matches.transcript import Transcript, add_note
from nardi.formats.matches.writing import with_text_details
from nardi.formats.matches.xg.container import MAGIC as XG_MAGIC
from nardi.formats.matches.xg.reader import read_xg
from nardi.game.match import Match
from nardi.game.rules.files import Variant, load_rules
from nardi.i18n import Message
from nardi.text import Source, decode

__all__ = [
    "MAX_BYTES",
    "MAX_LINES",
    "READABLE",
    "WRITERS",
    "Source",
    "is_match",
    "match_files",
    "named_error",
    "read_match",
    "read_matches",
    "write_match",
]

MAX_LINES = 50_000
WRITERS: dict[str, Callable[[Match], str]] = {
    ".mat": write_mat,
    ".txt": write_mat,
    ".sgf": write_sgf,
    ".nardi": write_record,
}


def read_match(
    source: Source,
    name: str = "",
    variant: Variant | None = None,
    options: Mapping[str, object] | None = None,
    encoding: str | None = None,
) -> Match:
    """Read the match in a file, given the file's path or its bytes.

    A zip file or a folder that holds one match will do too. `name` is what errors call the file.
    `variant` and `options` take the place of the rules that the file gives, and `encoding` that of
    the one that it declares or seems to have. What had to be assumed is in `metadata["notes"]`.
    Raises `FileError`, with the file's name, the line and the cause.
    """
    _check_arguments(source, options)
    return read_match_file(only_file(source, name), variant, options, encoding)


def read_matches(
    source: Source,
    variant: Variant | None = None,
    options: Mapping[str, object] | None = None,
    encoding: str | None = None,
) -> Iterator[Match]:
    """Read each match in a folder, a zip file or a single file, in the order of their names.

    The arguments are those of `read_match`. Raises `FileError` on reaching a file that is damaged.
    """
    _check_arguments(source, options)
    return (read_match_file(file, variant, options, encoding) for file in iter_match_files(source))


def read_match_file(
    file: MatchFile,
    variant: Variant | None = None,
    options: Mapping[str, object] | None = None,
    encoding: str | None = None,
) -> Match:
    """Read one of the files that `iter_match_files` gives, or raise its error."""
    if file.error:
        raise file.error
    try:
        transcript = _transcript(file, encoding)
        if variant or options:
            rules = load_rules(variant or transcript.rules, **(options or {}))
            transcript = replace(transcript, rules=rules)
        return replay(transcript)
    except NardiError as error:
        raise named_error(file.data, file.name, error) from None


def write_match(match: Match, extension: str) -> str:
    """The text of the match as a file with this extension: .mat, .txt, .sgf or .nardi.

    Only .nardi holds every game and every action. Raises `FileError` for another extension, or
    for a match that the format cannot hold.
    """
    expect(match, Match, "match", "a Match", FileError)
    expect(extension, str | os.PathLike, "extension", "text such as '.mat'", FileError)
    suffix = "." + os.fspath(extension).lower().rpartition(".")[2]
    if suffix not in WRITERS:
        raise FileError(f"cannot write {quoted(extension)}: choose from {', '.join(WRITERS)}")
    return WRITERS[suffix](with_text_details(match))


def is_match(data: bytes, encoding: str | None = None) -> bool:
    """Whether these bytes are meant as a match file, sound or not. Raises `FileError` if binary."""
    return data.startswith(XG_MAGIC) or _reader(decode(data, encoding).text) is not None


def _check_arguments(source: Source, options: Mapping[str, object] | None) -> None:
    if "\n" in source_name(source).strip() and not os.path.exists(source):  # noqa: PTH110
        raise FileError("read_match takes a path or bytes: for a match's text, pass text.encode()")
    expect(options, Mapping | None, "options", "a mapping of rule options", FileError)


def _reader(text: str) -> Callable[[str], Transcript] | None:
    if sgf_reader.LOOKS_LIKE.search(text):
        return sgf_reader.read_sgf
    if record_reader.LOOKS_LIKE.search(text):
        return record_reader.read_record
    return mat_reader.read_mat if mat_reader.looks_like_mat(text) else None


def _transcript(file: MatchFile, encoding: str | None) -> Transcript:
    if file.data.startswith(XG_MAGIC):
        return read_xg(file.data)
    unsupported.refuse_by_content(file.data)
    try:
        decoded = decode(file.data, encoding or sgf_reader.declared_encoding(file.data))
    except FileError:
        unsupported.refuse_by_name(file.name)
        raise
    if not decoded.text.strip():
        raise FileError(Message("the file is empty"))
    if decoded.text.count("\n") > MAX_LINES:
        raise FileError(f"the file is longer than the limit of {MAX_LINES:,} lines")
    if not (read := _reader(decoded.text)):
        unsupported.refuse_by_name(file.name)
        raise FileError(
            Message(
                'not a match: a .mat file has a line such as "7 point match", '
                'and our own record one such as "Variant: long"'
            )
        )
    transcript = read(decoded.text)
    add_note(transcript.metadata, decoded.note)
    return transcript
