"""How large a bias a number of throws can find, and how many throws a bias needs.

The bias meant here is one face that comes up with some share of the throws, while the other
five split the rest evenly. That is what a weighted or badly cut die does.
"""

import math
from functools import lru_cache

import numpy as np
from scipy import optimize, stats

from nardi.analysis.dice.methods import FAIR_SHARE, Method

WANTED_POWER = 0.8


def power(throws: int, share: float, level: float, method: Method) -> float:
    """The chance that the test of the faces at `level`, made after `throws`, finds the bias.

    Given how often the biased face fell, the other five are a fair die of their own. Summing over
    that count is closer at a hundred throws than the usual noncentral approximation.
    """
    low, high = stats.binom.interval(1 - 1e-9, throws, share)
    hits = np.arange(low, high + 1)
    found = stats.chi2.sf(method.spread_needed(throws, hits, level), 4)
    return float(stats.binom.pmf(hits, throws, share) @ found)


@lru_cache(1024)
def findable_share(throws: int, level: float, method: Method) -> float:
    """The smallest share that is found with the wanted power. A smaller one may be missed."""
    return float(
        optimize.brentq(
            lambda share: power(throws, share, level, method) - WANTED_POWER,
            FAIR_SHARE,
            0.99,
            xtol=1e-5,
        )
    )


@lru_cache(64)
def throws_needed(share: float, level: float, method: Method) -> int:
    """How many throws find this share with the wanted power, rounded up to ten."""
    needed = optimize.brentq(
        lambda throws: power(round(throws), share, level, method) - WANTED_POWER, 10, 1e6, xtol=1
    )
    return 10 * math.ceil(float(needed) / 10)
