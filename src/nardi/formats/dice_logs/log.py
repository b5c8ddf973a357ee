"""A die's log: a CSV file with a session's name and some of its throws on each line."""

import csv
import io
import re
from dataclasses import replace
from itertools import count
from pathlib import Path

from nardi.atomic import atomic_write
from nardi.errors import FileError, NardiError
from nardi.formats.dice_logs.cells import not_a_throw, read_cell
from nardi.formats.dice_logs.sheets import MAX_TEXT_BYTES, Row, Sheet, read_sheet
from nardi.formats.dice_logs.throws import Throws
from nardi.formats.matches import named_error
from nardi.formats.sheets import as_text
from nardi.text import one_line, read_text

TITLE = "# Nardi dice log"
VERSION = "1"
HEADINGS = ("session", "throws")
ROLLS_ON_A_LINE = 20
MAX_THROWS = 100_000_000

_COUNTED = re.compile(r"\b([1-6])x([0-9]{1,7})\b")


def is_log(sheet: Sheet) -> bool:
    return sheet.first_line.lstrip('"').startswith(TITLE)


def read_log(sheet: Sheet) -> Throws:
    """Every session, as a group. In a log, `3x2` is two threes whose order is not known."""
    throws = Throws.grouped(_read_lines(sheet))
    if throws.total > MAX_THROWS:
        raise FileError(f"the log holds more than the limit of {MAX_THROWS:,} throws")
    return replace(throws, is_log=True)


def _read_lines(sheet: Sheet) -> list[tuple[str, Throws]]:
    if re.findall(r"\d+", sheet.first_line)[:1] != [VERSION]:
        raise FileError(f"this release reads only version {VERSION} of the dice log")
    (session_at, throws_at), rows = _split_heading(sheet)
    sessions = []
    for row in rows:
        session, text = row.cell(session_at), row.cell(throws_at)
        counted = [Throws.counted(int(face), int(n)) for face, n in _COUNTED.findall(text)]
        rest = _COUNTED.sub("", text).strip()
        if not (rolls := read_cell(rest)) and (rest or not counted):
            raise not_a_throw(row.line, rest or session)
        sessions.append((session.removeprefix("'"), Throws.join([Throws(rolls), *counted])))
    return sessions


def _split_heading(sheet: Sheet) -> tuple[list[int], list[Row]]:
    """The places of the two columns, among any that the owner has added, and the rows below."""
    for at, row in enumerate(sheet.rows):
        names = [cell.lower() for cell in row.cells]
        if all(name in names for name in HEADINGS):
            return list(map(names.index, HEADINGS)), sheet.rows[at + 1 :]
    raise FileError(f"a dice log needs its line of headings: {','.join(HEADINGS)}")


def read_sessions(path: Path, encoding: str | None = None) -> dict[str, Throws]:
    """The sessions of a log by name, in order. A file that is missing or no log has none."""
    text = read_text(path, MAX_TEXT_BYTES, encoding).strip() if path.exists() else ""
    parts: dict[str, list[Throws]] = {}
    try:
        if text and is_log(sheet := read_sheet(text.encode())):
            for session, part in _read_lines(sheet):
                parts.setdefault(session, []).append(part)
    except NardiError as error:
        raise named_error(path, "", error) from None
    return {session: Throws.join(lines) for session, lines in parts.items()}


def without_logged(throws: Throws, sessions: dict[str, Throws]) -> tuple[Throws, list[str]]:
    """The throws less the sessions that they begin with, and the names of those sessions.

    A file that is added twice, or again after it has grown, would make a fair die look unfair.
    """
    repeated: list[str] = []
    for name, old in sessions.items():
        # Fewer throws than these could agree by chance.
        is_long = bool(repeated) or old.total >= (12 if old.rolls else 30)
        is_start = throws.rolls[: len(old.rolls)] == old.rolls
        if is_long and is_start and (not any(old.tally) or old.tally == throws.tally):
            rest = throws.rolls[len(old.rolls) :]
            throws = Throws(rest) if any(old.tally) else Throws(rest, throws.tally)
            repeated.append(name)
    return throws, repeated


def add_to_log(path: Path, session: str, throws: Throws, encoding: str | None = None) -> Throws:
    """Add a session to a log, which is created if need be, and return all that it now holds.

    A session's name that is taken gets a number. Raises `FileError` if the file is no log.
    """
    old = read_text(path, MAX_TEXT_BYTES, encoding).strip() if path.exists() else ""
    old = old or f"{TITLE} {VERSION}\nsession,throws"
    try:
        if not is_log(sheet := read_sheet(old.encode())):
            raise FileError("not a dice log: name a new file, or one that --log made")
        places, rows = _split_heading(sheet)
        if places != [0, 1]:
            raise FileError("to add to a log, keep session and throws as its first two columns")
        taken = {row.cells[0].removeprefix("'") for row in rows}
        separator = next(
            (mark for mark in ";\t" if re.search(f'(?i)session["\\s]*?{mark}', old)), ","
        )
        lines = _lines(_unused(one_line(session), taken), throws, separator)
        data = f"{old}\n{lines}".encode("utf-8-sig")
        whole = read_log(read_sheet(data))  # A log that cannot be read back is never written.
    except NardiError as error:
        raise named_error(path, "", error) from None
    with atomic_write(path) as file:
        file.write(data)
    return whole


def _unused(session: str, taken: set[str]) -> str:
    names = (f"{session} ({number})" if number > 1 else session for number in count(1))
    return next(name for name in names if name not in taken)


def _lines(session: str, throws: Throws, separator: str) -> str:
    words = ["-".join(map(str, roll)) for roll in throws.rolls]
    words += (f"{face}x{times}" for face, times in enumerate(throws.tally, 1) if times)
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n", quoting=csv.QUOTE_ALL)
    for first in range(0, len(words), ROLLS_ON_A_LINE):
        writer.writerow([as_text(session), " ".join(words[first : first + ROLLS_ON_A_LINE])])
    return text.getvalue()
