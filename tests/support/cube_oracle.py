"""The cube model in plain NumPy, as the oracle of its kernels."""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from nardi.engine.bearoff import building
from nardi.engine.bearoff.tables import load_tables, table_chances
from nardi.engine.cube.payoffs import Reals, Stakes
from nardi.engine.kernels.bearoff import CENTRED, OWNED, UNOWNED, WIN
from nardi.engine.kernels.simd import Floats
from nardi.game.kernels.state import BLACK, BOARD_SIZE, HOME_POINTS, OFF, ROLL, WHITE, States
from nardi.game.rules.options import Rules

CUBE_LEVELS_READ = 8
TURNS_SEARCHED = 3
PRESENT = 0
_LEVEL = np.array([0, *np.repeat(np.arange(1, TURNS_SEARCHED + 1), 2)])

# How live the cube is. A short race swings so far on one roll that few doubles are well timed.
EFFICIENCY_AT_PIPS = ((0, 100), (0.55, 0.68))

_TINY = 1e-12
_PREFERENCES = [(np.maximum, np.minimum), (np.minimum, np.maximum)]  # by colour
_POINTS = np.arange(BOARD_SIZE, dtype=np.int16)


def row_of(level: int, owner: int) -> int:
    """The row for a cube that has been turned `level` more times, and is with this colour."""
    return 2 * level - 1 + owner


def equities(rules: Rules, stakes: Stakes, states: States, chances: Floats) -> Reals:
    """[cube, state]: the equity if the mover does not double now. A dead cube has one row."""
    if not stakes.has_cube:
        return np.asarray(chances @ stakes.final)[None]
    draw = stakes.draw
    wins, win_payoffs = _given(
        chances[:, draw + 1 :], stakes.payoffs[:CUBE_LEVELS_READ, draw + 1 :]
    )
    losses, loss_payoffs = _given(
        chances[:, draw - 1 :: -1], stakes.payoffs[:CUBE_LEVELS_READ, draw - 1 :: -1]
    )
    cash_point, take_point = _doubling_points(stakes, win_payoffs, loss_payoffs)
    best, worst = win_payoffs[_LEVEL], loss_payoffs[_LEVEL]
    if stakes.jacoby:
        best[PRESENT], worst[PRESENT] = stakes.cash[:, 0]
    white_may, black_may = _access(stakes.access)[..., None]
    cash = stakes.cash[:, _LEVEL, None]
    chance = wins / (wins + losses)
    dead = worst + chance * (best - worst)
    live = _along(
        chance,
        (0.0, worst),
        (take_point[_LEVEL] * black_may, np.where(black_may, cash[BLACK], worst)),
        (np.where(white_may, cash_point[_LEVEL], 1), np.where(white_may, cash[WHITE], best)),
        (1.0, best),
    )
    decided = dead + _efficiency(rules, states) * (live - dead)
    # A player who loses the match by losing this game risks nothing by doubling at once.
    risks_nothing = stakes.cash[::-1, _LEVEL] == stakes.cash[::-1, _LEVEL + 1]
    for colour, row in np.argwhere(risks_nothing & _access(stakes.access)):
        better, worse = _PREFERENCES[colour]
        decided[row] = better(decided[row], worse(live[row], cash[colour, row]))
    decided = np.where(can_double(rules, states), decided, dead)
    return np.asarray(decided + chances[:, draw] * (stakes.payoffs[0, draw] - decided))


def after_decision(rules: Rules, stakes: Stakes, states: States, undoubled: Reals) -> Reals:
    """The equities when the mover doubles wherever that is right, and is rightly answered."""
    if not stakes.has_cube:
        return undoubled
    decided = undoubled.copy()
    may_double = can_double(rules, states)
    for colour, (better, worse) in enumerate(_PREFERENCES):
        movers = may_double & (states["colour"] == colour)
        if movers.any():
            rows = np.flatnonzero(_access(stakes.access)[colour] & (_LEVEL < TURNS_SEARCHED))
            taken = undoubled[row_of(_LEVEL[rows] + 1, 1 - colour)]
            doubled = worse(taken, stakes.cash[colour, _LEVEL[rows], None])
            decided[rows] = np.where(movers, better(undoubled[rows], doubled), decided[rows])
    if stakes.doubling_money:
        _look_up_endings(rules, stakes, states, decided)
    return decided


def can_double(rules: Rules, states: States) -> NDArray[np.bool_]:
    """Whether the mover could double, given the cube. Nobody does before a last roll."""
    return np.asarray((states["phase"] == ROLL) & (states["opponent"][:, OFF] < rules.checkers))


def _given(chances: Floats, payoffs: Reals) -> tuple[Reals, Reals]:
    """The chance of any of these results, the single game first, and their mean payoff by level."""
    weights = chances.T.astype(np.float64, order="C")
    weights[0] += _TINY
    total = weights.sum(axis=0)
    return total, payoffs @ (weights / total)


def _doubling_points(stakes: Stakes, wins: Reals, losses: Reals) -> tuple[Reals, Reals]:
    """[level, state]: White's winning chances at which White, and Black, double out a live cube.

    Whoever takes can redouble, so each level follows from the one above it. The top one is dead.
    """
    cash_point, take_point = np.ones(wins.shape), np.zeros(wins.shape)
    high, low = wins[-1], losses[-1]
    for level in reversed(range(CUBE_LEVELS_READ - 1)):
        above = level + 1
        cashed, passed = stakes.cash[:, level]
        share = (cashed - low) / (wins[above] - low)
        cash_point[level] = take_point[above] + (1 - take_point[above]) * share
        take_point[level] = cash_point[above] * (passed - losses[above]) / (high - losses[above])
        high, low = cashed, passed
    return cash_point, take_point


def _along(chance: Reals, *corners: tuple[Reals | float, Reals]) -> Reals:
    """The height of the broken line through these corners."""
    height = corners[0][1].copy()
    for (left, start), (right, end) in pairwise(corners):
        covered = (chance - left) / np.maximum(right - left, _TINY)
        height += (end - start) * np.minimum(np.maximum(covered, 0), 1)
    return height


def _efficiency(rules: Rules, states: States) -> Reals:
    pips = np.maximum(states["mover"] @ _POINTS, states["opponent"] @ _POINTS)
    return np.asarray(np.interp(pips, *EFFICIENCY_AT_PIPS))


@lru_cache
def _access(present: tuple[bool, bool]) -> NDArray[np.bool_]:
    """[colour, cube]: who may turn each cube."""
    return np.array([present, *[(True, False), (False, True)] * TURNS_SEARCHED]).T


def _look_up_endings(rules: Rules, stakes: Stakes, states: States, decided: Reals) -> None:
    known, by_access = exact_cube_equities(rules, states)
    if len(known):
        colours = states["colour"][known]
        mover_may, other_may = (_access(stakes.access)[side].T for side in (colours, 1 - colours))
        exact = by_access[np.arange(len(known)), mover_may.astype(int), other_may.astype(int)]
        decided[:, known] = exact * stakes.cash[colours][:, _LEVEL].T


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
    found = load_tables().two_sided[homes[0], homes[1]]
    found[:, WIN] = 2 * found[:, WIN] - 1
    return known, found[:, [[WIN, UNOWNED], [OWNED, CENTRED]]]
