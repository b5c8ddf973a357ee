"""Boards as SVG, PNG and plain text."""

from nardi.drawing.png import board_png
from nardi.drawing.svg import board_svg
from nardi.drawing.text import board_text

__all__ = ["board_png", "board_svg", "board_text"]
