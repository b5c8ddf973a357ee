"""The options of one decision or of many, as arrays for the engine."""

import threading
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from nardi.game.kernels.options import NEW_PLAY, Options, list_options
from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.plays import MAX_NODES
from nardi.game.kernels.rolls import DICE_IN_A_DOUBLE
from nardi.game.kernels.state import States, new_states
from nardi.game.moves.legal import build_play, scratch
from nardi.game.moves.play import Play
from nardi.game.position import Position
from nardi.game.rules.options import Rules
from nardi.game.turn.packing import copy_states, position_of

_thread = threading.local()


def options_in_parts(
    rules: Rules, states: States, floors: NDArray[np.int64] | None = None
) -> Iterator[Options]:
    """The options of each state, a few thousand at a time. Each part counts its decisions from 0.

    `floors` says how many checkers must stay on the head, for plays that are under way.
    """
    floors = np.full(len(states), NEW_PLAY) if floors is None else floors
    while len(states):
        out = _buffer()
        done, size = list_options(pack(rules), states, floors, scratch(), out)
        yield Options(
            out.decisions[:size].copy(),
            copy_states(out.played[:size]),
            copy_states(out.following[:size]),
            out.steps[:size].copy(),
        )
        states, floors = states[done:], floors[done:]


def options_of(rules: Rules, state: States) -> Options:
    """The options of one decision. Plays are in the order of `Moment.legal_plays`."""
    return next(options_in_parts(rules, state))


def play_of(rules: Rules, before: Position, options: Options, row: int) -> Play:
    moves = [(source, die) for source, die in options.steps[row].tolist() if die]
    return build_play(rules, before, moves, position_of(options.played[row : row + 1].tobytes()))


def new_options(size: int) -> Options:
    steps = np.zeros((size, DICE_IN_A_DOUBLE, 2), np.int8)
    return Options(np.zeros(size, np.intp), new_states(size), new_states(size), steps)


def _buffer() -> Options:
    if not hasattr(_thread, "options"):
        _thread.options = new_options(MAX_NODES)
    options: Options = _thread.options
    return options
