"""Moments that need no search: before the opening throw, after the end, and resignations."""

import numpy as np

from nardi.engine.advice import Chances
from nardi.engine.bearoff.tables import table_chances
from nardi.engine.cube.match_equity import match_equities
from nardi.engine.cube.payoffs import Stakes, sign_of
from nardi.engine.search.expectimax import Search
from nardi.game.kernels.rolls import opening_chances
from nardi.game.state.actions import Resign
from nardi.game.state.moment import Moment
from nardi.game.turn.due import Decision

RESIGNATION_MARGIN = 0.002
"""A network never quite rules out a gammon, so an offer this close to its equity is accepted."""


def opening_evaluation(search: Search, moment: Moment) -> tuple[float, Chances]:
    """Before it is known who starts, only the score tells the players apart."""
    starters = opening_chances(moment.rules.opening_roll) @ search.rolled(moment.state)[1].chances
    chances = Chances.of((starters + starters[::-1]) / 2, moment.colour)
    if search.stakes.match_scale is None:
        return 0.0, chances
    white, black = (moment.match_length - moment.score[moment.white ^ c] for c in range(2))
    table = match_equities(moment.match_rules, search.network, moment.place)
    middle, half = search.stakes.match_scale
    whites = table.chance(white, black, after_crawford=not moment.crawford)
    return sign_of(moment.colour) * (whites - middle) / half, chances


def final_evaluation(search: Search, moment: Moment) -> tuple[float, Chances]:
    assert moment.result
    most = moment.rules.max_points
    points = round(moment.result.net(moment.white) / moment.cube.value)
    result = most + min(max(points, -most), most)
    equity = sign_of(moment.colour) * float(search.stakes.payoffs[0, result])
    return equity, Chances.of(np.eye(2 * most + 1)[result], moment.colour)


def accepts(moment: Moment, stakes: Stakes, playing_on: float) -> bool:
    """Whether the resignation on offer gives as much as playing on, which is the mover's equity."""
    assert moment.resignation
    winner = 1 - moment.resignation.player
    sign = sign_of(moment.white ^ winner)
    offered = sign * stakes.payoffs[0, stakes.draw + sign * moment.resignation.points]
    return bool(
        offered + RESIGNATION_MARGIN >= (playing_on if winner == moment.player else -playing_on)
    )


def certain_loss(moment: Moment) -> Resign | None:
    """The mover's resignation, if the bear-off tables leave only one result."""
    chances = table_chances(moment.rules, moment.state)
    if moment.due.kind is not Decision.ROLL or chances is None:
        return None
    possible = np.flatnonzero(chances > 1e-7).tolist()
    if len(possible) > 1 or possible[0] >= moment.rules.max_points:
        return None
    lost = moment.rules.max_points - possible[0]
    offers = [offer for offer in moment.resignations(moment.player) if offer.points <= lost]
    return offers[-1] if offers else None
