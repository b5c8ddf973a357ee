"""The board as a list of shapes, from which both SVG and PNG are made."""

from collections.abc import Iterator
from typing import NamedTuple

from nardi.drawing import geometry as g
from nardi.drawing.arrows import Arrows, draw_arrows
from nardi.drawing.shapes import XY, Box, Disc, Label, Polygon, Shape
from nardi.drawing.view import MAX_STACK, View
from nardi.game.sides import BAR, OFF, pip_count


class CheckerColours(NamedTuple):
    rim: str
    face: str
    groove: str
    ink: str


WOOD, DARK_WOOD, TRAY = "#734a2d", "#3a2415", "#9c7750"
FIELD, TEXT_COLOUR = "#e2c596", "#f8ecd2"
POINT_COLOURS = ("#9a4630", "#bd9560")
SHADOW = "#00000040"
PIN_COLOUR = "#d81e1e"
CHECKER_COLOURS = (
    CheckerColours(rim="#8d7d62", face="#fbf5e6", groove="#d8cbb0", ink="#2a211b"),
    CheckerColours(rim="#0d0a08", face="#2e2622", groove="#5c4f47", ink="#fbf5e6"),
)

_DIE_SIZE, _CUBE_SIZE, _CHECKER_THICKNESS = 34, 36, 10
_DIE_DOTS = {
    1: [(0, 0)],
    2: [(-1, 1), (1, -1)],
    3: [(-1, 1), (0, 0), (1, -1)],
    4: [(-1, -1), (-1, 1), (1, -1), (1, 1)],
    5: [(-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)],
    6: [(-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)],
}


def draw_board(view: View, arrows: Arrows) -> Iterator[Shape]:
    yield Box(0, 0, g.WIDTH, g.HEIGHT, WOOD, rounding=10)
    for right in (False, True):
        yield Box(g.half_left(right), g.FRAME, g.HALF_WIDTH, g.FIELD_HEIGHT, FIELD, 0, DARK_WOOD)
    for near in (False, True):
        for point in view.row(near):
            yield from _point(view, point, near)
    for near in (False, True):
        for point in view.row(near):
            yield from _stack(view, point)
        yield from _bar(view, near)
        yield from _tray(view, near)
        yield from _score(view, near)
    yield from _dice(view)
    yield from _cube(view)
    yield from draw_arrows(view, arrows)


def _point(view: View, point: int, near: bool) -> Iterator[Shape]:
    x, base, half = g.point_x(view, point), g.from_edge(near, 0), g.POINT_WIDTH / 2 - 1
    tip = x, g.from_edge(near, g.POINT_LENGTH)
    yield Polygon([(x - half, base), (x + half, base), tip], POINT_COLOURS[point % 2])
    yield Label(x, g.from_edge(near, -g.FRAME / 2), str(view.label(point)), 14, TEXT_COLOUR)


def _stack(view: View, point: int) -> Iterator[Shape]:
    colour, count = view.stack(point)
    pinned = view.pinned(point)
    if pinned is not None:
        yield from _pinned_checker(g.checker_centre(view, point, 0), pinned)
    base = int(pinned is not None)
    for height in range(base, min(base + count, MAX_STACK)):
        shows_count = base + count > MAX_STACK and height == MAX_STACK - 1
        yield from _checker(g.checker_centre(view, point, height), colour, count * shows_count)


def _pinned_checker(centre: XY, colour: int) -> Iterator[Shape]:
    """A checker in a red ring, with a padlock for those who cannot tell the red."""
    (x, y), colours = centre, CHECKER_COLOURS[colour]
    yield Disc(x, y, g.RADIUS + 1, PIN_COLOUR)
    yield Disc(x, y, g.RADIUS - 2.5, colours.face)
    yield Box(x - 5.5, y - 10, 11, 15, colours.ink, rounding=5.5)
    yield Box(x - 3, y - 7.5, 6, 10, colours.face, rounding=3)
    yield Box(x - 8, y - 2, 16, 11, colours.ink, rounding=2)


