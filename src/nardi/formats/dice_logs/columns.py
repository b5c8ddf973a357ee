"""Which columns of a table hold throws.

A column of game or die numbers, taken for throws, would make fair dice look unfair. So a column is
taken only where that is plain. In any doubt the user is asked to name the columns.
"""

import math
import operator
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, pairwise

from nardi.errors import FileError, quoted
from nardi.formats.dice_logs.cells import is_text, read_cell, whole_number
from nardi.i18n import Message

_GROUP = "player|name|who|session|date|day|colou?r|игрок|играч|имя|име|сесси[яи]|дата|jucător|data"
_OTHER = (
    "n|nr|num|index|row|sum|total|game|match|set|round|turn|move|time|score|points?|cube|winner"
    "|номер|сумма|ход|игра|партия|матч|счёт|очки|joc|meci|partida|suma"
)
_THROW = (
    "die|dice|rolls?|throws?|faces?|results?|values?|outcome"
    "|бросок|кость|кубик|зар|результат|значение|zar|aruncare"
)
_ROLL = re.compile("[1-6]-[1-6]")
_GROUP_HEADING = re.compile(rf"({_GROUP}|die|кость|кубик|зар|zar)( (name|id|no|number|#))?\.?")
_LABEL_HEADING = re.compile(rf"({_GROUP}|{_OTHER})\.?|.*(#|\b(id|nr|no|number))\.?")
_THROW_HEADING = re.compile(rf"(?<![^\W\d])({_THROW}|d ?\d)(?![^\W\d])")


class UnclearColumnsError(FileError):
    """Naming the columns would settle it. `read_throws` adds how to do that."""


@dataclass
class Column:
    index: int
    heading: str
    cells: list[str]  # without the empty ones

    def __str__(self) -> str:
        return quoted(self.heading) if self.heading else str(self.index + 1)

    @property
    def name(self) -> str:
        return self.heading.lower().replace("_", " ")

    @property
    def is_named_as_throws(self) -> bool:
        return bool(_THROW_HEADING.search(self.name))

    @cached_property
    def faces(self) -> list[list[int]]:
        """Those of each cell that reads as throws."""
        cells = filter(None, map(read_cell, self.cells))
        return [[face for roll in rolls for face in roll] for rolls in cells]

    @cached_property
    def holds_single_dice(self) -> bool:
        return sum(len(cell) == 1 for cell in self.faces) >= 0.9 * len(self.faces)

    @cached_property
    def is_numbering(self) -> bool:
        """Row, game and die numbers only stay, go up by one or start again. Throws jump about."""
        plain = [whole_number(cell.strip("#.:")) for cell in self.cells]
        is_numeric = all(re.fullmatch("[0-9]{1,9}", cell) for cell in plain)
        numbers = list(map(int, plain)) if is_numeric else [cell[0] for cell in self.faces]
        if len(numbers) < 12:  # So few throws could pass the wider test by chance.
            begins = self.index == 0 and len(numbers) > 3 and numbers[0] <= 1
            return begins and all(b - a in (0, 1) for a, b in pairwise(numbers))
        least, orders = min(numbers), (numbers, numbers[::-1])
        jumps = min(sum(b not in (a, a + 1, least) for a, b in pairwise(o)) for o in orders)
        return jumps < len(numbers) / 20

    @property
    def lacks_faces(self) -> bool:
        """Whether a fair die would show so few different faces in under 1 column in 10,000."""
        faces = [face for cell in self.faces for face in cell]
        shown = len(set(faces))
        return 0 < shown < 6 and math.comb(6, shown) * (shown / 6) ** len(faces) < 1e-4

    @property
    def is_plainly_not_throws(self) -> bool:
        share = len(self.faces) / len(self.cells)
        if _LABEL_HEADING.fullmatch(self.name) or (self.is_numbering and share < 1):
            return True
        if self.heading and not self.is_named_as_throws:
            return share < 0.8
        return not share and 2 * sum(map(is_text, self.cells)) > len(self.cells)


