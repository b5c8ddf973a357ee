"""Read NumPy's files from any thread.

NumPy reads an array's header with Python's parser. In some releases (3.11.7 is one), two
threads in that parser at once can raise `SystemError`, so threads take turns here.
"""

import threading
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

_parsing = threading.Lock()


def read_member(archive: Any, name: str) -> NDArray[Any]:
    """One array of an open `.npz` archive."""
    with _parsing:
        return np.asarray(archive[name])


def map_array(path: Path) -> NDArray[Any]:
    """A `.npy` file, mapped read-only."""
    with _parsing:
        return np.asarray(np.load(path, mmap_mode="r"))
