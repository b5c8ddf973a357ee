"""A table of match equities: how it grows, and how it is read beyond its edge."""

import math
import threading
from abc import ABC, abstractmethod
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from nardi.engine.cube.payoffs import Reals
from nardi.game.rules.options import Rules
from nardi.parallel import stop_if_abandoned

LONGEST = 64
"""The table's size, in steps of the score. Longer matches are extrapolated from its edge."""


class EquityTable(ABC):
    """Chances by layer and by the steps that each player needs. It grows as far as it is asked.

    A layer is whatever else matters as a game begins, such as whether Crawford's has been played.
    """

    def __init__(self, rules: Rules, layers: int) -> None:
        # Where draws are played for and score a half, a step of the score is half a point.
        halves = any(game.last_roll and game.draw_score == "half" for game in rules.games)
        self._steps = 2 if halves else 1
        self._table = np.zeros((layers, LONGEST + 1, LONGEST + 1))
        self._table[:, 0, :] = 1
        self._table[:, 0, 0] = 0.5  # after a draw that takes both to the target, they play on
        self._size = 0
        self._growing = threading.Lock()

    @abstractmethod
    def chance(
        self,
        needs: float,
        other_needs: float,
        after_crawford: bool = False,
        starts: bool | None = None,
    ) -> float:
        """The chance, as a game begins, of a player who needs this many more points.

        `starts` says whether that player moves first; None leaves it to an opening throw.
        """

    def payoffs(self, needs: float, other_needs: float, cube: int) -> Reals:
        """[level, result]: that player's chance after each way in which this game can end."""
        return self._payoffs(*self._place(needs, other_needs), cube)

    @abstractmethod
    def _payoffs(self, mine: int, theirs: int, cube: int) -> Reals: ...

    @abstractmethod
    def _add_row(self, trailer: int) -> None:
        """Fill in the scores at which the trailer needs so many steps, for both players."""

    def _chance(self, layer: int, needs: float, other_needs: float) -> float:
        mine, theirs = self._place(needs, other_needs)
        return float(self._look_up(layer, np.array([mine]), np.array([theirs]))[0])

    def _needs_after(
        self, game: Rules, mine: int, theirs: int, cubes: Reals
    ) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """[cube, result]: the steps that each player still needs after a game."""
        results = np.arange(-game.max_points, game.max_points + 1)
        won = np.outer(cubes, results * self._steps)
        drawn = math.ceil(game.draw_points * self._steps)
        gains, losses = (
            np.where(results == 0, drawn, steps.clip(0, max(mine, theirs))).astype(int)
            for steps in (won, -won)
        )
        return np.maximum(mine - gains, 0), np.maximum(theirs - losses, 0)

    def _place(self, *needs: float) -> tuple[int, int]:
        steps = [max(math.ceil(points * self._steps), 1) for points in needs]
        # Scores more lopsided than any in the table are priced alike, so that nothing underflows.
        lost_cause = (math.sqrt(min(steps)) + math.sqrt(LONGEST) - 1) ** 2
        steps = [min(own, round(lost_cause)) for own in steps]
        while self._size < min(max(steps), LONGEST):
            stop_if_abandoned()
            with self._growing:
                if self._size < LONGEST:
                    self._add_row(self._size + 1)
                    self._size += 1
        return steps[0], steps[1]

    def _look_up(self, layer: int, mine: NDArray[np.int64], theirs: NDArray[np.int64]) -> Reals:
        """Beyond the table, a chance is normal in the difference of the needs' square roots."""
        chances: Reals = self._table[layer, np.minimum(mine, LONGEST), np.minimum(theirs, LONGEST)]
        if max(mine.max(), theirs.max()) <= LONGEST:
            return chances
        slope = self._slope(layer)
        leads = np.sqrt(np.maximum(theirs, LONGEST)) - np.sqrt(np.maximum(mine, LONGEST))
        for place in map(tuple, np.argwhere((leads != 0) & (mine > 0) & (theirs > 0))):
            deviate = _deviate(chances[place]) + slope * leads[place]
            chances[place] = math.erfc(-deviate / math.sqrt(2)) / 2
        return chances

    def _slope(self, layer: int) -> float:
        nearer = LONGEST - LONGEST // 8
        lead = math.sqrt(LONGEST) - math.sqrt(nearer)
        return _deviate(self._table[layer, nearer, LONGEST]) / lead


def _deviate(chance: float) -> float:
    """The standard normal deviate below which lies this chance."""
    return NormalDist().inv_cdf(min(max(chance, 1e-300), 1 - 1e-16))
