"""The chance of winning a match from each score, computed for a game's own results and cube.

A score is worth the average over the opening rolls of the cube model's equity, where each result
pays the score that it leads to. The network supplies the rates of mars, koks and draws.
A score that has been rolled out takes that value instead.
"""

from functools import lru_cache

import numpy as np

from nardi.engine.cube import model
from nardi.engine.cube.equity_table import EquityTable
from nardi.engine.cube.match_rollouts import rolled_out_chances, score_key
from nardi.engine.cube.payoffs import Reals, Stakes, cube_values
from nardi.engine.cube.rotation_equity import RotationEquities
from nardi.engine.evaluation.evaluator import Evaluator
from nardi.engine.evaluation.network import Network
from nardi.game.kernels.rolls import opening_chances
from nardi.game.kernels.state import start_states
from nardi.game.rules.options import Rules
from nardi.parallel import per_worker

_BEFORE_CRAWFORD, _AFTER_CRAWFORD = range(2)
_STEP = 0.05
_REPLAYS = 4  # how many draws in a row are priced, where they score nothing
_LEADS = np.linspace(-1, 1, 41)  # the chance of winning, less that of losing


class MatchEquities(EquityTable):
    """The table of one game, in which either player is taken as likely to start."""

    def __init__(self, rules: Rules, network: Network) -> None:
        super().__init__(rules, layers=2)
        self._rules, self._rolled_out = rules, rolled_out_chances(rules)
        self._corrections: dict[tuple[int, int], float] = {}
        evaluator = per_worker(Evaluator, rules, network)
        (states,), (chances,) = evaluator.replies(start_states(rules.start))
        # Either player may start, so each opening also appears with the colours changed.
        self._openings = np.tile(states, 2)
        self._openings["colour"][states.size :] ^= 1
        self._chances = np.concatenate([chances, chances[:, ::-1]])
        self._weights = np.tile(opening_chances(rules.opening_roll), 2) / 2

    def chance(
        self,
        needs: float,
        other_needs: float,
        after_crawford: bool = False,
        starts: bool | None = None,
    ) -> float:
        return self._chance(int(after_crawford), needs, other_needs)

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

    def _add_row(self, trailer: int) -> None:
        # A draw that scores nothing leads to the same score, whose value must settle.
        passes = _REPLAYS if self._rules.draw_score == "none" else 1
        for leader in np.arange(1, trailer + 1).repeat(passes).tolist():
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
        era = _AFTER_CRAWFORD if min(mine, theirs) <= self._steps else _BEFORE_CRAWFORD
        left = self._needs_after(self._rules, mine, theirs, cube_values(self._rules, cube))
        return self._look_up(era, *left)


@lru_cache(maxsize=64)
def match_equities(rules: Rules, network: Network, place: int = 0) -> EquityTable:
    """The table for a match's rules, from the game at this place in its rotation."""
    if rules.rotation or (rules.winner_starts and rules.cube == "none"):
        return RotationEquities(rules, place)
    return MatchEquities(rules, network)
