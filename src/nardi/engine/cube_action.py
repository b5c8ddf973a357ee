"""Pricing a double: no double, double and take, and the beaver."""

from nardi.engine.advice import Chances, CubeAdvice
from nardi.engine.cube_model import PRESENT, row_of
from nardi.engine.levels import Level
from nardi.engine.search import Search
from nardi.engine.stakes import sign_of
from nardi.game.due import Decision
from nardi.game.moment import Moment

CLOSE = 0.15
"""A decision is close when doubling, or taking, gains or loses less than this."""


def cube_advice(search: Search, moment: Moment, level: Level) -> CubeAdvice:
    advice = _advice_at(search, moment, level.plies)
    gaps = (advice.doubled - advice.no_double, advice.double_take - advice.double_pass)
    if level.close_call and advice.available and min(map(abs, gaps)) < CLOSE:
        return _advice_at(search, moment, level.plies + 1)
    return advice


def may_be_doubled(moment: Moment) -> bool:
    return moment.can_double or moment.due.kind is Decision.TAKE


def allows_beavers(moment: Moment) -> bool:
    return moment.rules.beavers and not moment.match_length


def _advice_at(search: Search, moment: Moment, plies: int) -> CubeAdvice:
    values = search.undoubled(moment.state, plies)
    sign, stakes = sign_of(moment.colour), search.stakes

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
