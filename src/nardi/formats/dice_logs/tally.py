"""A tally: how often each face fell, written down the page or across it."""

import re

from nardi.errors import FileError
from nardi.formats.dice_logs.cells import read_cell, whole_number
from nardi.formats.dice_logs.columns import UnclearColumnsError
from nardi.formats.dice_logs.sheets import Row
from nardi.i18n import Message

MAX_TALLY_ROWS = 40
MAX_TALLY_LINE = 2000

_FACES = list("123456")
_FACE_WORDS = ("ones?|aces?", "twos?", "threes?", "fours?", "fives?", "six(?:es)?")
_STROKES = re.compile(r"(?<=[\d:s] )[|/il]+(?: [|/il]+)*+(?!\S)")
_COUNT = re.compile("[0-9]{1,7}")
_COUNT_HEADING = re.compile(r"(count|times|tally|freq|observed|кол-?во|количество|раз\b|частота)")


def read_tally(rows: list[Row]) -> tuple[int, ...] | None:
    """The six counts, or None if the rows are no tally. Raises `FileError` if that is unclear."""
    if len(rows) > MAX_TALLY_ROWS or any(len(" ".join(r.cells)) > MAX_TALLY_LINE for r in rows):
        return None
    lines = [_words(row) for row in rows]
    has_heading = any(map(_is_heading, lines))
    numbers = [found for line in lines if (found := list(filter(_COUNT.fullmatch, line)))]
    entries = [line for line in lines if line and _COUNT.fullmatch(line[0])]
    flat = [word for line in entries for word in line]
    if len(entries) == 1 and flat[::2] == _FACES and len(flat) == 12:  # 1x18 2x15 …
        entries = [list(entry) for entry in zip(flat[::2], flat[1::2], strict=True)]
    elif numbers and sorted(numbers[0][:6]) == _FACES and len(numbers) > 1:  # across the page
        entries = [list(entry) for entry in zip(*numbers, strict=False)][:6]
    elif len(flat) == 6 and all(map(_COUNT.fullmatch, flat)):
        return _bare_counts(flat)
    is_marked = has_heading or any(re.search(r"=|\|\|", "".join(row.cells)) for row in rows)
    columns = [list(column) for column in zip(*entries, strict=False)]
    faces = next((column for column in columns[:2] if sorted(column) == _FACES), None)
    counts = [c for c in columns if c is not faces and all(map(_COUNT.fullmatch, c))]
    if not (faces and counts):
        if has_heading or _lacks_a_face(entries):
            raise UnclearColumnsError(
                Message(
                    "this looks like a tally, but needs a line such as 1: 18 for each face, even 0"
                )
            )
        return None
    column, *others = counts
    if not is_marked and all(set(each) <= set(_FACES) for each in counts):
        return None
    if others:
        raise UnclearColumnsError(Message("a tally needs the faces, and just one count for each"))
    if not is_marked and _look_like_rolls(column):
        raise _rolls_or_tally()
    return tuple(int(column[faces.index(face)]) for face in _FACES)


def _words(row: Row) -> list[str]:
    """The words of a line, with faces and counts as plain numbers: `Twos: |||` is `2 3`."""
    cells = (
        re.sub(r"\D", "", cell) if re.fullmatch(r"[1-9]\d?[ ,.']\d{3}", cell) else cell
        for cell in (row.label, *row.cells)
    )
    text = " ".join(map(whole_number, cells))
    text = _STROKES.sub(lambda strokes: str(len(strokes[0].replace(" ", ""))), text)
    for face, word in enumerate(_FACE_WORDS, 1):
        text = re.sub(rf"\b(?:{word}|{face}'?s|(?:face|side) {face})\b", str(face), text)
    return re.sub(r"(?<=\d) ?[-:=x×]+>?|,(?= )", " ", text).split()


def _is_heading(words: list[str]) -> bool:
    return any(map(_COUNT_HEADING.match, words)) and not any(map(_COUNT.fullmatch, words))


def _lacks_a_face(entries: list[list[str]]) -> bool:
    faces = {entry[0] for entry in entries if entry[0] in _FACES}
    counts = [entry[1] for entry in entries if len(entry) > 1 and _COUNT.fullmatch(entry[1])]
    return len(faces) > 3 and 3 < len(counts) <= 6 and sum(not read_cell(n) for n in counts) > 1


def _bare_counts(words: list[str]) -> tuple[int, ...] | None:
    """Six numbers and nothing else."""
    counts = tuple(map(int, words))
    if max(counts) < 10 or _look_like_rolls(words):
        return None
    if all(map(read_cell, words)):
        raise _rolls_or_tally()
    return counts


def _look_like_rolls(words: list[str]) -> bool:
    """Rolls such as 65 and 31 lie far apart. Most counts of a tally, even a loaded die's, don't."""
    ordered = sorted(map(int, words))
    return sum(bool(read_cell(word)) for word in words) > 4 and ordered[4] - ordered[1] > 12


def _rolls_or_tally() -> FileError:
    return FileError(
        Message(
            "these numbers could be six rolls or a tally: write rolls as 3-1, "
            "or a tally under the heading face,count"
        )
    )
