"""Sizes and coordinates in a picture of the board. "Near" is the bottom edge, "far" the top."""

from nardi.drawing.shapes import XY
from nardi.drawing.view import MAX_STACK, POINTS_IN_A_ROW, View
from nardi.game.sides import HOME

POINT_WIDTH = 40
RADIUS = 18.5
POINT_LENGTH = 178
FRAME = 26
MARGIN = 10
TRAY_WIDTH = 42
BAR_WIDTH = 42

HALF_WIDTH = HOME * POINT_WIDTH
FIELD_HEIGHT = 430
FIELD_LEFT = TRAY_WIDTH + 2 * MARGIN
WIDTH = 2 * (FIELD_LEFT + HALF_WIDTH) + BAR_WIDTH
HEIGHT = FIELD_HEIGHT + 2 * FRAME
MIDDLE_X, MIDDLE_Y = WIDTH / 2, HEIGHT / 2


def half_left(right: bool) -> float:
    return FIELD_LEFT + right * (HALF_WIDTH + BAR_WIDTH)


def from_edge(near: bool, distance: float) -> float:
    """The y coordinate at this distance from the near or far edge of the playing field."""
    return HEIGHT - FRAME - distance if near else FRAME + distance


def point_x(view: View, point: int) -> float:
    right, column = divmod(view.row(near=point <= POINTS_IN_A_ROW).index(point), HOME)
    return half_left(bool(right)) + (column + 0.5) * POINT_WIDTH


def checker_centre(view: View, point: int, height: int) -> XY:
    distance = RADIUS * (1 + 2 * min(height, MAX_STACK - 1)) + 1
    return point_x(view, point), from_edge(point <= POINTS_IN_A_ROW, distance)


def bar_centre(near: bool) -> XY:
    """A checker on the bar is drawn next to the home board in which it must enter."""
    return MIDDLE_X, from_edge(not near, POINT_LENGTH - RADIUS)


def tray_x(view: View, near: bool) -> float:
    """Each side's tray is beside its home."""
    home_is_right = near or view.moment.rules.direction == "opposite"
    return side_x(right=home_is_right != view.mirrored)


def side_x(right: bool) -> float:
    inset = MARGIN + TRAY_WIDTH / 2
    return WIDTH - inset if right else inset
