"""Cubeful equities from cubeless chances, by Janowski's model, and the cube decision.

An equity lies between two that can be computed: with a dead cube, and with a fully live one
that is always turned at the very point where the opponent could as well pass as take.

Equities are White's, with a row for each cube in reach: the present one, and then for each
further level the cube in White's hands and in Black's.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nardi.engine.bearoff.tables import two_sided_table
from nardi.engine.cube.payoffs import Reals, Stakes
from nardi.engine.kernels import cube
from nardi.engine.kernels.simd import Floats
from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.state import States
from nardi.game.rules.options import Rules

PRESENT = cube.PRESENT
"""The row for the cube as it stands."""
row_of = cube.row_of


class DoublingPoints(NamedTuple):
    """By level of the cube. The points are White's chances of winning, with a live cube."""

    mean_win: Reals
    mean_loss: Reals
    cash_point: Reals
    take_point: Reals


def equities(rules: Rules, stakes: Stakes, states: States, chances: Floats) -> Reals:
    """[cube, state]: the equity if the mover does not double now. A dead cube has one row."""
    if not stakes.has_cube:
        return np.asarray(chances @ stakes.final)[None]
    out = np.empty((cube.ROWS, len(states)))
    chances = np.ascontiguousarray(chances, np.float32)
    cube.undoubled_equities(pack(rules), stakes.terms, states, chances, _new_points(), out)
    return out


def after_decision(rules: Rules, stakes: Stakes, states: States, undoubled: Reals) -> Reals:
    """The equities when the mover doubles wherever that is right, and is rightly answered."""
    if not stakes.has_cube:
        return undoubled
    decided = np.array(undoubled, order="C")
    cube.decide_cubes(pack(rules), stakes.terms, two_sided_table(), states, decided)
    return decided


def can_double(rules: Rules, states: States) -> NDArray[np.bool_]:
    """Whether each mover could double, given the cube."""
    out = np.empty(len(states), np.bool_)
    cube.can_double_each(pack(rules), states, out)
    return out


def doubling_points(stakes: Stakes, chances: ArrayLike) -> DoublingPoints:
    """For one row of White's chances, of which only the shares of gammons matter."""
    points = _new_points()
    cube.doubling_points(stakes.terms.payoffs, np.array(chances, np.float32), points)
    return DoublingPoints(*points)


def _new_points() -> Reals:
    return np.empty((len(DoublingPoints._fields), cube.CUBE_LEVELS_READ))
