"""Two ways to test counts against their chances: for one look, and for any number of looks.

A classical test raises a false alarm in 5% of looks. Repeated after each of 500 throws, it calls
about a third of fair dice unfair at some point. The sequential test does so to at most 5% of them
however often it is repeated, and in return needs more throws to find a bias.
"""

import math
from collections.abc import Hashable, Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy import special, stats

Floats = NDArray[np.float64]

FAIR_SHARE = 1 / 6
PRIOR_THROWS = 60
"""The sequential test is at its best for biases that take a few times this many throws to find."""


class Method(Hashable, Protocol):
    def p_value(self, counts: Sequence[int], chances: Sequence[float]) -> float:
        """For the hypothesis that the outcomes have these chances."""

    def spread_needed(self, throws: int, hits: Floats, level: float) -> Floats:
        """With one face thrown `hits` times, the other five's chi-square that fails the test."""


class Classical:
    """Pearson's chi-square test, or for two outcomes the exact binomial test."""

    def p_value(self, counts: Sequence[int], chances: Sequence[float]) -> float:
        if len(counts) == 2:
            return float(stats.binomtest(counts[0], sum(counts), chances[0]).pvalue)
        return float(stats.chisquare(counts, sum(counts) * np.array(chances)).pvalue)

    def spread_needed(self, throws: int, hits: Floats, level: float) -> Floats:
        expected = throws * FAIR_SHARE
        from_the_face = (hits - expected) ** 2 / (expected * (1 - FAIR_SHARE))
        weight_of_the_rest = np.maximum(throws - hits, 1e-9) / 5 / expected
        return np.asarray((stats.chi2.isf(level, 5) - from_the_face) / weight_of_the_rest)


class Sequential:
    """A mixture likelihood ratio, with a Dirichlet prior that is centred on fair dice.

    For fair dice the ratio is a martingale that starts at 1. By Ville's inequality it ever reaches
    1/p with a chance of at most p, so its inverse is a p-value that is valid at any time.
    """

    def p_value(self, counts: Sequence[int], chances: Sequence[float]) -> float:
        return _inverse(_log_ratio(counts, chances))

    def spread_needed(self, throws: int, hits: Floats, level: float) -> Floats:
        """Around even counts of the other five, the log ratio is close to linear in chi-square."""
        rest = np.maximum(throws - hits, 1e-9) / 5
        if_even = _log_ratio(np.stack([hits, *[rest] * 5], axis=-1), [FAIR_SHARE] * 6)
        slope = rest * special.polygamma(1, rest + PRIOR_THROWS * FAIR_SHARE) / 2
        return np.asarray((-math.log(level) - if_even) / slope)


CLASSICAL, SEQUENTIAL = Classical(), Sequential()


def _log_ratio(counts: Sequence[int] | Floats, chances: Sequence[float]) -> Floats:
    seen, prior = np.asarray(counts, float), PRIOR_THROWS * np.array(chances)
    by_outcome = special.gammaln(prior + seen) - special.gammaln(prior) - seen * np.log(chances)
    overall = special.gammaln(PRIOR_THROWS + seen.sum(axis=-1)) - special.gammaln(PRIOR_THROWS)
    return np.asarray(by_outcome.sum(axis=-1) - overall)


def _inverse(log_ratio: Floats) -> float:
    return math.exp(-max(float(log_ratio), 0))