def throw_columns(columns: list[Column]) -> list[Column]:
    """The columns that plainly hold throws. Raises `UnclearColumnsError` in any doubt."""
    if len(columns) == 1:
        # Alone, a column is meant as throws, even if sorted or all sixes. But not 1, 1, 2, 2.
        faces = {face for cell in columns[0].faces for face in cell}
        if not (columns[0].is_numbering and 1 < len(faces) < 6):
            return columns
    taken = [column for column in columns if not column.is_plainly_not_throws]
    are_rolls = all(not c.heading and all(map(_ROLL.fullmatch, c.cells)) for c in taken)
    # A score such as 2-1 is written as a roll is, but it stays while the rolls beside it change.
    if are_rolls and len({c.is_numbering for c in taken}) == 1 and not _has_copy(taken):
        return taken
    if any(column.is_named_as_throws and not column.is_numbering for column in taken):
        # `Die` above 1, 1, 2, 2 says which die. `Red die` above the same may be a sorted sheet.
        taken = [c for c in taken if not (c.is_numbering and re.fullmatch(r"[^\W\d]*", c.name))]
    # Where the higher die is always written first, its column has hardly any ones.
    is_sorted_pair = len(taken) == 2 and any(
        all(map(operator.ge, a.faces, b.faces)) for a, b in (taken, taken[::-1])
    )
    unclear = [
        c
        for c in taken
        if c.is_numbering or (c.lacks_faces and not c.is_named_as_throws and not is_sorted_pair)
    ]
    if unclear or not (taken and _are_alike(taken)) or _has_copy(taken):
        shown = listed(unclear or taken or columns)
        raise UnclearColumnsError(
            Message("cannot tell if these columns hold throws: {columns}", columns=shown)
        )
    return taken


def _are_alike(columns: list[Column]) -> bool:
    """Beside `Red` and `White`, a third column may be the higher die, or the same roll again."""
    lengths = [len(column.cells) for column in columns]
    kinds = {(column.holds_single_dice, column.is_named_as_throws) for column in columns}
    if not any(column.heading for column in columns):
        is_three_dice = len(columns) == 3 and columns[0].holds_single_dice
        return max(lengths) < 6 or (len(kinds) == 1 and not is_three_dice)
    if len(kinds) > 1:
        return False
    return len({re.sub(r"\d", "", column.name) for column in columns}) == 1 or (
        (len(columns) == 2 or not columns[0].holds_single_dice)
        and 2 * min(lengths) > max(lengths)
        and not any(_THROW_HEADING.fullmatch(c.name) and c.name.isalpha() for c in columns)
    )


def _has_copy(columns: list[Column]) -> bool:
    """Whether a column only repeats others, as the higher die does, or the roll in order."""
    longest = max(len(column.faces) for column in columns)
    full = [column for column in columns if 2 * len(column.faces) > longest]
    # Two columns of single dice that agree are doubles, which are for the test to judge.
    if longest < 12 or len(full) > 8 or (len(full) == 2 and full[0].holds_single_dice):
        return False
    cells = [[sorted(cell) for cell in column.faces[:200]] for column in full]
    for copy in cells:
        others = [other for other in cells if other is not copy]
        for first, second in combinations(others * 2 if len(others) == 1 else others, 2):
            same = [c in (a, b) for c, a, b in zip(copy, first, second, strict=False)]
            if sum(same) > 0.95 * len(same):
                return True
    return False


def named_columns(columns: list[Column], names: str) -> list[Column]:
    """The columns in a list such as `Red,White`, `2,3` or `2-5`."""
    chosen: set[int] = set()
    for name in map(str.strip, names.split(",")):
        span = re.fullmatch("([0-9]{1,7})(?:-([0-9]{1,7}))?", name)
        numbers = range(int(span[1]), int(span[2] or span[1]) + 1) if span else ()
        found = {c.index for c in columns if c.index + 1 in numbers}
        found = found or {c.index for c in columns if name and c.heading.lower() == name.lower()}
        if not found:
            raise FileError(
                Message(
                    "there is no column {name}: choose from {columns}",
                    name=quoted(name),
                    columns=listed(columns),
                )
            )
        chosen |= found
    return [column for column in columns if column.index in chosen]


def names_groups(column: Column) -> bool:
    """Whether a column without throws says whose die it was, or which session."""
    is_names = column.index == 0 and not column.heading and all(map(is_text, column.cells))
    return is_names or bool(_GROUP_HEADING.fullmatch(column.name))


def listed(items: list[Column] | list[int]) -> str:
    return ", ".join(map(str, items[:12])) + ", …" * (len(items) > 12)
