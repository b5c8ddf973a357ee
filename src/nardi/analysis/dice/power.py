"""How large a bias a number of throws can find, and how many throws a bias needs.

The bias meant here is one face that comes up with some share of the throws, while the other
five split the rest evenly. That is what a weighted or badly cut die does.
"""

import math

import numpy as np
from scipy import optimize, stats

FAIR_SHARE = 1 / 6
WANTED_POWER = 0.8


def power(throws: int, share: float, level: float) -> float:
    """The chance that a chi-square test of the faces at `level` finds the bias.

    Given how often the biased face fell, the other five are a fair die of their own. Summing over
    that count is closer at a hundred throws than the usual noncentral approximation.
    """
    low, high = stats.binom.interval(1 - 1e-9, throws, share)
    hits = np.arange(low, high + 1)
    expected = throws * FAIR_SHARE
    from_the_face = (hits - expected) ** 2 / (expected * (1 - FAIR_SHARE))
    weight_of_the_rest = np.maximum(throws - hits, 1e-9) / 5 / expected
    still_needed = (stats.chi2.isf(level, 5) - from_the_face) / weight_of_the_rest
    return float(stats.binom.pmf(hits, throws, share) @ stats.chi2.sf(still_needed, 4))


def findable_share(throws: int, level: float) -> float:
    """The smallest share that is found with the wanted power. A smaller one may be missed."""
    return float(
        optimize.brentq(
            lambda share: power(throws, share, level) - WANTED_POWER, FAIR_SHARE, 0.99, xtol=1e-5
        )
    )


def throws_needed(share: float, level: float) -> int:
    """How many throws find this share with the wanted power, rounded up to ten."""
    needed = optimize.brentq(
        lambda throws: power(round(throws), share, level) - WANTED_POWER, 10, 1e6, xtol=1
    )
    return 10 * math.ceil(float(needed) / 10)
