"""Comparing the options of decisions: all at 0 plies, and the best ones deeper."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardi.engine.advice import TIE
from nardi.engine.cube.model import PRESENT
from nardi.engine.cube.payoffs import Reals
from nardi.engine.kernels.simd import Floats
from nardi.engine.levels import Stage
from nardi.engine.search.expectimax import Search
from nardi.game.kernels.options import Options
from nardi.game.kernels.state import HOME_POINTS, NAME_DOUBLE, OFF
from nardi.game.rules.options import Rules

Numbers = NDArray[np.intp]

USUAL_MAX_POINTS = 4
CUBELESS_TIE = 1e-4
"""A network's chances in a decided game differ by less than this."""

_SIGNS = np.array([1.0, -1.0])  # by colour


class Prices(NamedTuple):
    """By option. Equities are those of the player who decides; chances are White's."""

    equities: Reals
    cubeless: Reals  # the equity if the cube stayed as it is
    chances: Floats
    plies: NDArray[np.int64]
    games: NDArray[np.int64]  # of a short rollout


def margin_scale(rules: Rules) -> float:
    """Where a game can be worth many points, every difference in equity is larger."""
    return max(rules.max_points / USUAL_MAX_POINTS, 1)


def price(
    search: Search, options: Options, stages: Sequence[Stage], include: Collection[int] = ()
) -> Prices:
    """Price the options of one decision or of many. Those in `include` get the full depth."""
    signs, final = _SIGNS[options.played["colour"]], search.stakes.final
    chances, equities = search.values(options.following, 0)
    depths, games = np.zeros((2, len(signs)), np.int64)
    prices = Prices(signs * equities[PRESENT], signs * (chances @ final), chances, depths, games)
    leaders = np.arange(len(signs))
    for plies, stage in enumerate(stages, 1):
        leaders = _shortlist(leaders, options.decisions, prices, stage, margin_scale(search.rules))
        if not len(leaders):
            break
        chosen = np.array(list(dict.fromkeys([*leaders.tolist(), *include])))
        chances, equities = search.values(options.following.take(chosen), plies)
        deeper = signs[chosen] * equities[PRESENT]
        # Each ply shifts all equities a little, so the dropped options keep their distance.
        owners = options.decisions[leaders]
        firsts = first_of_each(owners)
        shifts = np.zeros(options.decisions[-1] + 1)
        shifts[owners[firsts]] = np.maximum.reduceat(deeper[: len(leaders)], firsts)
        shifts[owners[firsts]] -= prices.equities[leaders[firsts]]
        prices.equities[:] += shifts[options.decisions]
        prices.equities[chosen], prices.cubeless[chosen] = deeper, signs[chosen] * (chances @ final)
        prices.chances[chosen], prices.plies[chosen] = chances, plies
    return prices


def _shortlist(
    among: Numbers, decisions: Numbers, prices: Prices, stage: Stage, scale: float
) -> Numbers:
    """The options that go on to the next ply, each decision's best first."""
    owners = decisions[among]
    behind = _behind(prices.equities[among], owners, TIE / 10)
    order = np.lexsort((-prices.cubeless[among], behind, owners))
    places = np.arange(len(among)) - np.searchsorted(owners, owners)
    close = (behind[order] <= stage.margin * scale) & (places < stage.most)
    if stage.runner_up:
        return among[order[close | (places < 2)]]
    has_rival = np.bincount(owners, close)[owners] > 1
    return among[order[close & has_rival]]


def best_first(options: Options, prices: Prices) -> Numbers:
    """The options in order, decision by decision.

    Equal equities, as when every play leads to a cash, are ranked by their chances. Where the
    game is decided and those are equal too, the natural play or the highest double leads.
    """
    decisions, mine = options.decisions, options.played["mover"]
    home = mine[:, : HOME_POINTS + 1].sum(axis=1)
    behind = _behind(prices.equities, decisions, TIE / 10)
    worse = _behind(np.where(behind == 0, prices.cubeless, -np.inf), decisions, CUBELESS_TIE)
    worse = np.where(behind == 0, worse, -prices.cubeless)
    named = options.following["die"] * (options.played["phase"] == NAME_DOUBLE)
    return np.lexsort((-named, -home, -mine[:, OFF], worse, np.ceil(behind / TIE), decisions))


def best_of_each(options: Options, prices: Prices) -> Numbers:
    """Each decision's best option."""
    rows = np.flatnonzero(_behind(prices.equities, options.decisions, TIE / 10) == 0)
    firsts = first_of_each(options.decisions[rows])
    if len(rows) == len(firsts):  # no ties, so nothing needs sorting
        return rows
    tied = Options._make(column.take(rows, axis=0) for column in options)
    return rows[best_first(tied, Prices._make(column[rows] for column in prices))[firsts]]


def first_of_each(decisions: Numbers) -> Numbers:
    """Where each decision's rows begin."""
    if decisions[0] == decisions[-1]:
        return np.zeros(1, np.intp)
    return np.flatnonzero(np.diff(decisions, prepend=-1))


def _behind(values: Reals, decisions: Numbers, tie: float) -> Reals:
    """How far each value is below the best of its decision; 0 where that is less than `tie`."""
    if decisions[0] == decisions[-1]:
        behind: Reals = values.max() - values
    else:
        firsts = first_of_each(decisions)
        behind = np.maximum.reduceat(values, firsts).repeat(np.diff(firsts, append=len(values)))
        behind -= values
    behind[behind < tie] = 0
    return behind
