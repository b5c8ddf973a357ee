"""The `board:` line of FIBS, as GNU Backgammon sends it to an external player.

As version 1.07 writes it, the checkers and the two "may double" flags are those of its player 1
first, whoever is on roll; `turn` is 1 for that player and -1 for player 0. Names and scores are
player 0's first, except while a double waits for its answer.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from nardi.errors import NotationError, PositionError, quoted
from nardi.game.position import Position
from nardi.game.sides import BAR, MAX_CHECKERS, OFF, POINTS

_NUMBERS = 50
_CELLS, _TURN, _DICE, _CUBE, _MAY_DOUBLE, _DOUBLED, _DIRECTION = 3, 29, 30, 34, 35, 37, 39
_STEP = re.compile(r"(bar|[0-9]{1,2})/(off|[0-9]{1,2})\*?")


class BoardLine(NamedTuple):
    """What a line says, from the side of the player on roll."""

    position: Position
    dice: tuple[int, int] | None
    match_length: int
    score: tuple[int, int]
    crawford: bool
    cube: int
    may_double: tuple[bool, bool]
    doubled: bool  # the player on roll has doubled, and the question is for the other


def read_board(line: str) -> BoardLine:
    # Names may hold colons, so the numbers are counted from the end.
    head, *fields = line.rsplit(":", _NUMBERS)
    is_whole = len(fields) == _NUMBERS and head.startswith("board:") and head.count(":") >= 2
    if not (is_whole and all(re.fullmatch(r"-?[0-9]{1,9}", field) for field in fields)):
        raise PositionError(f"{quoted(line)} is not a board line of two names and 50 numbers")
    numbers = [int(field) for field in fields]
    if numbers[_DIRECTION - 1 : _DIRECTION + 1] != [1, -1]:
        raise PositionError("a board line must have colour 1 and direction -1")
    position, doubled = _read_checkers(numbers[_CELLS:_TURN]), bool(numbers[_DOUBLED])
    length, score = numbers[0], (numbers[1], numbers[2]) if doubled else (numbers[2], numbers[1])
    may_double = bool(numbers[_MAY_DOUBLE]), bool(numbers[_MAY_DOUBLE + 1])
    if numbers[_TURN] < 0:
        position, score, may_double = position.swapped(), score[::-1], may_double[::-1]
    return BoardLine(
        position=position,
        dice=(numbers[_DICE], numbers[_DICE + 1]) if numbers[_DICE] else None,
        match_length=length,
        score=score,
        crawford=not numbers[-1] and score.count(length - 1) == 1,
        cube=numbers[_CUBE],
        may_double=may_double,
        doubled=doubled,
    )


def _read_checkers(cells: list[int]) -> Position:
    mover = [max(cells[point], 0) for point in (*POINTS, BAR)]
    opponent = [max(-cells[BAR - point], 0) for point in (*POINTS, BAR)]
    if (most := max(sum(mover), sum(opponent))) > MAX_CHECKERS:
        raise PositionError(f"a side has {most} checkers, and the game has {MAX_CHECKERS}")
    return Position((MAX_CHECKERS - sum(mover), *mover), (MAX_CHECKERS - sum(opponent), *opponent))


def board_line(mover: Sequence[int], opponent: Sequence[int], dice: tuple[int, int]) -> str:
    """Ask for a play in a money game with the cube in the middle."""
    cells = [-opponent[BAR], *(mover[p] - opponent[BAR - p] for p in POINTS), mover[BAR]]
    numbers = [0, 0, 0, *cells, 1, *dice, *dice, 1, 1, 1, 0, 1, -1, OFF, BAR]
    numbers += [mover[OFF], opponent[OFF], 0, 0, 0, 0, 0, 1]
    return "board:mover:opponent:" + ":".join(map(str, numbers))


def read_steps(answer: str) -> list[tuple[int, int]]:
    """The source and target of each step in an answer such as `bar/22 13/11*`."""
    steps = []
    for word in answer.split():
        found = _STEP.fullmatch(word)
        source, target = (_point(found[1]), _point(found[2])) if found else (OFF, OFF)
        if not BAR >= source > target:
            raise NotationError(f"cannot read {quoted(word)} as a step")
        steps.append((source, target))
    return steps


def after_steps(position: Position, steps: Iterable[tuple[int, int]]) -> Position:
    """Where another program's steps lead, legal or not."""
    mover, opponent = list(position.mover), list(position.opponent)
    for source, target in steps:
        mover[source] -= 1
        mover[target] += 1
        if target != OFF:
            opponent[BAR] += opponent[BAR - target]
            opponent[BAR - target] = 0
    return Position(tuple(mover), tuple(opponent))


def _point(name: str) -> int:
    return BAR if name == "bar" else OFF if name == "off" else int(name)