def _checker(centre: XY, colour: int, count: int) -> Iterator[Shape]:
    (x, y), colours = centre, CHECKER_COLOURS[colour]
    yield Disc(x + 1, y + 1.5, g.RADIUS, SHADOW)
    yield Disc(x, y, g.RADIUS - 0.5, colours.face, colours.rim)
    yield Disc(x, y, g.RADIUS - 5.5, colours.face, colours.groove)
    if count:
        yield Label(x, y, str(count), 16, colours.ink)


def _bar(view: View, near: bool) -> Iterator[Shape]:
    side = view.side(near)
    if count := side[BAR]:
        yield from _checker(g.bar_centre(near), view.colour(near), count * (count > 1))
    yield Label(g.MIDDLE_X, g.from_edge(near, 12), str(pip_count(side)), 13, TEXT_COLOUR)


def _tray(view: View, near: bool) -> Iterator[Shape]:
    x, colours, count = (
        g.tray_x(view, near),
        CHECKER_COLOURS[view.colour(near)],
        view.side(near)[OFF],
    )
    depth = view.moment.rules.checkers * _CHECKER_THICKNESS + 4
    top = min(g.from_edge(near, 0), g.from_edge(near, depth))
    yield Box(x - g.TRAY_WIDTH / 2, top, g.TRAY_WIDTH, depth, TRAY, 3, DARK_WOOD)
    for height in range(count):
        y = g.from_edge(near, 2 + (height + 0.5) * _CHECKER_THICKNESS) - _CHECKER_THICKNESS / 2
        yield Box(
            x - g.RADIUS,
            y + 1,
            2 * g.RADIUS,
            _CHECKER_THICKNESS - 2,
            colours.face,
            2,
            colours.groove,
        )
    if count:
        yield Label(x, g.from_edge(near, -g.FRAME / 2), f"{count} off", 13, TEXT_COLOUR)


def _score(view: View, near: bool) -> Iterator[Shape]:
    moment = view.moment
    if moment.match_length:
        text = f"{moment.score[view.player(near)]:g}/{moment.match_length}"
        yield Label(g.MIDDLE_X, g.from_edge(near, -g.FRAME / 2), text, 13, TEXT_COLOUR)


def _dice(view: View) -> Iterator[Shape]:
    """The dice lie in the half of the board on the mover's right, as at a real board."""
    dice, colours = view.dice(), CHECKER_COLOURS[view.moment.colour]
    centre = g.half_left(right=view.is_mover(near=True)) + g.HALF_WIDTH / 2
    for index, die in enumerate(dice):
        x = centre + (index - (len(dice) - 1) / 2) * (_DIE_SIZE + 10)
        left, top = x - _DIE_SIZE / 2, g.MIDDLE_Y - _DIE_SIZE / 2
        yield Box(left + 1, top + 2, _DIE_SIZE, _DIE_SIZE, SHADOW, rounding=7)
        yield Box(left, top, _DIE_SIZE, _DIE_SIZE, colours.face, 7, colours.rim)
        for across, down in _DIE_DOTS[die]:
            yield Disc(x + 9 * across, g.MIDDLE_Y + 9 * down, 3.1, colours.ink)


def _cube(view: View) -> Iterator[Shape]:
    moment, cube = view.moment, view.moment.cube
    if moment.rules.cube == "none":
        return
    x, y = g.side_x(right=view.mirrored), g.MIDDLE_Y
    if moment.crawford:
        yield Label(x, y, "Crawford", 12, TEXT_COLOUR)
        return
    if moment.doubled:
        cube = cube.raised(moment.rules, None)
        x = g.half_left(right=not view.is_mover(near=True)) + g.HALF_WIDTH / 2
    elif cube.owner is not None:
        y += 40 if cube.owner == view.player(near=True) else -40
    colours, text = CHECKER_COLOURS[0], str(cube.value)
    yield Box(
        x - _CUBE_SIZE / 2, y - _CUBE_SIZE / 2, _CUBE_SIZE, _CUBE_SIZE, colours.face, 5, colours.rim
    )
    yield Label(x, y, text, min(21, 54 / len(text)), colours.ink)
