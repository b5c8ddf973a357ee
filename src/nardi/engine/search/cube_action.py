"""Pricing a double: no double, double and take, and the beaver."""

from dataclasses import replace

import numpy as np

from nardi.engine.advice import Chances, CubeAdvice
from nardi.engine.cube.model import PRESENT, equities, row_of
from nardi.engine.cube.payoffs import Reals, Stakes, sign_of
from nardi.engine.levels import Level
from nardi.engine.search.expectimax import Search, Values
from nardi.engine.search.sampled_correction import corrected_chances
from nardi.engine.search.trials import Line
from nardi.game.state.moment import Moment
from nardi.game.turn.due import Decision

CLOSE = 0.15
"""A decision is close when doubling, or taking, gains or loses less than this."""


def cube_advice(search: Search, moment: Moment, level: Level) -> CubeAdvice:
    values = search.undoubled(moment.state, level.plies)
    advice = _advice(search.stakes, moment, values, level.plies)
    if not (level.careful_cube and advice.available and advice.closest_gap < CLOSE):
        return advice
    deeper = search.undoubled(moment.state, level.plies + 1)
    if moment.position.has_contact(moment.rules):
        return _corrected_advice(search, moment, values, deeper, level.plies + 1)
    return _advice(search.stakes, moment, deeper, level.plies + 1)


def cube_lines(search: Search, moment: Moment) -> list[Line]:
    """What a rollout plays: no double, and where a cube is in play, the take and any beaver."""
    searches = [search]
    if search.stakes.has_cube:
        searches.append(search.doubled(moment.colour))
        if allows_beavers(moment):
            searches.append(searches[-1].doubled(moment.colour))
    return [Line(each, moment.state.tobytes(), cube_decided=True) for each in searches]


def may_be_doubled(moment: Moment) -> bool:
    return moment.can_double or moment.due.kind is Decision.TAKE


def allows_beavers(moment: Moment) -> bool:
    return moment.rules.beavers and not moment.match_length


def _corrected_advice(
    search: Search, moment: Moment, values: Values, deeper: Values, plies: int
) -> CubeAdvice:
    """The mean of two depths, each corrected by what the network misjudged in sampled games."""
    chances = corrected_chances(search, moment.state, deeper.chances, plies)
    modelled = equities(moment.rules, search.stakes, moment.state, chances)
    # A network favours one side at odd depths and the other at even ones.
    moved = [_moved_to(modelled, each, search, moment) for each in (values, deeper)]
    advice = _advice(search.stakes, moment, Values(chances, np.mean(moved, axis=0)), plies)
    # Near a cash the searched equity is flat, so moving it as far as the model's would overshoot.
    playing_on = (each[PRESENT, 0] for each in (modelled, values.equities, deeper.equities))
    most = max(advice.double_pass, *(sign_of(moment.colour) * float(each) for each in playing_on))
    return replace(advice, no_double=min(advice.no_double, most))


def _moved_to(modelled: Reals, values: Values, search: Search, moment: Moment) -> Reals:
    """A search's equities, changed by as much as better chances changed the cube model's."""
    before = equities(moment.rules, search.stakes, moment.state, values.chances)
    return values.equities + modelled - before


def _advice(stakes: Stakes, moment: Moment, values: Values, plies: int) -> CubeAdvice:
    sign = sign_of(moment.colour)

    def taken(turns: int) -> float:
        if stakes.has_cube:
            return sign * float(values.equities[row_of(turns, 1 - moment.colour), 0])
        return sign * float(values.chances[0] @ stakes.payoffs[turns])

    return CubeAdvice(
        no_double=sign * float(values.equities[PRESENT, 0]),
        double_take=taken(1),
        double_beaver=taken(2) if allows_beavers(moment) else None,
        chances=Chances.of(values.chances[0], moment.colour),
        plies=plies,
        available=stakes.has_cube and may_be_doubled(moment),
    )
