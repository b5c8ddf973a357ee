"""From a moment's cube and score to the stakes that a search plays for."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from nardi.engine.cube.equity_table import EquityTable
from nardi.engine.cube.match_equity import MatchEquities, match_equities
from nardi.engine.cube.payoffs import Stakes, cube_values
from nardi.engine.evaluation.network import Network
from nardi.game.rules.options import Rules
from nardi.game.state.moment import Moment
from nardi.game.state.stakes import only_single_wins_count


def stakes_at(moment: Moment, network: Network, cubeless: bool = False) -> Stakes:
    """Stakes on which a single game, at the present value of the cube, is worth ±1."""
    rules, cube = moment.rules, moment.cube
    if cubeless:
        return cubeless_stakes(rules)
    in_play = rules.cube != "none" and not moment.crawford
    players = moment.white, 1 - moment.white
    white_may, black_may = (in_play and cube.owner in (None, player) for player in players)
    if not moment.match_length:
        return _money(rules, cube.value, (white_may, black_may), only_single_wins_count(moment))
    white, black = (moment.match_length - moment.score[player] for player in players)
    table = match_equities(moment.match_rules, network, moment.place)
    return _match(table, rules.max_points, white, black, cube.value, (white_may, black_may))


def cubeless_stakes(rules: Rules) -> Stakes:
    return _money(rules, 1, (False, False), jacoby=False)


def forget_match_stakes() -> None:
    """For when the rolled-out match equities have changed."""
    match_equities.cache_clear()
    _match.cache_clear()


@lru_cache(maxsize=64)
def _money(rules: Rules, cube: int, access: tuple[bool, bool], jacoby: bool) -> Stakes:
    results = np.arange(-rules.max_points, rules.max_points + 1)
    payoffs = np.outer(cube_values(rules, cube) / cube, results)
    return Stakes(payoffs, access, jacoby, doubling_money=rules.cube == "geometric")


@lru_cache(maxsize=256)
def _match(
    table: EquityTable, draw: int, white: float, black: float, cube: int, access: tuple[bool, bool]
) -> Stakes:
    """`white` and `black` are the points that each still needs."""
    # The trailer's chances are used, since small numbers keep their precision.
    if white >= black:
        base, payoffs = 0, table.payoffs(white, black, cube)
    else:
        base, payoffs = 1, -table.payoffs(black, white, cube)[:, ::-1]
    win, loss = float(payoffs[0, draw + 1]), float(payoffs[0, draw - 1])
    middle, half = (win + loss) / 2, (win - loss) / 2
    stakes = Stakes((payoffs - middle) / half, access, match_scale=(base + middle, half))
    if stakes.has_cube and isinstance(table, MatchEquities):
        return replace(stakes, cubeful_utility=table.cubeful_utility(stakes))
    return stakes
