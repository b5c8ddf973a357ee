"""The state of a game as kernels see it: one 64-byte record, with the cube and score left out."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Board = NDArray[np.int8]
"""One side's checkers by point, in its own numbering, from OFF to BAR: a count, or PINNED."""

States = NDArray[Any]
"""An array of STATE records. `np.take` and `np.compress` copy them faster than indexing does."""

OFF = 0
HOME_POINTS = 6
LAST_POINT = 24
BAR = 25
BOARD_SIZE = 26

PINNED = -1
"""A lone checker under opposing ones. It is no count, so it can neither move nor hold its point."""

WHITE, BLACK = 0, 1

# Phases: what the mover must do next.
ROLL, PLAY, NAME_DOUBLE, OVER = range(4)

# Throws: where the pending dice come from, which decides what follows them.
PLAIN, DOUBLE, LADDER, MATADOR = range(4)


class State:
    """The fields of a STATE record. Outside the PLAY phase, all that concern dice are zero."""

    mover: Board
    phase: int
    colour: int  # the mover's; White moves first
    die: int  # the higher die, or the number of the double
    die_count: int  # how many times `die` is still to be played
    low_die: int  # the lower die while it is still to be played
    throw: int
    opponent: Board
    handed: int  # the pending dice were handed over by the opponent
    mover_rolls: int  # counted only until doubles become ladders
    opponent_rolls: int


def record_dtype(fields: type, spare: int = 0) -> np.dtype[Any]:
    """The record type with a class's annotated fields: boards, and small numbers."""
    layout: list[Any] = [
        (name, np.int8, (BOARD_SIZE,)) if kind is Board else (name, np.int8)
        for name, kind in fields.__annotations__.items()
    ]
    if spare:
        layout.append(("spare", np.int8, (spare,)))
    return np.dtype((np.record, layout))


STATE = record_dtype(State, spare=3)


def new_states(count: int) -> States:
    return np.zeros(count, STATE)


def start_states(start: tuple[int, ...], count: int = 1) -> States:
    """Games about to begin from `Rules.start`, with White to roll."""
    states = new_states(count)
    states["mover"] = states["opponent"] = start
    return states
