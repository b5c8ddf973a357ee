"""Backgammon, long nardi and their variants.

`__init__.pyi` lists the public API. Each name is imported on first use, so `import nardi` is fast.
"""

import lazy_loader

from nardi import notebook

_load, __dir__, _names = lazy_loader.attach_stub(__name__, __file__)
# `make_env` is public too. It needs PettingZoo, so `from nardi import *` leaves it out.
__all__ = [name for name in _names if name != "make_env"]

notebook.draw_board = lambda moment: _load("board_svg")(moment)


def __getattr__(name: str) -> object:
    if name == "__version__":
        from importlib.metadata import version

        return version("nardi")
    return _load(name)
