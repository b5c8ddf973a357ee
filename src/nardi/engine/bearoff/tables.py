"""The bear-off tables: built on first use, kept on disk, and shared between processes."""

import io
import threading
from collections.abc import Callable
from functools import cache

import numpy as np

from nardi import cache_files
from nardi.engine.array_files import map_array
from nardi.engine.bearoff import building
from nardi.engine.kernels.bearoff import (
    Floats,
    Tables,
    bearoff_chances,
    is_bearoff,
)
from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.state import States
from nardi.game.rules.options import Rules
from nardi.paths import cache_dir

FORMAT = 3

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
        building.free_working_memory()
    return tables


def two_sided_table() -> Floats:
    with _loading:
        return _table(building.two_sided)


def table_chances(rules: Rules, states: States) -> Floats | None:
    """The mover's chances in the first of these states, if the tables hold them."""
    if not is_bearoff(pack(rules), states[0]):
        return None
    chances = np.zeros(2 * rules.max_points + 1, np.float32)
    bearoff_chances(load_tables(rules), pack(rules), states[0], chances)
    return chances


def _no_margins() -> Floats:
    return np.zeros((1, 1, 1), np.float32)


@cache
def _table(build: Callable[[], Floats]) -> Floats:
    path = cache_dir() / f"bearoff-{FORMAT}-{build.__name__.strip('_')}.npy"
    if cache_files.load(path):
        return map_array(path)
    table = build()
    table.flags.writeable = False  # as a mapped file is, so that kernels compile only once
    content = io.BytesIO()
    np.save(content, table)
    cache_files.store(path, content.getvalue())
    return table
