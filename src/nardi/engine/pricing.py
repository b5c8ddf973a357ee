"""From a moment's cube and score to the stakes that a search plays for."""

import numpy as np

from nardi.engine.match_equity import match_equities
from nardi.engine.network import Network
from nardi.engine.stakes import Reals, Stakes, cube_values
from nardi.game.kernels.state import BLACK, WHITE
from nardi.game.moment import Moment
from nardi.game.rules import Rules
from nardi.game.stakes import only_single_wins_count


def stakes_at(moment: Moment, network: Network, cubeless: bool = False) -> Stakes:
    """Stakes on which a single game, at the present value of the cube, is worth ±1."""
    rules, cube = moment.rules, moment.cube
    if cubeless:
        return Stakes(_money(rules, 1))
    in_play = rules.cube != "none" and not moment.crawford
    white, black = (in_play and cube.owner in (None, moment.white ^ c) for c in (WHITE, BLACK))
    if moment.match_length:
        return _match(moment, network, (white, black))
    return Stakes(
        _money(rules, cube.value),
        (white, black),
        jacoby=only_single_wins_count(moment),
        doubling_money=rules.cube == "geometric",
    )


def _money(rules: Rules, cube: int) -> Reals:
    results = np.arange(-rules.max_points, rules.max_points + 1)
    return np.outer(cube_values(rules, cube) / cube, results)


def _match(moment: Moment, network: Network, access: tuple[bool, bool]) -> Stakes:
    table, draw = match_equities(moment.rules, network), moment.rules.max_points
    white, black = (moment.match_length - moment.score[moment.white ^ c] for c in (WHITE, BLACK))
    # The trailer's chances are used, since small numbers keep their precision.
    if white >= black:
        base, payoffs = 0, table.payoffs(white, black, moment.cube.value)
    else:
        base, payoffs = 1, -table.payoffs(black, white, moment.cube.value)[:, ::-1]
    win, loss = float(payoffs[0, draw + 1]), float(payoffs[0, draw - 1])
    middle, half = (win + loss) / 2, (win - loss) / 2
    return Stakes((payoffs - middle) / half, access, match_scale=(base + middle, half))
