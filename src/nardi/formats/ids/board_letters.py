"""A board as 26 letters, as XGIDs and Nardi IDs write it: A is one checker, B two, and - none.

Cell p is the first side's point p. Its checkers are in upper case, and the other side's in lower;
cell 25 is its bar, and cell 0 the other side's. Where a checker is pinned, the letter is that of
the checkers on top of it.
"""

import re
import string

from nardi.errors import PositionError
from nardi.game.position import NO_PINS, Pins, Position
from nardi.game.rules.options import Rules
from nardi.game.sides import BAR, POINTS, Side
from nardi.i18n import Message

EMPTY = "-"
_LETTERS = EMPTY + string.ascii_uppercase


def write_letters(position: Position, rules: Rules) -> str:
    cells = [_LETTERS[count] for count in position.mover]
    cells[0] = _LETTERS[position.opponent[BAR]].lower()
    for point in POINTS:
        if (count := position.opponent[point]) and point not in position.pinned[1]:
            cells[rules.opposing_point(point)] = _LETTERS[count].lower()
    return "".join(cells)


def read_letters(cells: str, rules: Rules, pinned: Pins = NO_PINS) -> Position:
    """The checkers that the letters show, and one more on each point of `pinned`."""
    other = read_side_letters(cells.swapcase())
    if cells[0].isupper() or cells[BAR].islower():
        raise PositionError(Message("the ID is damaged: a checker stands on the other side's bar"))
    opponent = (0, *(other[rules.opposing_point(point)] for point in POINTS), other[0])
    mine, theirs = (
        tuple(count + (point in pins) for point, count in enumerate(side))
        for side, pins in zip((read_side_letters(cells), opponent), pinned, strict=True)
    )
    return Position.from_counts(mine, theirs, rules, pinned)


def side_letters(side: Side) -> str:
    return EMPTY + "".join(_LETTERS[count] for count in side[1:])


def read_side_letters(cells: str) -> Side:
    """The counts of the upper-case letters, by cell."""
    if not re.fullmatch(r"[-A-Za-z]{26}", cells):
        raise PositionError(
            Message(
                "the ID is damaged: its board has {count} cells, not 26 letters", count=len(cells)
            )
        )
    return tuple(ord(cell) - ord("A") + 1 if cell.isupper() else 0 for cell in cells)
