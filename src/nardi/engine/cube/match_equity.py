"""The chance of winning a match from each score, computed for a game's own results and cube.

A score is worth the average over the opening rolls of the cube model's equity, where each result
pays the score that it leads to. The network supplies the rates of mars, koks and draws.
A score that has been rolled out takes that value instead.
"""

import math
import threading
from functools import lru_cache
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from nardi.engine.cube import model
from nardi.engine.cube.match_rollouts import rolled_out_chances, score_key
from nardi.engine.cube.payoffs import Reals, Stakes, cube_values
from nardi.engine.evaluation.evaluator import Evaluator
from nardi.engine.evaluation.network import Network
from nardi.game.kernels.rolls import opening_chances
from nardi.game.kernels.state import start_states
from nardi.game.rules.options import Rules
from nardi.parallel import per_worker, stop_if_abandoned

LONGEST = 64
"""The table's size, in steps of the score. Longer matches are extrapolated from its edge."""

_BEFORE_CRAWFORD, _AFTER_CRAWFORD = range(2)
_STEP = 0.05
_LEADS = np.linspace(-1, 1, 41)  # the chance of winning, less that of losing


class MatchEquities:
    """The table of one game. It grows as far as it is asked."""

    def __init__(self, rules: Rules, network: Network) -> None:
        self._rules, self._rolled_out = rules, rolled_out_chances(rules)
        self._corrections: dict[tuple[int, int], float] = {}
        # Where draws are played for and score a half, a step of the score is half a point.
        self._steps = 2 if rules.last_roll and rules.draw_score == "half" else 1
        evaluator = per_worker(Evaluator, rules, network)
        (states,), (chances,) = evaluator.replies(start_states(rules.start))
        # Either player may start, so each opening also appears with the colours changed.
        self._openings = np.tile(states, 2)
        self._openings["colour"][states.size :] ^= 1
        self._chances = np.concatenate([chances, chances[:, ::-1]])
        self._weights = np.tile(opening_chances(rules.opening_roll), 2) / 2
        self._table = np.zeros((2, LONGEST + 1, LONGEST + 1))
        self._table[:, 0, :] = 1
        self._table[:, 0, 0] = 0.5  # after a draw that takes both to the target, they play on
        self._size = 0
        self._growing = threading.Lock()

    def chance(self, needs: float, other_needs: float, after_crawford: bool = False) -> float:
        """The chance, as a game begins, of a player who needs this many more points."""
        mine, theirs = self._place(needs, other_needs)
        return float(self._look_up(int(after_crawford), np.array([mine]), np.array([theirs]))[0])

    def payoffs(self, needs: float, other_needs: float, cube: int) -> Reals:
        """[level, result]: that player's chance after each way in which this game can end."""
        return self._payoffs(*self._place(needs, other_needs), cube)

    def modelled(self, stakes: Stakes) -> float:
        """White's equity by the cube model alone, before it is known who starts."""
        undoubled = model.equities(self._rules, stakes, self._openings, self._chances)
        decided = model.after_decision(self._rules, stakes, self._openings, undoubled)
        return float(decided[model.PRESENT] @ self._weights)

    def cubeful_utility(self, stakes: Stakes) -> Reals:
        """What a little more of each result adds, the cube's future included.

        It is averaged from lost games to won ones: an even game alone may be a clear pass, in
        which no result adds anything.
        """
        even = self._weights @ self._chances
        games = even * (1 + np.outer(_LEADS, np.sign(np.arange(len(even)) - stakes.draw)))
        nudged = (1 - _STEP) * games[:, None] + _STEP * np.eye(len(even))
        chances = nudged.reshape(-1, len(even)).astype(np.float32)
        states = start_states(self._rules.start, len(chances))
        equities = model.equities(self._rules, stakes, states, chances)[model.PRESENT]
        return np.asarray(equities.reshape(len(_LEADS), -1).mean(axis=0) / _STEP)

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

    def _look_up(self, era: int, mine: NDArray[np.int64], theirs: NDArray[np.int64]) -> Reals:
        """Beyond the table, a chance is normal in the difference of the needs' square roots."""
        chances: Reals = self._table[era, np.minimum(mine, LONGEST), np.minimum(theirs, LONGEST)]
        if max(mine.max(), theirs.max()) <= LONGEST:
            return chances
        nearer = LONGEST - LONGEST // 8
        slope = _deviate(self._table[era, nearer, LONGEST]) / (LONGEST**0.5 - nearer**0.5)
        leads = np.sqrt(np.maximum(theirs, LONGEST)) - np.sqrt(np.maximum(mine, LONGEST))
        for place in map(tuple, np.argwhere((leads != 0) & (mine > 0) & (theirs > 0))):
            deviate = _deviate(chances[place]) + slope * leads[place]
            chances[place] = math.erfc(-deviate / math.sqrt(2)) / 2
        return chances

    def _add_row(self, trailer: int) -> None:
        for leader in range(1, trailer + 1):
            with_cube = self._value(trailer, leader, self._rules.cube != "none")
            is_crawford = self._rules.crawford and leader <= self._steps
            values = np.array(
                [self._value(trailer, leader, False) if is_crawford else with_cube, with_cube]
            )
            self._table[:, trailer, leader] = values
            self._table[:, leader, trailer] = 1 - values

    def _value(self, trailer: int, leader: int, has_cube: bool) -> float:
        if trailer == leader:
            return 0.5
        stakes = Stakes(self._payoffs(trailer, leader, 1), (has_cube, has_cube))
        modelled, swing = self.modelled(stakes), float(np.ptp(stakes.cash[:, 0]))
        # Doubled games score in twos, so the model errs alike where the trailer needs two more.
        kind = trailer % 2, leader
        if chance := self._rolled_out.get(score_key(trailer, leader)):
            self._corrections[kind] = (chance - modelled) / swing
        return modelled + self._corrections.get(kind, 0) * swing

    def _payoffs(self, mine: int, theirs: int, cube: int) -> Reals:
        results = np.arange(-self._rules.max_points, self._rules.max_points + 1)
        won = np.outer(cube_values(self._rules, cube), results * self._steps)
        gains, losses = (
            np.where(results == 0, 1, steps.clip(0, max(mine, theirs))).astype(int)
            for steps in (won, -won)
        )
        era = _AFTER_CRAWFORD if min(mine, theirs) <= self._steps else _BEFORE_CRAWFORD
        left = np.maximum(mine - gains, 0), np.maximum(theirs - losses, 0)
        return self._look_up(era, *left)


def _deviate(chance: float) -> float:
    """The standard normal deviate below which lies this chance."""
    return NormalDist().inv_cdf(min(max(chance, 1e-300), 1 - 1e-16))


@lru_cache(maxsize=64)
def match_equities(rules: Rules, network: Network) -> MatchEquities:
    return MatchEquities(rules, network)
