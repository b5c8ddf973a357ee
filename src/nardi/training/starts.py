"""Where self-play begins. Games with hitting also begin in positions that play seldom reaches.

A network that never holds a far prime, or never plays a deep back game, does not learn to.
"""

import numpy as np
from numpy.typing import NDArray

from nardi.game.kernels.state import (
    BAR,
    BOARD_SIZE,
    HOME_POINTS,
    LAST_POINT,
    OFF,
    States,
    start_states,
)
from nardi.game.rules.options import Rules
from nardi.game.sides import MAX_CHECKERS

Board = NDArray[np.int8]

STARTS = 128
HARD_SHARE = 0.25


def self_play_starts(rules: Rules, random: np.random.Generator) -> States:
    """The states from which each game of a chunk picks one."""
    states = start_states(rules.start, STARTS)
    if rules.hitting and rules.checkers == MAX_CHECKERS:
        for index in range(round(STARTS * HARD_SHARE)):
            sides = FAMILIES[index % len(FAMILIES)](random)
            first = random.integers(2)
            states["mover"][index], states["opponent"][index] = sides[first], sides[1 - first]
    return states


def prime(random: np.random.Generator) -> tuple[Board, Board]:
    """Four to six points in a row, anywhere on the board, in front of a straggler or two."""
    length = int(random.choice([4, 5, 6, 6]))
    front = int(random.integers(2, 19 - length + 1))
    runner = _runner(random, most_off=int(random.choice([0, 0, 4, 10])), behind=front)
    holder = _empty()
    points = _open_to(runner, range(front, front + length))
    holder[points] = 2
    _scatter(holder, runner, range(front, min(front + length + 8, BAR)), random)
    return holder, runner


def containment(random: np.random.Generator) -> tuple[Board, Board]:
    """One side was hit while it bore off, and the other has still to build its board."""
    runner = _runner(random, most_off=13, behind=2)
    holder = _empty()
    made = random.permutation(np.arange(2, 9))[: random.integers(0, 6)]
    holder[_open_to(runner, made.tolist())] = 2
    _scatter(holder, runner, range(3, int(random.integers(10, BAR + 1))), random)
    return holder, runner


def back_game(random: np.random.Generator) -> tuple[Board, Board]:
    """One side has two to four anchors, and many checkers back."""
    holder, runner = _empty(), _empty()
    holder[random.permutation(np.arange(20, BAR))[: random.integers(2, 5)]] = 2
    runner[_open_to(holder, random.permutation(np.arange(4, 11))[:4].tolist())] = 2
    _scatter(runner, holder, range(2, int(random.integers(9, 19))), random)
    _scatter(holder, runner, range(17, BAR + 1), random, total=int(random.integers(6, 13)))
    _scatter(holder, runner, range(3, 17), random)
    return holder, runner


FAMILIES = (prime, containment, back_game, prime)


def _runner(random: np.random.Generator, most_off: int, behind: int) -> Board:
    """Stragglers behind the holder's point of this number, and the rest deep at home or off."""
    runner = _empty()
    stragglers = int(random.choice([1, 1, 1, 2]))
    np.add.at(
        runner, random.integers(max(BAR - behind + 1, LAST_POINT - 3), BAR + 1, stragglers), 1
    )
    runner[OFF] = random.integers(min(most_off, MAX_CHECKERS - stragglers - 1) + 1)
    _scatter(runner, _empty(), range(1, int(random.integers(2, HOME_POINTS + 1)) + 1), random)
    return runner


def _scatter(
    board: Board,
    other: Board,
    points: range,
    random: np.random.Generator,
    total: int = MAX_CHECKERS,
) -> None:
    """Put checkers at random on those of the points that are open, until the side has `total`."""
    np.add.at(board, random.choice(_open_to(other, points), max(total - int(board.sum()), 0)), 1)


def _open_to(other: Board, points: range | list[int]) -> list[int]:
    return [point for point in points if point == BAR or not other[BAR - point]]


def _empty() -> Board:
    return np.zeros(BOARD_SIZE, np.int8)
