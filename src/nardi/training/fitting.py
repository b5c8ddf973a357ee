"""Gradient steps for the main and the pruning network."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from nardi.engine.kernels.simd import Floats
from nardi.training.optimiser import Soap

ACTIVITY_COST = 0.02
"""Charged on hidden units that are often active, since one at zero costs the evaluator nothing.
It is a multiple of the squared error, so its share of the loss stays as the error falls."""
FREE_ACTIVITY = 0.05
LEAST_CHANCE = 1e-5
"""Given to impossible results, whose log-odds would otherwise fall without end."""
SHARED_ERROR_WEIGHT = 0.125
"""An error that all plays of a roll share changes no choice, so it counts for less."""
PRUNER_TEMPERATURE = 0.025
"""The equity that makes one play e times as likely to be picked as another."""


def random_layers(widths: Sequence[int], random: np.random.Generator) -> tuple[Floats, ...]:
    layers = [
        random.normal(0, height**-0.5, (height + 1, width)).astype(np.float32)
        for height, width in pairwise(widths)
    ]
    layers[-1] *= 0.1
    return tuple(layers)


class Learner:
    """Fully connected layers with ReLU between them, and a running average of their weights."""

    def __init__(self, layers: Sequence[Floats], averaging: float) -> None:
        self.layers = [layer.copy() for layer in layers]
        self.average = [layer.copy() for layer in layers]
        self._averaging = averaging
        self._optimisers = [Soap(layer) for layer in self.layers]

    def fit_chances(
        self, inputs: Floats, targets: Floats, rate: float, groups: NDArray[np.int64] | None = None
    ) -> None:
        """One step on the cross-entropy of the outputs against each row of chances.

        `groups` are the lengths of runs of rows that are plays of one roll.
        """
        values = forward(self.layers, inputs)
        odds = np.exp(values[-1] - values[-1].max(1, keepdims=True))
        errors = odds / odds.sum(1, keepdims=True) - targets
        errors -= LEAST_CHANCE * (1 - targets.shape[1] * targets)
        weighted = errors
        if groups is not None:
            weighted = errors - (1 - SHARED_ERROR_WEIGHT) * _group_means(errors, groups)
        loss = float((errors * weighted).sum(1).mean())
        self._descend(values, weighted, rate, ACTIVITY_COST * loss)
        # What all outputs share changes no chance, and would only use up the weights' range.
        self.layers[-1] -= self.layers[-1].mean(1, keepdims=True)

    def fit_ranking(
        self, inputs: Floats, equities: Floats, decisions: NDArray[np.int64], rate: float
    ) -> None:
        """One step towards scoring highest the best of each run of rows from one decision."""
        values = forward(self.layers, inputs)
        starts = np.flatnonzero(np.diff(decisions, prepend=-1))
        errors = _shares(values[-1][:, 0], starts) - _shares(equities / PRUNER_TEMPERATURE, starts)
        self._descend(values, errors[:, None], rate, 0)

    def _descend(self, values: list[Floats], errors: Floats, rate: float, cost: float) -> None:
        # Vanishing errors would become denormal numbers, which are very slow.
        errors[np.abs(errors) < 1e-8] = 0
        for depth in reversed(range(len(self.layers))):
            layer, below = self.layers[depth], values[depth]
            gradient = np.empty_like(layer)
            np.matmul(np.ones(len(errors), np.float32), errors, out=gradient[0])
            np.matmul(below.T, errors, out=gradient[1:])
            if depth:
                errors = errors @ layer[1:].T
                if cost:
                    _charge_activity(errors, below, cost)
                errors *= below > 0
            self._optimisers[depth].step(gradient, rate)
            self.average[depth] += self._averaging * (layer - self.average[depth])


def forward(layers: Sequence[Floats], inputs: Floats) -> list[Floats]:
    """The inputs, and then the output of every layer."""
    values = [inputs]
    for layer in layers:
        sums = values[-1] @ layer[1:]
        sums += layer[0]
        if layer is not layers[-1]:
            np.maximum(sums, 0, out=sums)
        values.append(sums)
    return values


def _charge_activity(errors: Floats, outputs: Floats, cost: float) -> None:
    """Activity is mean(x)² / mean(x²), which a unit cannot lower just by shrinking its output."""
    sample = outputs[:512]
    mean, mean_square = sample.mean(0), np.einsum("ij,ij->j", sample, sample) / len(sample)
    ratio = mean / (mean_square + 1e-12)
    slope = 2 * cost * ratio * (mean * ratio > FREE_ACTIVITY)
    errors += slope
    errors -= outputs * (slope * ratio)


def _group_means(rows: Floats, lengths: NDArray[np.int64]) -> Floats:
    sums = np.add.reduceat(rows, np.cumsum(lengths) - lengths)
    return (sums / lengths[:, None]).astype(np.float32).repeat(lengths, 0)


def _shares(scores: Floats, starts: NDArray[np.intp]) -> Floats:
    """A softmax within each run of scores."""
    lengths = np.diff(starts, append=len(scores))
    odds = np.exp(scores - np.maximum.reduceat(scores, starts).repeat(lengths))
    odds /= np.add.reduceat(odds, starts).repeat(lengths)
    return odds
