"""Judging many decisions in one search, which costs far less than one call for each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nardi.engine.cube.model import PRESENT
from nardi.engine.cube.payoffs import Reals
from nardi.engine.kernels.simd import Floats
from nardi.engine.levels import Stage
from nardi.engine.search import ranking
from nardi.engine.search.expectimax import Search
from nardi.game.kernels.options import Options
from nardi.game.kernels.state import WHITE, States
from nardi.game.moves.options import new_options, options_in_parts
from nardi.parallel import stop_if_abandoned


@dataclass(frozen=True, eq=False)
class Evaluations:
    """What many moments are worth, each to its mover. Row n is about moment n.

    `chances` has the chance of each result, from the worst loss to the best win.
    """

    equities: Reals
    chances: Floats

    def __len__(self) -> int:
        return len(self.equities)


def best_options(
    search: Search, states: States, stages: Sequence[Stage], floors: NDArray[np.int64] | None = None
) -> tuple[Options, Evaluations]:
    """The best option in each state where a play or a named double is due, and its worth."""
    # Starting with no rows gives the right shapes where there are no states.
    chosen: list[Sequence[NDArray[Any]]] = [new_options(0)]
    equities: list[Reals] = [np.zeros(0)]
    chances: list[Floats] = [np.zeros((0, 2 * search.stakes.draw + 1), np.float32)]
    for options in options_in_parts(search.rules, states, floors):
        stop_if_abandoned()
        prices = ranking.price(search, options, stages)
        best = ranking.best_of_each(options, prices)
        chosen.append([column.take(best, axis=0) for column in options])
        equities.append(prices.equities[best])
        chances.append(prices.chances[best])
    worth = Evaluations(np.concatenate(equities), _movers(np.concatenate(chances), states))
    return Options(*map(np.concatenate, zip(*chosen, strict=True))), worth


def values_before_rolling(search: Search, states: States, plies: int) -> Evaluations:
    chances, equities = search.values(states, plies)
    signs = np.where(states["colour"] == WHITE, 1, -1)
    return Evaluations(signs * equities[PRESENT], _movers(chances, states))


def _movers(whites: Floats, states: States) -> Floats:
    return np.where((states["colour"] == WHITE)[:, None], whites, whites[:, ::-1])
