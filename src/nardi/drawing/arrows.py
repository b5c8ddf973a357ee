"""Arrows that show a play."""

import operator
from collections.abc import Iterable, Iterator, Sequence

from nardi.drawing import geometry
from nardi.drawing.shapes import XY, Polygon
from nardi.drawing.view import View
from nardi.errors import NardiError, quoted
from nardi.game.moves.play import Play
from nardi.game.sides import BAR, OFF

Arrows = Play | Iterable[Sequence[int]]
"""A play, its steps, or (source, target) pairs, in the mover's numbering."""

ARROW_FILL, ARROW_OUTLINE = "#1673c9e0", "#ffffffd0"
_SHAFT, _HEAD_WIDTH, _HEAD_LENGTH = 3.2, 9.5, 17
_BEND, _SEGMENTS = 26, 10
_CLEARANCE = 10  # leaves the count on a high stack readable


def draw_arrows(view: View, arrows: Arrows) -> Iterator[Polygon]:
    heights = list(view.moment.position.mover)
    for source, target in _moves(arrows):
        heights[source] = max(heights[source] - 1, 0)
        start, end = (_centre(view, point, heights[point]) for point in (source, target))
        heights[target] += 1
        if start != end:
            yield Polygon(_outline(complex(*start), complex(*end)), ARROW_FILL, ARROW_OUTLINE)


def _moves(arrows: Arrows) -> list[tuple[int, int]]:
    try:
        steps = arrows.steps if isinstance(arrows, Play) else arrows
        moves = [(operator.index(source), operator.index(target)) for source, target, *_ in steps]
    except (TypeError, ValueError):
        raise NardiError(
            "arrows must be a play, such as moment.parse_play('8/5 6/5'), "
            f"or pairs of points, such as [(8, 5)], not {quoted(arrows)}"
        ) from None
    if not all(OFF <= point <= BAR for move in moves for point in move):
        raise NardiError(f"an arrow joins points from {OFF} (off) to {BAR} (the bar)")
    return moves


def _centre(view: View, point: int, height: int) -> XY:
    near = view.is_mover(near=True)
    if point == BAR:
        return geometry.bar_centre(near)
    if point == OFF:
        return geometry.tray_x(view, near), geometry.from_edge(near, 10 * height + 10)
    seen = point if near else view.moment.rules.opposing_point(point)
    # A lone opposing checker is, or will be, pinned under the mover's.
    rules, position = view.moment.rules, view.moment.position
    is_on_top = (
        rules.pinning and position.opponent[BAR - point] and not position.is_closed(point, rules)
    )
    return geometry.checker_centre(view, seen, height + bool(is_on_top))


def _outline(start: complex, end: complex) -> list[XY]:
    """The corners of a curved arrow. It bends towards the middle to avoid other checkers."""
    middle = (start + end) / 2
    control = middle + (1j if middle.imag < geometry.MIDDLE_Y else -1j) * _BEND
    start += _unit(control - start) * _CLEARANCE
    heading = _unit(end - control)
    neck = end - heading * _HEAD_LENGTH
    left, right = [], []
    for t in (segment / _SEGMENTS for segment in range(_SEGMENTS + 1)):
        centre = (1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * neck
        across = 1j * _SHAFT * _unit((1 - t) * (control - start) + t * heading * abs(end - control))
        left.append(centre + across)
        right.append(centre - across)
    barb = 1j * _HEAD_WIDTH * heading
    corners = [*left, neck + barb, end, neck - barb, *reversed(right)]
    return [(corner.real, corner.imag) for corner in corners]


def _unit(vector: complex) -> complex:
    return vector / (abs(vector) or 1)
