"""The bear-off tables: built on first use, kept on disk, and shared between processes."""

import contextlib
import os
import threading
from collections.abc import Callable
from functools import cache

import numpy as np

from nardi.engine import bearoff_building as building
from nardi.engine.kernels.bearoff import Floats, Tables
from nardi.game.rules import Rules
from nardi.paths import cache_dir

FORMAT = 1

_loading = threading.Lock()


def load_tables(rules: Rules | None = None) -> Tables:
    """The tables for a game. Only one that is scored by the margin gets that large table."""
    with_margins = rules is not None and rules.scoring == "margin"
    with _loading:
        tables = Tables(
            _table(building.unfinished),
            _table(building.none_off),
            _table(building.checkers_left if with_margins else _no_margins),
            _table(building.two_sided),
        )
        building.forget()
    return tables


def _no_margins() -> Floats:
    return np.zeros((1, 1, 1), np.float32)


@cache
def _table(build: Callable[[], Floats]) -> Floats:
    path = cache_dir() / f"bearoff-{FORMAT}-{build.__name__.strip('_')}.npy"
    with contextlib.suppress(OSError, ValueError, EOFError):  # missing or damaged
        return np.asarray(np.load(path, mmap_mode="r"))
    table = build()
    table.flags.writeable = False  # as a mapped file is, so that kernels compile only once
    unfinished = path.with_suffix(f".{os.getpid()}.npy")
    try:
        np.save(unfinished, table)
        unfinished.replace(path)
    except OSError:  # a full disk costs only the time to build it again
        unfinished.unlink(missing_ok=True)
    return table
