"""The board as SVG. It has no ids, styles or scripts, so a page can hold many boards."""

from html import escape
from numbers import Integral
from typing import Unpack

from nardi.drawing.arrows import Arrows
from nardi.drawing.geometry import HEIGHT, WIDTH
from nardi.drawing.picture import draw_board
from nardi.drawing.shapes import Box, Disc, Label, Polygon, Shape
from nardi.drawing.view import View, ViewOptions
from nardi.errors import NardiError, quoted
from nardi.game.state.moment import Moment

# SVG places text by its baseline. Lowering it by this part of the font size centres a digit.
_HALF_DIGIT = 0.35


def board_svg(
    moment: Moment, arrows: Arrows = (), width: int = 480, **options: Unpack[ViewOptions]
) -> str:
    """Return the board as SVG text, `width` pixels wide.

    `arrows` is a play that is about to be made, or (source, target) pairs of the mover's points.
    `viewer` is the player at the bottom, by default the mover. `numbering` is "own" (the
    viewer's) or "white". `mirrored` puts the viewer's home on the left.
    Raises `NardiError` for an argument of the wrong type or value.
    """
    if not isinstance(width, Integral):
        raise NardiError(f"width must be a whole number of pixels, not {quoted(width)}")
    shapes = "".join(map(_element, draw_board(View.checked(moment, options), arrows)))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" '
        f'width="{width:d}" height="{round(width * HEIGHT / WIDTH)}" role="img" '
        'font-family="Helvetica, Arial, sans-serif" text-anchor="middle">'
        f"<title>{escape(f'{moment.rules.name}: {moment.position}')}</title>{shapes}</svg>"
    )


def _element(shape: Shape) -> str:
    match shape:
        case Box(x, y, width, height, fill, rounding, outline):
            place = f'x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{rounding:g}"'
            return f"<rect {place} {_paint(fill, outline)}/>"
        case Disc(x, y, radius, fill, outline):
            return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" {_paint(fill, outline)}/>'
        case Polygon(corners, fill, outline):
            points = " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in corners)
            return f'<polygon points="{points}" {_paint(fill, outline)}/>'
        case Label(x, y, text, size, fill):
            place = f'x="{x:g}" y="{y + _HALF_DIGIT * size:.1f}" font-size="{size:.3g}"'
            return f"<text {place} {_paint(fill, None)}>{escape(text)}</text>"


def _paint(fill: str, outline: str | None) -> str:
    """Opacity is written apart, as editors and converters do not all read `#rrggbbaa`."""
    attributes = []
    for name, colour in (("fill", fill), ("stroke", outline)):
        if colour:
            attributes.append(f'{name}="{colour[:7]}"')
        if colour and colour[7:]:
            attributes.append(f'{name}-opacity="{int(colour[7:], 16) / 255:.2f}"')
    return " ".join(attributes)
