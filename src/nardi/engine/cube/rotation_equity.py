"""Match equities where games are played in turn, or where the winner starts the next.

There is no cube, so a score is worth the average of the scores that follow, by the rates of the
results of the game that is due.
"""

import numpy as np

from nardi.engine.cube.equity_table import EquityTable
from nardi.engine.cube.outcome_rates import outcome_rates
from nardi.engine.cube.payoffs import Reals, cube_values
from nardi.game.rules.options import Rules

# Who starts a game. Each game of the rotation has a layer for each.
OPPONENT, THROW, PLAYER = range(3)
_STARTERS = 3


class RotationEquities(EquityTable):
    """The table of a match, whose game in hand is the one at `place` in its rotation."""

    def __init__(self, rules: Rules, place: int = 0) -> None:
        self._games = rules.games[place:] + rules.games[:place]
        super().__init__(rules, _STARTERS * len(self._games))
        self._winner_starts = rules.winner_starts
        self._rates = [
            np.array([rates[::-1], (rates + rates[::-1]) / 2, rates])
            for rates in map(outcome_rates, self._games)
        ]
        # A draw that scores nothing leads to another layer of the same score, so a score's
        # layers are the solution of a linear system.
        draws = np.zeros((len(self._games), _STARTERS, len(self._table)))
        for index, game in enumerate(self._games):
            if game.draw_score == "none":
                draws[index, :, self._next(index, THROW)] = self._rates[index][:, game.max_points]
        layers = len(self._table)
        self._with_replays = np.linalg.inv(np.eye(layers) - draws.reshape(layers, layers))
        self._other_view = np.arange(layers).reshape(-1, _STARTERS)[:, ::-1].ravel()

    def chance(
        self,
        needs: float,
        other_needs: float,
        after_crawford: bool = False,
        starts: bool | None = None,
    ) -> float:
        starter = THROW if starts is None else PLAYER if starts else OPPONENT
        return self._chance(starter, needs, other_needs)

    def _payoffs(self, mine: int, theirs: int, cube: int) -> Reals:
        return self._after(0, mine, theirs, cube_values(self._games[0], cube))

    def _add_row(self, trailer: int) -> None:
        for leader in range(1, trailer + 1):
            # This score's own entries are still zero, so draws that score nothing add nothing.
            decided = [
                rates @ self._after(index, trailer, leader, np.ones(1))[0]
                for index, rates in enumerate(self._rates)
            ]
            values = self._with_replays @ np.concatenate(decided)
            self._table[self._other_view, leader, trailer] = 1 - values
            self._table[:, trailer, leader] = values

    def _after(self, index: int, mine: int, theirs: int, cubes: Reals) -> Reals:
        """[cube, result]: the chance after each result of one of the games."""
        game = self._games[index]
        left, other_left = self._needs_after(game, mine, theirs, cubes)
        draw, chances = game.max_points, np.empty(left.shape)
        results = {
            OPPONENT: slice(draw),
            THROW: slice(draw, draw + 1),
            PLAYER: slice(draw + 1, None),
        }
        for winner, these in results.items():
            layer = self._next(index, winner if self._winner_starts else THROW)
            chances[:, these] = self._look_up(layer, left[:, these], other_left[:, these])
        return chances

    def _next(self, index: int, starter: int) -> int:
        return (index + 1) % len(self._games) * _STARTERS + starter

    def _slope(self, layer: int) -> float:
        """One for all layers, or far beyond the edge a start would count for more than a point."""
        return super()._slope(THROW)
