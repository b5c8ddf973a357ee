"""The ways in which people, and their spreadsheets, write a throw or a tally."""

import re
from functools import lru_cache

from nardi.errors import FileError, quoted
from nardi.formats.dice_logs.throws import Throws
from nardi.formats.sheets import Row
from nardi.game.dice import FACES
from nardi.i18n import Message

_MONTHS = ("jan|янв", "feb|фев", "mar|мар", "apr|апр", "may|ма[йя]", "jun|июн")
_FACE_WORDS = ("ones?|aces?", "twos?", "threes?", "fours?", "fives?", "six(?:es)?")
_PAIR = re.compile(r"0?([1-6])[-:/+&]0?([1-6])(?::00)?|([1-6])([1-6])")
_COUNTED = re.compile(r"([1-6])[x×](\d{1,7})")
_WHOLE_NUMBER = re.compile(r"\d{1,7}[.,]0+|\d(\.\d+)?e\+?0?\d")
_TALLY_LINE = re.compile(
    r"(?:face |side )?([1-6]|[a-z]+)(?:'?s)?\s*([-:=x×]+>?\s*|\s)(\d{1,7}|[|/il ]+)(?!\S)(.*)"
)
_TOTAL = re.compile(r"total|sum|all\b|итого|всего", re.IGNORECASE)
_COUNT_HEADING = re.compile(r"count|times|tally|freq|кол|раз\b|частота", re.IGNORECASE)


@lru_cache(4096)
def read_cell(cell: str) -> Throws | None:
    """The throws in a cell: `4`, `6-5`, `65`, `3 1 4`, `35142`, or `3x18` for eighteen threes."""
    text = re.sub(r"(?<=\d) ?([-:/]) ?(?=\d)", r"\1", _undo_dates(whole_number(cell)))
    parts = []
    for word in re.findall(r"[^\s,;()\[\]']+", text):
        if pair := _PAIR.fullmatch(word):
            parts.append(Throws((tuple(int(die) for die in pair.groups() if die),)))
        elif counted := _COUNTED.fullmatch(word):
            parts.append(Throws.counted(int(counted[1]), int(counted[2])))
        elif re.fullmatch("[1-6]+", word):
            parts.append(Throws(tuple((int(die),) for die in word)))
        elif re.fullmatch("[⚀-⚅]+", word):
            parts.append(Throws(tuple((ord(die) - ord("⚀") + 1,) for die in word)))
        else:
            return None
    return Throws.join(parts) if parts else None


def whole_number(cell: str) -> str:
    """`4` for the `4.0` or `4.00E+00` that a spreadsheet may write."""
    text = cell.lower()
    return f"{float(text.replace(',', '.')):.7g}" if _WHOLE_NUMBER.fullmatch(text) else text


def _undo_dates(text: str) -> str:
    """A spreadsheet takes `6-5` for a date, and saves it as `5-Jun` or `06.май`."""
    for number, month in enumerate(_MONTHS, 1):
        if date := re.fullmatch(rf"0?([1-6])[-. ](?:{month})|(?:{month})[-. ]0?([1-6])", text):
            return f"{date[1] or date[2]}-{number}"
    return text


def read_tally(rows: list[Row]) -> tuple[int, ...] | None:
    """The six counts, if the rows are a tally: down the page, across it, or bare."""
    if len(rows) > 20 or any(len(row.cells) > 30 for row in rows):
        return None
    rows = [Row(line, [_plain_count(cell) for cell in cells if cell]) for line, cells in rows]
    rows = [row for row in rows if not _TOTAL.match(row.cells[0])]
    mirrored = [Row(line, cells[::-1]) for line, cells in rows]
    tally = _down(rows) or _down(mirrored) or _across(rows) or _bare(rows)
    if not tally and (_is_part_of_a_tally(rows) or _is_part_of_a_tally(mirrored)):
        raise FileError(
            Message("this looks like a tally, but needs a line such as 1: 18 for each face, even 0")
        )
    return tally


def _plain_count(cell: str) -> str:
    has_thousands = re.fullmatch(r"[1-9]\d?[ ,.']\d{3}", cell)
    return re.sub(r"\D", "", cell) if has_thousands else whole_number(cell)


def _is_part_of_a_tally(rows: list[Row]) -> bool:
    """Read as a list, it would give a few throws that were never made."""
    faces = [face for row in rows if (face := _face(row.cells[0].rstrip(":")))]
    if not len(faces) == len(set(faces)) > 3:
        return False
    has_heading = any(_COUNT_HEADING.search(cell) for cell in rows[0].cells)
    counts = [row.cells[1] for row in rows if len(row.cells) > 1 and _is_count(row.cells[1])]
    return has_heading or (len(counts) > 3 and not all(map(read_cell, counts)))


def _down(rows: list[Row]) -> tuple[int, ...] | None:
    """One face a line. Six short lines could be pairs, unless something says otherwise."""
    lines = [" ".join(row.cells) for row in rows]
    entries = [(_face(found[1]), found) for line in lines if (found := _TALLY_LINE.fullmatch(line))]
    by_face = {face: found for face, found in entries if face}
    if len(by_face) != 6 or sum(bool(face) for face, _ in entries) != 6:
        return None
    counts = tuple(_count(by_face[face][3]) for face in FACES)
    is_marked = any(_COUNT_HEADING.search(line) for line in lines) or any(
        not (found[1].isdigit() and found[3].isdigit()) or "=" in found[2]
        for found in by_face.values()
    )
    return counts if is_marked or not set(counts) <= set(FACES) else None


def _face(word: str) -> int | None:
    names = (f"{face}|{name}" for face, name in enumerate(_FACE_WORDS, 1))
    return next((face for face, name in enumerate(names, 1) if re.fullmatch(name, word)), None)


def _count(text: str) -> int:
    return int(text) if text.isdigit() else len(text.replace(" ", ""))


def _across(rows: list[Row]) -> tuple[int, ...] | None:
    """The faces as a header with the counts below it, or `1:18 2:15 …` on one line."""
    listed = re.findall(r"\b([1-6]) ?[:=] ?(\d{1,7})\b", " ".join(rows[-1].cells)) if rows else []
    if [int(face) for face, _ in listed] == list(FACES) and any(int(n) > 6 for _, n in listed):
        return tuple(int(count) for _, count in listed)
    if len(rows) < 2:
        return None
    heading, below = (
        [cell for cell in row.cells if _face(cell) or _is_count(cell)] for row in rows[-2:]
    )
    faces = [_face(cell) for cell in heading[:6]]
    if set(faces) != set(FACES) or len(below) < 6 or not all(map(_is_count, below)):
        return None
    counts = tuple(int(below[faces.index(face)]) for face in FACES)
    return None if set(counts) <= set(FACES) else counts


def _bare(rows: list[Row]) -> tuple[int, ...] | None:
    """Just six numbers, which are too large or too alike to be throws."""
    filled = [row for row in rows if any(map(_is_count, row.cells))]
    cells = [cell for row in filled for cell in row.cells]
    if len(cells) != 6 or not all(map(_is_count, cells)):
        return None
    counts = tuple(map(int, cells))
    if min(counts) > 6 and max(counts) - min(counts) < 10 and all(map(read_cell, cells)):
        raise FileError(
            f"line {filled[0].line}: {quoted(' '.join(cells))} could be six rolls or a tally: "
            "write rolls as 3-1, or a tally as 1: 31 with a line for each face"
        )
    return counts if max(counts) > 9 and not all(map(read_cell, cells)) else None


def _is_count(cell: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,7}", cell))
