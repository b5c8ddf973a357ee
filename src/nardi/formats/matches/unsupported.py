"""Formats that we recognise but do not read, and what to export instead."""

import re
from typing import NamedTuple

from nardi.errors import FileError
from nardi.i18n import Message


class Unsupported(NamedTuple):
    name: str
    extensions: tuple[str, ...]
    signature: bytes | None
    """A pattern that the start of such a file matches."""
    instead: str = ".mat"


MATCH_FORMATS = (
    Unsupported("BGBlitz", (".bgf",), rb'\{[^\n]*"format" ?: ?"BGF"'),
    Unsupported("GammonView", (".gvab", ".gva", ".ogxm"), rb"OGXM"),
    Unsupported("GridGammon", (".sgg", ".cbg"), None),
    Unsupported("TrueMoneyGames", (".tmg",), rb"\s*MatchID: ?\d"),
    Unsupported("Snowie", (".snw", ".sbg"), None),
    Unsupported("BGRoom or PartyGammon", (".bkg",), rb"BGF version|\s*MATCHID="),
    Unsupported("FIBS oldmoves", (".oldmoves",), rb"(?s).{0,200}Score is \d+-\d+ in "),
    Unsupported("Jellyfish position", (".pos",), rb"[|}~]\0\0\0", "XGID, .xgp, .sgf"),
    Unsupported("Snowie position", (), rb"\s*\d+;[01];[01];[01];[01];", "XGID, .xgp, .sgf"),
    Unsupported("GNU Backgammon text", (), rb"\s*The score \(after \d+ games?\)", ".sgf, .mat"),
)
_DOCUMENTS = (
    Unsupported("PDF", (".pdf",), rb"%PDF-"),
    Unsupported("HTML", (".html", ".htm"), rb"(?i)\s*<(?:!doctype html|html|\?xml)"),
    Unsupported("RTF", (".rtf",), rb"\{\\rtf", ".txt"),
    Unsupported("Microsoft Office", (".doc", ".xls"), rb"\xd0\xcf\x11\xe0", ".txt"),
    Unsupported("PNG", (), rb"\x89PNG", ".mat, XGID"),
    Unsupported("JPEG", (), rb"\xff\xd8\xff", ".mat, XGID"),
    Unsupported("RAR", (".rar",), rb"Rar!\x1a", ".zip"),
    Unsupported("7-Zip", (".7z",), rb"7z\xbc\xaf", ".zip"),
    Unsupported("gzip", (".gz", ".tgz"), rb"\x1f\x8b", ".zip"),
)
EXTENSIONS = tuple(extension for known in MATCH_FORMATS for extension in known.extensions)


def refuse_by_content(data: bytes) -> None:
    """Raise `FileError` if the bytes begin as one of these formats does."""
    start = data[:400].removeprefix(b"\xef\xbb\xbf")
    for known in (*MATCH_FORMATS, *_DOCUMENTS):
        if known.signature and re.match(known.signature, start):
            raise _refusal(known)


def refuse_by_name(name: str) -> None:
    """Raise `FileError` if a file that could not be read has one of these extensions."""
    for known in (*MATCH_FORMATS, *_DOCUMENTS):
        if name.lower().endswith(known.extensions):
            raise _refusal(known)


def _refusal(known: Unsupported) -> FileError:
    return FileError(
        Message(
            "Nardi does not read {format} files: export or save it as {instead}",
            format=known.name,
            instead=known.instead,
        )
    )
