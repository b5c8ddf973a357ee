"""What can happen in a reply, judged from the boards before and after it."""

from collections.abc import Callable, Iterable

from nardi.analysis.tutor.board import OPPOSING_BAR_POINT
from nardi.game.position import Position
from nardi.game.rules.options import Rules
from nardi.game.sides import BAR, POINTS

Event = Callable[[Position, Position], bool]


def hits(before: Position, after: Position) -> bool:
    return after.mover[BAR] > before.mover[BAR]


def points_on_a_blot(before: Position, after: Position) -> bool:
    return any(before.mover[point] and after.opponent[BAR - point] > 1 for point in POINTS)


def hits_or_makes_a_point(before: Position, after: Position) -> bool:
    return hits(before, after) or _makes_one_of(POINTS, before, after)


def anchors_or_escapes(before: Position, after: Position) -> bool:
    escapes = sum(after.opponent[OPPOSING_BAR_POINT:]) < sum(before.opponent[OPPOSING_BAR_POINT:])
    return escapes or _makes_one_of(range(OPPOSING_BAR_POINT, BAR), before, after)


def takes(point: int, rules: Rules) -> Event:
    return lambda _, after: after.is_closed(point, rules)


def pins_on(points: Iterable[int]) -> Event:
    wanted = frozenset(points)
    return lambda before, after: bool(wanted & (after.pinned[0] - before.pinned[0]))


def releases_a_pin(before: Position, after: Position) -> bool:
    return bool(before.pinned[0] - after.pinned[0])


def _makes_one_of(points: range, before: Position, after: Position) -> bool:
    return any(after.opponent[point] > 1 >= before.opponent[point] for point in points)
