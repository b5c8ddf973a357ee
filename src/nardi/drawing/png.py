"""The board as PNG, for places that do not show SVG."""

import io
from functools import lru_cache
from numbers import Integral
from typing import Unpack

from PIL import Image, ImageDraw, ImageFont

from nardi.drawing.arrows import Arrows
from nardi.drawing.geometry import HEIGHT, WIDTH
from nardi.drawing.picture import WOOD, draw_board
from nardi.drawing.shapes import Box, Disc, Label, Polygon, Shape
from nardi.drawing.view import View, ViewOptions
from nardi.errors import NardiError
from nardi.game.state.moment import Moment

PNG_WIDTHS = range(100, 2401)
# Pillow does not smooth edges, so the picture is drawn larger and then reduced.
_OVERSAMPLING = 2


def board_png(
    moment: Moment, arrows: Arrows = (), width: int = 960, **options: Unpack[ViewOptions]
) -> bytes:
    """Return the picture of `board_svg` as the bytes of a PNG file, 100 to 2,400 pixels wide.

    Raises `NardiError` for an argument of the wrong type or value.
    """
    if not isinstance(width, Integral) or width not in PNG_WIDTHS:
        raise NardiError(f"a picture is from {PNG_WIDTHS[0]} to {PNG_WIDTHS[-1]} pixels wide")
    size = width * _OVERSAMPLING, round(width * HEIGHT / WIDTH) * _OVERSAMPLING
    image = Image.new("RGB", size, WOOD)
    canvas = ImageDraw.Draw(image, "RGBA")
    for shape in draw_board(View.checked(moment, options), arrows):
        _paint(canvas, shape, scale=size[0] / WIDTH)
    file = io.BytesIO()
    image.reduce(_OVERSAMPLING).save(file, "PNG")
    return file.getvalue()


def _paint(canvas: ImageDraw.ImageDraw, shape: Shape, scale: float) -> None:
    line = max(round(scale), 1)
    match shape:
        case Box(x, y, width, height, fill, rounding, outline):
            bounds = [round(scale * edge) for edge in (x, y, x + width, y + height)]
            canvas.rounded_rectangle(bounds, round(scale * rounding), fill, outline, line)
        case Disc(x, y, radius, fill, outline):
            edges = x - radius, y - radius, x + radius, y + radius
            canvas.ellipse([scale * edge for edge in edges], fill, outline, line)
        case Polygon(corners, fill, outline):
            scaled = [(scale * x, scale * y) for x, y in corners]
            canvas.polygon(scaled, fill)
            if outline:
                canvas.line([*scaled, scaled[0]], outline, line)
        case Label(x, y, text, size, fill):
            canvas.text((scale * x, scale * y), text, fill, _font(round(scale * size)), "mm")


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)
