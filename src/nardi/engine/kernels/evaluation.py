"""The chances of each result in one state: from the rules, a bear-off table or the network.

Chances are White's: with G = `rules.max_points`, entry k is the chance of scoring k - G.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardi.engine.kernels.bearoff import bearoff_chances, is_bearoff
from nardi.engine.kernels.cache import EvalCache, holds, slot_of
from nardi.engine.kernels.inputs import encode
from nardi.engine.kernels.layers import Layers, run_layers
from nardi.engine.kernels.pruning import Pruner
from nardi.engine.kernels.simd import LANES, Floats
from nardi.game.kernels.packed_rules import MARGIN, PackedRules
from nardi.game.kernels.plays import Plays
from nardi.game.kernels.scoring import mover_points
from nardi.game.kernels.state import OFF, OVER, WHITE, Board, State, States
from nardi.jit import inner, outlined


class EvalContext(NamedTuple):
    """All that one thread needs to evaluate states and choose plays."""

    rules: PackedRules
    net: Layers
    output_points: NDArray[np.int64]  # the mover's result that each output stands for
    cache: EvalCache
    tables: Any
    pruner: Pruner
    plays: Plays
    trials: States
    trial_chances: Floats


@inner
def evaluate_state(context: EvalContext, state: State, out: Floats) -> bool:
    """Fill in the chances without making any decision. True if they did not need the network."""
    rules = context.rules
    for index in range(len(out)):
        out[index] = 0
    known = True
    if state.phase == OVER:
        out[rules.max_points + mover_points(rules, state)] = 1
    elif is_bearoff(rules, state):
        bearoff_chances(context.tables, rules, state, out)
    else:
        slot = slot_of(context.cache, state)
        if holds(context.cache, slot, state):
            copy_chances(context.cache.chances[slot], out)
        else:
            _network_chances(rules, context.net, context.output_points, state, out)
            context.cache.states[slot] = state
            copy_chances(out, context.cache.chances[slot])
        known = False
    if state.colour != WHITE:
        for low in range(rules.max_points):
            high = 2 * rules.max_points - low
            out[low], out[high] = out[high], out[low]
    return known


@outlined
def _network_chances(
    rules: PackedRules, net: Layers, output_points: NDArray[np.int64], state: State, out: Floats
) -> None:
    """A call copies every field of its arguments, so this takes only what it needs."""
    encode(rules, net.inputs_version, state, net.inputs)
    run_layers(net)
    logits = net.values[-LANES:]
    largest = logits[0]
    for output in range(len(output_points)):
        largest = max(largest, logits[output])
    least, most = -_most_to_lose(rules, state.mover), _most_to_lose(rules, state.opponent)
    total = 0.0
    for output in range(len(output_points)):
        points = min(max(output_points[output], least), most)
        if points or rules.can_be_drawn:
            weight = math.exp(max(logits[output] - largest, np.float32(-60)))
            out[rules.max_points + points] += weight
            total += weight
    scale = 1 / total
    for index in range(len(out)):
        out[index] *= scale


@inner
def _most_to_lose(rules: PackedRules, board: Board) -> int:
    if rules.scoring == MARGIN:
        return int(rules.checkers - board[OFF])
    return 1 if board[OFF] else rules.max_points


@inner
def expected_utility(chances: Floats, utility: Floats, colour: int) -> float:
    total = 0.0
    for index in range(len(utility)):
        total += chances[index] * utility[index]
    return total if colour == WHITE else -total


@inner
def copy_chances(source: Floats, target: Floats) -> None:
    for index in range(len(target)):
        target[index] = source[index]
