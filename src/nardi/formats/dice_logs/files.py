"""Files of throws: a list, a spreadsheet, a tally or a match to read, and a die's log to add to."""

import csv
import io
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from nardi.errors import FileError, NardiError
from nardi.formats import matches
from nardi.formats.dice_logs.lists import read_list
from nardi.formats.dice_logs.throws import Throws
from nardi.formats.matches.transcript import DEFAULT_NAMES
from nardi.formats.sheets import as_text, is_workbook, read_rows
from nardi.game.state.actions import Roll
from nardi.i18n import Message
from nardi.text import read_bytes, read_text

if TYPE_CHECKING:
    from nardi.game.match import Match

MAX_LIST_BYTES = 2_000_000
LOG_TITLE = "# Nardi dice log 1"
ROLLS_ON_A_LOG_LINE = 20


def read_throws(source: matches.Source, name: str = "") -> Throws:
    """The throws in a file, or in its bytes. A `FileError` gives the name, line and cause."""
    data = read_bytes(source, matches.MAX_BYTES)
    try:
        if not is_workbook(data) and matches.is_match(data):
            throws = throws_of(matches.read_match(data))
        else:
            throws = read_list(read_rows(read_bytes(data, MAX_LIST_BYTES), matches.MAX_BYTES))
        if not throws.total:
            raise FileError(Message("no throws found"))
    except NardiError as error:
        raise matches.named_error(source, name, error) from None
    return throws


def throws_of(match: "Match") -> Throws:
    """Every roll of a match, with a group for each player."""
    first, second = match.players
    names = match.players if first and second and first != second else DEFAULT_NAMES
    parts: list[tuple[str, Throws]] = []
    for moment, action in match.history():
        if isinstance(action, Roll) and action.dice and moment.opening:
            # Files leave out tied opening throws, so these must not count against doubles.
            parts += zip(names, map(Throws.counted, action.dice), strict=True)
        elif isinstance(action, Roll) and action.dice:
            parts.append((names[moment.player], Throws((action.dice,))))
    return Throws.grouped(parts)


def add_to_log(path: Path, session: str, throws: Throws) -> Throws:
    """Append a session to a die's log, which is a CSV file, and give all that the log now holds."""
    old = read_text(path, MAX_LIST_BYTES) if path.exists() else ""
    if old.strip() and not old.lstrip('"').startswith(LOG_TITLE):
        raise FileError(f"{path} is not a dice log: name a new file, or one that --log made")
    old = old.rstrip("\n") + "\n" if old.strip() else f"{LOG_TITLE}\nsession,throws\n"
    rows = read_rows(old.encode(), MAX_LIST_BYTES)
    session = _unused(" ".join(session.split()), {row.cells[0].removeprefix("'") for row in rows})
    separator = next((mark for mark in ";\t" if f"session{mark}" in old), ",")
    text = old + _log_lines(session, throws, separator)
    # Read back first, so that a log is never left in a state that cannot be read.
    whole = read_throws(text.encode(), str(path))
    unfinished = path.with_name(path.name + ".part")
    unfinished.write_text(text, encoding="utf-8-sig")
    unfinished.replace(path)
    return replace(whole, notes=())


def _unused(session: str, taken: set[str]) -> str:
    names = (f"{session} ({number})" if number > 1 else session for number in count(1))
    return next(name for name in names if name not in taken)


def _log_lines(session: str, throws: Throws, separator: str) -> str:
    words = ["-".join(map(str, roll)) for roll in throws.rolls]
    words += (f"{face}x{times}" for face, times in enumerate(throws.tally, 1) if times)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n", quoting=csv.QUOTE_ALL)
    for first in range(0, len(words), ROLLS_ON_A_LOG_LINE):
        writer.writerow([as_text(session), " ".join(words[first : first + ROLLS_ON_A_LOG_LINE])])
    return text.getvalue()
