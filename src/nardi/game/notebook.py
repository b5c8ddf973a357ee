"""The hook by which moments, games and matches draw themselves in a notebook."""

from importlib import import_module


def draw_in_notebook(moment: object) -> str:
    """The board as SVG. Drawing is a layer above the game, so it is found by name when needed."""
    svg: str = import_module("nardi.drawing").board_svg(moment)
    return svg
