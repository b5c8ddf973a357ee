"""The few shapes that a picture is made of. Colours are `#rrggbb` or `#rrggbbaa`."""

from typing import NamedTuple

XY = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    fill: str
    rounding: float = 0
    outline: str | None = None


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    fill: str
    outline: str | None = None


class Polygon(NamedTuple):
    corners: list[XY]
    fill: str
    outline: str | None = None


class Label(NamedTuple):
    """Text, centred on (x, y)."""

    x: float
    y: float
    text: str
    size: float
    fill: str


Shape = Box | Disc | Polygon | Label
