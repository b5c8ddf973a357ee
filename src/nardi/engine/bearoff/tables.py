"""The bear-off tables: built on first use, kept on disk, and shared between processes."""

import io
import threading
from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import NDArray

from nardi import cache_files
from nardi.engine.array_files import map_array
from nardi.engine.bearoff import building
from nardi.engine.kernels.bearoff import (
    CENTRED,
    OWNED,
    UNOWNED,
    WIN,
    Floats,
    Tables,
    bearoff_chances,
)
from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.state import HOME_POINTS, OFF, ROLL, States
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


def table_chances(rules: Rules, states: States) -> Floats | None:
    """The mover's chances in the first of these states, if the tables hold them."""
    chances = np.zeros(2 * rules.max_points + 1, np.float32)
    state = states[0]
    known = state.phase == ROLL and bearoff_chances(load_tables(rules), pack(rules), state, chances)
    return chances if known else None


def exact_cube_equities(rules: Rules, states: States) -> tuple[NDArray[np.intp], Floats]:
    """Which states the two-sided table holds, and the mover's money equities in those.

    The equities are by whether the mover may double, and then whether the opponent may.
    """
    nothing = np.zeros(0, np.intp), np.zeros((0, 2, 2), np.float32)
    least_off = max(rules.checkers - building.TWO_SIDED_CHECKERS, 1)
    fewer_off = np.minimum(states["mover"][:, OFF], states["opponent"][:, OFF])
    known = np.flatnonzero((fewer_off >= least_off) & (states["phase"] == ROLL))
    if not len(known) or rules.last_roll or rules.scoring == "margin":
        return nothing
    sides = np.stack([states[side][known, : HOME_POINTS + 1] for side in ("mover", "opponent")])
    at_home = (sides.sum(axis=2) == rules.checkers).all(axis=0)
    known, homes = known[at_home], building.home_numbers(sides[:, at_home, 1:])
    if not len(known) or table_chances(rules, states.take(known[:1])) is None:
        return nothing
    found = _table(building.two_sided)[homes[0], homes[1]]
    found[:, WIN] = 2 * found[:, WIN] - 1
    return known, found[:, [[WIN, UNOWNED], [OWNED, CENTRED]]]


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
