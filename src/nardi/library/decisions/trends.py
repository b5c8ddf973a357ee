"""Whether a rate of loss has really changed between two sets of matches.

The match is the unit, since the decisions of one match are not independent of each other.
"""

import math
from typing import Literal, NamedTuple

from nardi.analysis.review.ratings import PR_SCALE

Trend = Literal["better", "worse", "unclear", "too_few"]

FEWEST_MATCHES = 5
"""In each of the two sets."""
FEWEST_MISTAKES = 10
FALSE_CLAIMS = 0.05
"""For a player whose strength stays the same, the chance that a page claims any trend."""


class Sample(NamedTuple):
    """Sums over matches, of each one's decisions and loss and of their products."""

    matches: int = 0
    mistakes: int = 0
    decisions: float = 0
    loss: float = 0
    decisions_squared: float = 0
    loss_squared: float = 0
    loss_by_decisions: float = 0

    @property
    def pr(self) -> float | None:
        return PR_SCALE * self.rate if self.decisions else None

    @property
    def rate(self) -> float:
        return self.loss / self.decisions

    @property
    def variance(self) -> float:
        """That of the pooled rate, as for any ratio of two sums."""
        rate = self.rate
        spread = (
            self.loss_squared - 2 * rate * self.loss_by_decisions + rate**2 * self.decisions_squared
        )
        return max(spread, 0) * self.matches / (self.matches - 1) / self.decisions**2


def can_be_tested(earlier: Sample, later: Sample) -> bool:
    return (
        min(earlier.matches, later.matches) >= FEWEST_MATCHES
        and earlier.mistakes + later.mistakes >= FEWEST_MISTAKES
    )


def trend(earlier: Sample, later: Sample, tests: int) -> Trend:
    """A two-sided t-test. `tests` is how many share the allowance of false claims (Bonferroni)."""
    from scipy.special import stdtrit

    if not can_be_tested(earlier, later):
        return "too_few"
    freedom = min(earlier.matches, later.matches) - 1
    needed = stdtrit(freedom, 1 - FALSE_CLAIMS / (2 * tests))
    change = later.rate - earlier.rate
    if abs(change) <= needed * math.sqrt(earlier.variance + later.variance) + 1e-9:
        return "unclear"
    return "worse" if change > 0 else "better"
