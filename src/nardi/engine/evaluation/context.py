"""Building an `EvalContext`: a network in the kernels' layout, with its cache and buffers."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from nardi.engine.bearoff.tables import load_tables
from nardi.engine.evaluation.network import Network, in_units
from nardi.engine.kernels.cache import EvalCache
from nardi.engine.kernels.choice import TRIALS
from nardi.engine.kernels.evaluation import EvalContext
from nardi.engine.kernels.inputs import BOARD_INPUTS, encode_each
from nardi.engine.kernels.layers import GROUP, Layers
from nardi.engine.kernels.pruning import COUNTS, OPPONENT_OFFSET, PRUNER_WIDTH, Pruner
from nardi.engine.kernels.simd import LANES, Floats, aligned
from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.plays import MAX_NODES, new_plays
from nardi.game.kernels.state import BOARD_SIZE, PINNED, STATE, States, new_states
from nardi.game.rules.options import Rules
from nardi.game.sides import MAX_CHECKERS

PRUNING_MARGIN, WIDEST_MARGIN = 2.5, 5.5
CACHE_SLOTS = 1 << 15
_LARGEST_SHORT = 32_000  # with room for rounding

Shorts = NDArray[np.int16]


def build_context(rules: Rules, network: Network, margin: float = PRUNING_MARGIN) -> EvalContext:
    trained_points, results = network.rules.max_points, 2 * rules.max_points + 1
    return EvalContext(
        pack(rules),
        _layers(network),
        np.arange(-trained_points, trained_points + 1).clip(-rules.max_points, rules.max_points),
        _cache(results),
        load_tables(rules),
        _pruner(network, margin),
        new_plays(),
        new_states(TRIALS),
        np.zeros((TRIALS, results), np.float32),
    )


def with_pruning_margin(context: EvalContext, utility: Floats) -> EvalContext:
    """The pruning network learned money play, so it prunes less when gammon values differ."""
    draw = len(utility) // 2
    if draw < 2:
        return context
    mars_lost, lost, _, won, mars_won = utility[draw - 2 : draw + 3].tolist()
    # For money, a gammon adds half of the difference between a win and a loss.
    swing = won - lost
    change = sum(abs(extra - swing / 2) for extra in (mars_won - won, lost - mars_lost))
    difference = change / swing if change < swing else 1
    margin = PRUNING_MARGIN + difference * (WIDEST_MARGIN - PRUNING_MARGIN)
    return context._replace(pruner=context.pruner._replace(margin=margin))


def inputs_of(network: Network, states: States) -> Floats:
    inputs = np.zeros((len(states), network.input_count), np.float32)
    encode_each(pack(network.rules), network.inputs_version, states, inputs)
    return inputs


def _cache(results: int) -> EvalCache:
    states = aligned(new_states(CACHE_SLOTS).view(np.int8), np.int8).view(STATE)
    return EvalCache(states, np.zeros((CACHE_SLOTS, results), np.float32))


def _layers(network: Network) -> Layers:
    widths = np.array([network.input_count, *network.hidden, LANES])
    return Layers(
        _flat_weights(network),
        widths,
        network.inputs_version,
        inputs=aligned(np.zeros(network.input_count)),
        seen=aligned(np.zeros(network.input_count)),
        sums=aligned(in_units(network.layers[0][0])),
        values=aligned(np.zeros(widths.sum())),
        rows=np.zeros(widths.max() + GROUP, np.uint32),
    )


@lru_cache(maxsize=4)
def _flat_weights(network: Network) -> Shorts:
    padded = [np.pad(layer, ((0, 0), (0, -layer.shape[1] % LANES))) for layer in network.layers]
    return aligned(np.concatenate([in_units(layer).ravel() for layer in padded]), np.int16)


def _pruner(network: Network, margin: float) -> Pruner:
    table, output, unit, empty_board = _pruner_in_integers(network)
    sums, scores = aligned(empty_board, np.int16), np.zeros(MAX_NODES, np.int64)
    return Pruner(margin, table, output, unit, new_states(1), sums, scores)


@lru_cache(maxsize=4)
def _pruner_in_integers(network: Network) -> tuple[Shorts, Shorts, float, Shorts]:
    """The table, the output's weights and unit, and the biases, scaled so that no sum overflows."""
    hidden, output = network.pruner
    cells = np.zeros((STATE.itemsize, COUNTS, STATE.itemsize), np.int8)
    for point in range(BOARD_SIZE):
        for cell in (point, point + OPPONENT_OFFSET):
            cells[cell, :, cell] = PINNED + np.arange(COUNTS)
    table = inputs_of(network, cells.reshape(-1).view(STATE))[:, :BOARD_INPUTS] @ hidden[1:]
    checkers = abs(PINNED + np.arange(COUNTS)).clip(1)[:, None]
    a_checker = (abs(table).reshape(-1, COUNTS, PRUNER_WIDTH) / checkers).max(axis=(0, 1))
    sum_units = (abs(hidden[0]) + 2 * MAX_CHECKERS * a_checker + 1e-6) / _LARGEST_SHORT
    weights = output[1:, 0] * sum_units
    unit = float(abs(weights).sum() + 1e-3) / _LARGEST_SHORT
    return _shorts(table / sum_units), _shorts(weights / unit), unit, _shorts(hidden[0] / sum_units)


def _shorts(values: NDArray[np.floating]) -> Shorts:
    return aligned(np.rint(values), np.int16)
