"""The running totals of a rollout."""

import math
from dataclasses import dataclass

import numpy as np

from nardi.engine.advice import Chances
from nardi.engine.cube.payoffs import Reals, sign_of
from nardi.engine.search.trials import mean_chances


@dataclass(frozen=True)
class Tally:
    """The games of one line so far. The figures are those of `colour`, who decides."""

    colour: int
    games: int = 0
    sums: tuple[float, ...] = (0.0,)  # of White's equity, and then of White's chances
    squares: float = 0.0  # of the equity

    def plus(self, results: Reals) -> "Tally":
        """The tally with further games, as `play_trials` gives them."""
        return Tally(
            self.colour,
            self.games + len(results),
            tuple((np.array(self.sums) + results.sum(axis=0)).tolist()),
            self.squares + float(np.square(results[:, 0]).sum()),
        )

    @property
    def equity(self) -> float:
        return sign_of(self.colour) * self.sums[0] / self.games

    @property
    def stderr(self) -> float:
        return math.sqrt(max(self.squares / self.games - self.equity**2, 0) / (self.games - 1))

    @property
    def whites_chances(self) -> Reals:
        return mean_chances(np.array(self.sums))

    @property
    def chances(self) -> Chances:
        return Chances.of(self.whites_chances, self.colour)
