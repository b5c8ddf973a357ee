"""Throws in rows and columns, among headings, row numbers, names and remarks."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from nardi.errors import FileError, quoted
from nardi.formats.dice_logs.cells import read_cell, read_tally, whole_number
from nardi.formats.dice_logs.throws import Throws
from nardi.formats.sheets import MAX_COLUMNS, Row
from nardi.i18n import Message

SAMPLE_ROWS = 300
MAX_GROUPS = 200

_LABEL = re.compile(r"player|name|who|session|date|day|colou?r|игрок|имя|сесси|дата")
_ASIDE = re.compile(
    r"(#|№|n|no\.?|nr\.?|num|id|index|sum|total|game|round|turn|move|time|count|номер|сумма|ход)"
    r"\b|[#№]|.* (#|no\.?|number)$"
)
_DICE = re.compile(r"die|dice|d[12]\b|roll|throw|face|result|value|брос|кост|куб|зар")
_MISSING = re.compile(r"nan|n/?a|-?inf(inity)?|null|none|#.*[!?a]")


def read_list(rows: list[Row]) -> Throws:
    """The throws in these rows. Whatever is left out is named in the notes."""
    if tally := read_tally(rows):
        return Throws(tally=tally, notes=(Message("Read as a tally of the faces 1 to 6."),))
    headings, data = _split_headings(rows)
    layout = _Layout.of(headings, data)
    parts = [(layout.label(row), layout.read(row)) for row in data]
    if _is_in_pairs([part for _, part in parts]):
        parts = [(label, _paired(part)) for label, part in parts]
    if len({label for label, _ in parts}) > MAX_GROUPS:
        parts = [("", part) for _, part in parts]
    throws = Throws.grouped(parts)
    return replace(
        throws,
        groups=throws.groups or _each_die(throws, layout),
        notes=(*_heading_notes(headings), *layout.notes()),
    )


def _split_headings(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """Headings end with the last row of words before the throws begin in earnest."""
    has_dice = [any(map(read_cell, row.cells)) for row in rows[:SAMPLE_ROWS]]
    if not any(has_dice):
        raise FileError(
            Message("no throws found: write each as a number from 1 to 6, or a pair as 6-5")
        )
    runs = (at for at in range(len(has_dice)) if all(has_dice[at : at + 4]))
    begins = next(runs, has_dice.index(True))
    first_bare = next((at for at in range(begins) if all(map(read_cell, rows[at].cells))), begins)
    start = 0
    for at, row in enumerate(rows[:first_bare]):
        if any(map(_is_word, row.cells)) and not (has_dice[at] and _looks_alike(row, rows[begins])):
            start = at + 1
    # A title such as `Dice test 1` has a number in it, and more words than the rows below.
    while start + 1 < len(rows) and _words(rows[start]) > _words(rows[start + 1]) + 1:
        start += 1
    return rows[:start], rows[start:]


def _looks_alike(row: Row, other: Row) -> bool:
    return list(map(_is_word, row.cells)) == list(map(_is_word, other.cells))


def _is_word(cell: str) -> bool:
    has_letters = bool(re.search(r"[^\W\d]", cell))
    return has_letters and not read_cell(cell) and not _MISSING.fullmatch(cell.lower())


def _words(row: Row) -> int:
    return sum(map(_is_word, row.cells))


def _heading_notes(headings: list[Row]) -> list[Message]:
    lines = ", ".join(str(row.line) for row in headings)
    return [Message("Lines taken for headings: {lines}.", lines=lines)] if len(headings) > 1 else []


@dataclass(frozen=True)
class _Layout:
    """What each column holds. Every one that is not set aside must hold throws."""

    names: list[str]
    aside: set[int]
    label_column: int | None

    @classmethod
    def of(cls, headings: list[Row], data: list[Row]) -> "_Layout":
        sample = data[:SAMPLE_ROWS]
        width = min(max(len(row.cells) for row in sample), MAX_COLUMNS)
        named = [row.cells for row in headings if len(row.cells) == width > 1]
        names = max(reversed(named), key=_known_words, default=[])
        columns = [[row.cell(at) for row in sample if row.cell(at)] for at in range(width)]
        dice = [at for at in range(width) if _holds_dice(columns[at], _name(names, at))]
        dice = [at for at in dice if _DICE.search(_name(names, at))] or dice or [width - 1]
        if not names:
            dice = list(range(dice[0], width))
        aside = set(range(width)) - set(dice)
        labels = (at for at in sorted(aside) if _holds_labels(columns[at], _name(names, at)))
        return cls(names, aside, next(labels, None))

    def label(self, row: Row) -> str:
        return "" if self.label_column is None else row.cell(self.label_column).removeprefix("'")

    def read(self, row: Row) -> Throws:
        parts = []
        for column, cell in enumerate(row.cells):
            # Without a header, a line may well lack the name that others begin with.
            is_unlabelled = not self.names and column == self.label_column and read_cell(cell)
            if cell and (column not in self.aside or (is_unlabelled and not _is_text(cell))):
                if not (throws := read_cell(cell)):
                    raise _not_a_throw(row, cell)
                parts.append(throws)
        return Throws.join(parts)

    def notes(self) -> list[Message]:
        unread = sorted(self.aside - {self.label_column})
        shown = ", ".join(quoted(self.names[at]) if self.names else str(at + 1) for at in unread)
        return [Message("Columns not read as throws: {columns}.", columns=shown)] if unread else []


def _not_a_throw(row: Row, cell: str) -> FileError:
    return FileError(
        Message(
            "line {number}: {text} is not a throw: write a number from 1 to 6, or a pair as 6-5",
            number=row.line,
            text=quoted(cell),
        )
    )


def _name(names: list[str], column: int) -> str:
    return names[column].lower() if names else ""


def _known_words(names: list[str]) -> int:
    known = (_LABEL, _ASIDE, _DICE)
    return len({name for name in names if any(words.search(name.lower()) for words in known)})


def _holds_dice(cells: list[str], name: str) -> bool:
    if _ASIDE.match(name) or (_LABEL.fullmatch(name) and not _DICE.search(name)):
        return False
    bare = (whole_number(cell.removesuffix(":")) for cell in cells)
    numbers = [int(cell) for cell in bare if re.fullmatch("[0-9]{1,7}", cell)]
    counts_up = len(numbers) == len(cells) > 6 and all(b == a + 1 for a, b in pairwise(numbers))
    # With no header to say otherwise, whatever is not a name or a date is meant as a throw.
    is_meant = read_cell if name else _is_neither_name_nor_date
    return not counts_up and 2 * sum(bool(is_meant(cell)) for cell in cells) >= len(cells) > 0


def _is_neither_name_nor_date(cell: str) -> bool:
    return bool(read_cell(cell)) or not re.search(r"[^\W\d]|\d[-./:]\d+[-./:]\d|\d\d:\d\d", cell)


def _holds_labels(cells: list[str], name: str) -> bool:
    if name:
        return bool(_LABEL.search(name) or (_DICE.search(name) and all(map(_is_word, cells))))
    return 2 * sum(map(_is_text, cells)) > len(cells)


def _is_text(cell: str) -> bool:
    return not re.fullmatch(r"[0-9]+:?|0?[1-6][-:/]0?[1-6]", cell)


def _is_in_pairs(lines: list[Throws]) -> bool:
    return 2 * sum(_is_two_dice(line) for line in lines) > len(lines)


def _is_two_dice(line: Throws) -> bool:
    return [len(roll) for roll in line.rolls] == [1, 1]


def _paired(line: Throws) -> Throws:
    return replace(line, rolls=(line.rolls[0] + line.rolls[1],)) if _is_two_dice(line) else line


def _each_die(throws: Throws, layout: _Layout) -> dict[str, Throws]:
    """Two named columns are two dice, unless the writer mostly put the higher or lower first."""
    names = [name for column, name in enumerate(layout.names) if column not in layout.aside]
    if len(set(names)) != 2 or len(names) != 2 or any(len(roll) != 2 for roll in throws.rolls):
        return {}
    higher_first = [first > second for first, second in throws.rolls if first != second]
    if not len(higher_first) / 4 < sum(higher_first) < 3 * len(higher_first) / 4:
        return {}
    return {
        name: Throws(tuple((roll[die],) for roll in throws.rolls)) for die, name in enumerate(names)
    }
