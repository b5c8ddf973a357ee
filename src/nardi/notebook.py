"""How a `Moment` is drawn in a notebook.

Drawing is a layer above the game, so the game cannot import it. The package's `__init__`, which
stands above both, sets `draw_board`.
"""

from collections.abc import Callable
from typing import Any

draw_board: Callable[[Any], str]
