"""The pruning network: one hidden layer that picks the few plays worth a real evaluation."""

from typing import NamedTuple

from nardi.engine.kernels.simd import LANES, Floats, add_scaled, byte_at, dot, load, relu, store
from nardi.game.kernels.bits import changed_bytes, lowest_bit
from nardi.game.kernels.plays import Plays
from nardi.game.kernels.state import BOARD_SIZE, PINNED, STATE, State
from nardi.jit import inner, kernel

PRUNER_WIDTH = 2 * LANES
USUAL_PLAYS = 6  # the most that are evaluated, unless the margin is wide
COUNTS = 17  # what a point can hold, from PINNED to 15 checkers
OPPONENT_OFFSET = STATE.itemsize // 2
_BOARD_BYTES = ((1 << BOARD_SIZE) - 1) * (1 | 1 << OPPONENT_OFFSET)


class Pruner(NamedTuple):
    margin: float  # how far below the best score, in log-odds, a play is still evaluated
    table: Floats  # a row for each byte of a state and each count of checkers there
    biases: Floats
    output: Floats
    sums: Floats  # for the state before the play
    scores: Floats  # by place in `Plays.legal`: the log-odds of being the best play


@kernel
def shortlist(pruner: Pruner, plays: Plays, count: int) -> int:
    """Bring the likeliest plays to the front of `plays.legal`, and say how many they are."""
    before = plays.states[0]
    _sum_state(pruner, before)
    scores, legal = pruner.scores, plays.legal
    for index in range(count):
        scores[index] = _score(pruner, before, plays.states[legal[index]])
    most = min(max(USUAL_PLAYS, int(2 * pruner.margin)), count)
    for place in range(most):
        best = place
        for index in range(place + 1, count):
            best = index if scores[index] > scores[best] else best
        if place and scores[best] < scores[0] - pruner.margin:
            return place
        scores[place], scores[best] = scores[best], scores[place]
        legal[place], legal[best] = legal[best], legal[place]
    return most


@inner
def _row(state: State, cell: int) -> int:
    return (cell * COUNTS + byte_at(state, cell) - PINNED) * PRUNER_WIDTH


@inner
def _sum_state(pruner: Pruner, state: State) -> None:
    low, high = load(pruner.biases, 0), load(pruner.biases, LANES)
    for point in range(BOARD_SIZE):
        for cell in (point, point + OPPONENT_OFFSET):
            row = _row(state, cell)
            low = add_scaled(low, load(pruner.table, row), 1.0)
            high = add_scaled(high, load(pruner.table, row + LANES), 1.0)
    store(pruner.sums, 0, low)
    store(pruner.sums, LANES, high)


@inner
def _score(pruner: Pruner, before: State, after: State) -> float:
    low, high = load(pruner.sums, 0), load(pruner.sums, LANES)
    changed = changed_bytes(before, after) & _BOARD_BYTES
    while changed:
        cell = lowest_bit(changed)
        changed &= changed - 1
        old, new = _row(before, cell), _row(after, cell)
        low = add_scaled(low, load(pruner.table, old), -1.0)
        high = add_scaled(high, load(pruner.table, old + LANES), -1.0)
        low = add_scaled(low, load(pruner.table, new), 1.0)
        high = add_scaled(high, load(pruner.table, new + LANES), 1.0)
    return dot(relu(low), load(pruner.output, 0)) + dot(relu(high), load(pruner.output, LANES))
