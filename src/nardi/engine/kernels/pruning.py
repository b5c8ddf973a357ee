"""The pruning network: one hidden layer that picks the few plays worth a real evaluation."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardi.engine.kernels.simd import (
    SHORT_LANES,
    Shorts,
    byte_at,
    load_shorts,
    relu_dot,
    replace_term,
    store,
)
from nardi.game.kernels.bits import changed_bytes, lowest_bit
from nardi.game.kernels.plays import MAX_NODES, Plays
from nardi.game.kernels.state import BOARD_SIZE, PINNED, STATE, State, States
from nardi.jit import inner

PRUNER_WIDTH = SHORT_LANES
USUAL_PLAYS = 6  # the most that are evaluated, unless the margin is wide
COUNTS = 17  # what a point can hold, from PINNED to 15 checkers
OPPONENT_OFFSET = STATE.itemsize // 2
_TAKEN = -(2**62)  # below every score
_BOARD_BYTES = ((1 << BOARD_SIZE) - 1) * (1 | 1 << OPPONENT_OFFSET)


class Pruner(NamedTuple):
    margin: float  # how far below the best score, in log-odds, a play is still evaluated
    table: NDArray[np.int16]  # a row for each byte of a state and each count of checkers there
    output: NDArray[np.int16]
    unit: float  # of a score, in log-odds
    seen: States  # the last state whose plays were scored
    sums: NDArray[np.int16]  # the hidden layer's for `seen`
    scores: NDArray[np.int64]  # by place in `Plays.legal`: the score, and then the node


@inner
def shortlist(pruner: Pruner, plays: Plays, count: int) -> int:
    """Bring the likeliest plays to the front of `plays.legal`, and say how many they are."""
    before, scores, legal = plays.states[0], pruner.scores, plays.legal
    sums = _sums(pruner, load_shorts(pruner.sums, 0), pruner.seen[0], before)
    store(pruner.sums, 0, sums)
    pruner.seen[0] = before
    output, best = load_shorts(pruner.output, 0), _TAKEN
    for index in range(count):
        score = relu_dot(_sums(pruner, sums, before, plays.states[legal[index]]), output)
        scores[index] = score * MAX_NODES + legal[index]
        best = max(best, scores[index])
    least = best - int(pruner.margin / pruner.unit) * MAX_NODES
    close = 0
    for index in range(count):
        scores[close] = scores[index]
        close += scores[index] >= least
    most = min(max(USUAL_PLAYS, int(2 * pruner.margin)), close)
    for place in range(most):
        legal[place] = best & MAX_NODES - 1
        taken, best = best, _TAKEN
        for index in range(close):
            best = max(best, scores[index] if scores[index] < taken else _TAKEN)
    return most


@inner
def _row(pruner: Pruner, state: State, cell: int) -> Shorts:
    return load_shorts(pruner.table, (cell * COUNTS + byte_at(state, cell) - PINNED) * PRUNER_WIDTH)


@inner
def _sums(pruner: Pruner, sums: Shorts, known: State, state: State) -> Shorts:
    """A state's sums, from those of another."""
    changed = changed_bytes(known, state) & _BOARD_BYTES
    while changed:
        cell = lowest_bit(changed)
        changed &= changed - 1
        sums = replace_term(sums, _row(pruner, known, cell), _row(pruner, state, cell))
    return sums
