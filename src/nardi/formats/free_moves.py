"""Checkers moved without regard to the dice, as in an illegal play that stood."""

from nardi.errors import PositionError
from nardi.game.moment import Moment
from nardi.game.notation import Hop
from nardi.game.position import Position
from nardi.game.sides import BAR, OFF, POINTS


def position_after(moment: Moment, hops: list[Hop]) -> Position | None:
    """The board after these hops, or None if they could not even be made by hand."""
    mover, opponent = list(moment.position.mover), list(moment.position.opponent)
    for source, target, _ in hops:
        mover[source] -= 1
        mover[target] += 1
        if target in POINTS and opponent[landing := moment.rules.opposing_point(target)] == 1:
            opponent[landing] = 0
            opponent[BAR] += 1
    after = Position(tuple(mover), tuple(opponent))
    try:
        after.check(moment.rules)
    except PositionError:
        return None
    return after


def hops_to(moment: Moment, after: Position) -> list[Hop]:
    """Hops that lead to a position, with a stop wherever a checker was hit on the way."""
    before, across = moment.position, moment.rules.opposing_point
    hits = {p for p in POINTS if before.opponent[across(p)] > after.opponent[across(p)]}
    sources, targets = [], []
    for point in range(BAR, OFF - 1, -1):
        change = after.mover[point] - before.mover[point]
        passing = int(point in hits and change <= 0)
        sources += [point] * (max(-change, 0) + passing)
        targets += [point] * (max(change, 0) + passing)
    return [Hop(s, t, t in hits) for s, t in zip(sources, targets, strict=True)]
