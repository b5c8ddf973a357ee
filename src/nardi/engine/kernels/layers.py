"""The main network's forward pass. Only the rows whose input is not zero are read."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardi.engine.kernels.simd import (
    LANES,
    Floats,
    add_scaled,
    load,
    nonzero_mask,
    relu,
    scaled,
    store,
)
from nardi.game.kernels.bits import count_bits, lowest_bit
from nardi.jit import inner

GROUP = 8

WEIGHT_UNIT = 2.0**-12
"""Weights are 16-bit multiples of this, which halves the memory that a layer must read."""


class Layers(NamedTuple):
    """A network and its working memory. Every width is a multiple of LANES."""

    weights: NDArray[np.int16]  # for each layer, a row of biases and then a row for each input
    widths: NDArray[np.int64]  # the inputs, each hidden layer, the outputs
    inputs_version: int
    inputs: Floats
    seen: Floats  # the inputs of the run before
    sums: Floats  # the first layer's sums for `seen`, in WEIGHT_UNITs
    values: Floats  # what goes into each layer, one after another, and then the outputs
    rows: NDArray[np.uint32]  # the rows to add, with room for GROUP more


@inner
def run_layers(net: Layers) -> None:
    """Work out `values` from `inputs`.

    Successive states are alike, so the first layer adds only what changed since the last run.
    Its weights and inputs are multiples of powers of two, so the sums have no rounding error and
    the result does not depend on earlier runs.
    """
    for start in range(0, len(net.inputs), LANES):
        now = load(net.inputs, start)
        store(net.values, start, add_scaled(now, load(net.seen, start), -1.0))
        store(net.seen, start, now)
    weights, values = net.weights, net.values
    last = len(net.widths) - 2
    for layer in range(last + 1):
        height, width = net.widths[layer], net.widths[layer + 1]
        count = _list_rows(values, height, net.rows)
        for start in range(0, width, LANES):
            total = load(weights, start) if layer else load(net.sums, start)
            for index in range(count):
                row = net.rows[np.uint64(index)]
                total = add_scaled(total, load(weights, (row + 1) * width + start), values[row])
            if layer == 0:
                store(net.sums, start, total)
            output = scaled(relu(total) if layer < last else total, WEIGHT_UNIT)
            store(values, height + start, output)
        weights, values = weights[(height + 1) * width :], values[height:]


@inner
def _list_rows(values: Floats, height: int, rows: NDArray[np.uint32]) -> int:
    count = 0
    for start in range(0, height, LANES):
        mask = nonzero_mask(load(values, start))
        end = count + count_bits(mask)
        # Writing whole groups, and so past the end, saves mispredicted branches.
        while True:
            for index in range(GROUP):
                rows[np.uint64(count + index)] = start + lowest_bit(mask)
                mask &= mask - 1
            count += GROUP
            if count >= end:
                break
        count = end
    return count
