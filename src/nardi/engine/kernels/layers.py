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
from nardi.jit import inner, kernel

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
    values: Floats  # what goes into the layer being worked out; in the end, the outputs
    rows: NDArray[np.int64]  # the offsets of the rows to add, with room for GROUP more
    factors: Floats  # what to multiply each by


@kernel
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
    offset = 0
    last = len(net.widths) - 2
    for layer in range(last + 1):
        height, width = net.widths[layer], net.widths[layer + 1]
        count = _list_rows(net, height, width, offset + width)
        for start in range(0, width, LANES):
            total = load(net.weights, offset + start) if layer else load(net.sums, start)
            for index in range(count):
                row = load(net.weights, net.rows[index] + start)
                total = add_scaled(total, row, net.factors[index])
            if layer == 0:
                store(net.sums, start, total)
            store(net.values, start, scaled(relu(total) if layer < last else total, WEIGHT_UNIT))
        offset += (height + 1) * width


@inner
def _list_rows(net: Layers, height: int, width: int, first_row: int) -> int:
    count = 0
    for start in range(0, height, LANES):
        mask = nonzero_mask(load(net.values, start))
        end = count + count_bits(mask)
        # Writing whole groups, and so past the end, saves mispredicted branches.
        while count < end:
            for index in range(GROUP):
                unit = start + (lowest_bit(mask) & LANES - 1)
                mask &= mask - 1
                net.rows[np.uint64(count + index)] = first_row + unit * width
                net.factors[np.uint64(count + index)] = net.values[np.uint64(unit)]
            count += GROUP
        count = end
    return count
