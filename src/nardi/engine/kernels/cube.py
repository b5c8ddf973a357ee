"""Janowski's cube model, and the cube decision. `engine.cube.model` describes both."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardi.engine.kernels.bearoff import CENTRED, OWNED, UNOWNED, WIN, Floats, two_sided_homes
from nardi.game.kernels.packed_rules import PackedRules
from nardi.game.kernels.state import BLACK, BOARD_SIZE, OFF, ROLL, WHITE, State, States
from nardi.jit import inner, kernel

Reals = NDArray[np.float64]

CUBE_LEVELS_READ = 8
"""How many values of the cube one evaluation reads."""
TURNS_SEARCHED = 3
PRESENT = 0
ROWS = 1 + 2 * TURNS_SEARCHED

# How live the cube is. A short race swings so far on one roll that few doubles are well timed.
LEAST_EFFICIENCY, FULL_EFFICIENCY, FULL_EFFICIENCY_PIPS = 0.55, 0.68, 100

# The rows of a table of doubling points, whose columns are the levels of the cube.
MEAN_WIN, MEAN_LOSS, CASH_POINT, TAKE_POINT = range(4)

_TINY = 1e-12


class CubeTerms(NamedTuple):
    """The fields of `Stakes` that the kernels need."""

    payoffs: Reals
    white_may: bool
    black_may: bool
    jacoby: bool
    doubling_money: bool


@kernel
def doubling_points(payoffs: Reals, chances: Floats, out: Reals) -> float:
    """Fill in a table of doubling points. Returns White's chance of winning, draws aside.

    The cash and take points are White's chances at which White, and Black, double out a live
    cube. Whoever takes can redouble, so each level follows from the next. The last one is dead.
    """
    draw = len(chances) // 2
    wins = _mean_payoffs(payoffs, chances, 1, out[MEAN_WIN])
    losses = _mean_payoffs(payoffs, chances, -1, out[MEAN_LOSS])
    top = CUBE_LEVELS_READ - 1
    out[CASH_POINT, top], out[TAKE_POINT, top] = 1, 0
    high, low = out[MEAN_WIN, top], out[MEAN_LOSS, top]
    for above in range(top, 0, -1):
        cashed, passed = payoffs[above - 1, draw + 1], payoffs[above - 1, draw - 1]
        win, loss, take_point = out[MEAN_WIN, above], out[MEAN_LOSS, above], out[TAKE_POINT, above]
        out[CASH_POINT, above - 1] = take_point + (1 - take_point) * (cashed - low) / (win - low)
        out[TAKE_POINT, above - 1] = out[CASH_POINT, above] * (passed - loss) / (high - loss)
        high, low = cashed, passed
    return wins / (wins + losses)


@inner
def _mean_payoffs(payoffs: Reals, chances: Floats, sign: int, out: Reals) -> float:
    """The mean payoff of White's wins, or losses, at each level. Returns their chance."""
    draw = len(chances) // 2
    total = _TINY  # of a single game, so that an impossible side still has a mean
    for level in range(CUBE_LEVELS_READ):
        out[level] = _TINY * payoffs[level, draw + sign]
    for points in range(1, draw + 1):
        result = draw + sign * points
        total += chances[result]
        for level in range(CUBE_LEVELS_READ):
            out[level] += chances[result] * payoffs[level, result]
    for level in range(CUBE_LEVELS_READ):
        out[level] *= 1 / total
    return total


@kernel
def undoubled_equities(
    rules: PackedRules, terms: CubeTerms, states: States, chances: Floats, points: Reals, out: Reals
) -> None:
    """Fill in `out[cube, state]`. `points` is working memory for a table of doubling points."""
    draw = chances.shape[1] // 2
    for index in range(len(states)):
        chance = doubling_points(terms.payoffs, chances[index], points)
        efficiency = _efficiency(states[index])
        is_live = _can_double(rules, states[index])
        for row in range(ROWS):
            equity = _equity(terms, points, row, chance, efficiency, is_live)
            out[row, index] = equity + chances[index, draw] * (terms.payoffs[0, draw] - equity)


@inner
def _equity(
    terms: CubeTerms, points: Reals, row: int, chance: float, efficiency: float, is_live: bool
) -> float:
    level, payoffs = _level(row), terms.payoffs
    win, loss = payoffs.shape[1] // 2 + 1, payoffs.shape[1] // 2 - 1
    cashed, passed = payoffs[level, win], payoffs[level, loss]
    best, worst = points[MEAN_WIN, level], points[MEAN_LOSS, level]
    if terms.jacoby and row == PRESENT:
        best, worst = cashed, passed
    dead = worst + chance * (best - worst)
    if not is_live:
        return float(dead)
    white_may, black_may = _may_double(terms, row, WHITE), _may_double(terms, row, BLACK)
    take_point, low = (points[TAKE_POINT, level], passed) if black_may else (0.0, worst)
    cash_point, high = (points[CASH_POINT, level], cashed) if white_may else (1.0, best)
    # A fully live cube's equity is the broken line through those two points.
    live = worst + (low - worst) * _covered(chance, 0.0, take_point)
    live += (high - low) * _covered(chance, take_point, cash_point)
    live += (best - high) * _covered(chance, cash_point, 1.0)
    equity = dead + efficiency * (live - dead)
    # A player who loses the match by losing this game risks nothing by doubling at once.
    if white_may and passed == payoffs[level + 1, loss]:
        equity = max(equity, min(live, cashed))
    if black_may and cashed == payoffs[level + 1, win]:
        equity = min(equity, max(live, passed))
    return float(equity)


@inner
def _covered(chance: float, left: float, right: float) -> float:
    return min(max((chance - left) / max(right - left, _TINY), 0.0), 1.0)


@inner
def _efficiency(state: State) -> float:
    mover_pips = opponent_pips = 0
    for point in range(BOARD_SIZE):
        mover_pips += abs(state.mover[point]) * point
        opponent_pips += abs(state.opponent[point]) * point
    share = min(max(mover_pips, opponent_pips) / FULL_EFFICIENCY_PIPS, 1.0)
    return LEAST_EFFICIENCY + share * (FULL_EFFICIENCY - LEAST_EFFICIENCY)


@kernel
def decide_cubes(
    rules: PackedRules, terms: CubeTerms, two_sided: Floats, states: States, equities: Reals
) -> None:
    """Turn undoubled equities into those after the best cube action and the best answer."""
    draw = terms.payoffs.shape[1] // 2
    for index in range(len(states)):
        if not _can_double(rules, states[index]):
            continue
        colour = states[index].colour
        sign = 1 if colour == WHITE else -1
        mine, theirs = two_sided_homes(rules, states[index], len(two_sided))
        # A row reads only later ones, which are still undoubled.
        for row in range(ROWS):
            level, may = _level(row), _may_double(terms, row, colour)
            cash = terms.payoffs[level, draw + sign]
            if terms.doubling_money and mine >= 0:
                other_may = _may_double(terms, row, 1 - colour)
                equities[row, index] = cash * _exact(two_sided[mine, theirs], may, other_may)
            elif may and level < TURNS_SEARCHED:
                taken = sign * equities[row_of(level + 1, 1 - colour), index]
                kept = sign * equities[row, index]
                equities[row, index] = sign * max(kept, min(taken, sign * cash))


@inner
def _exact(entry: Floats, mover_may: bool, other_may: bool) -> float:
    if mover_may:
        return float(entry[CENTRED if other_may else OWNED])
    return float(entry[UNOWNED] if other_may else np.float32(2) * entry[WIN] - np.float32(1))


@kernel
def row_of(level: int, owner: int) -> int:
    """The row for a cube that has been turned `level` more times, and is with this colour."""
    return 2 * level - 1 + owner


@inner
def _level(row: int) -> int:
    return (row + 1) // 2


@inner
def _may_double(terms: CubeTerms, row: int, colour: int) -> bool:
    if row == PRESENT:
        return terms.white_may if colour == WHITE else terms.black_may
    return row == row_of(_level(row), colour)


@inner
def _can_double(rules: PackedRules, state: State) -> bool:
    """Whether the mover could double, given the cube. Nobody does before a last roll."""
    return bool(state.phase == ROLL and state.opponent[OFF] < rules.checkers)


@kernel
def can_double_each(rules: PackedRules, states: States, out: NDArray[np.bool_]) -> None:
    for index in range(len(states)):
        out[index] = _can_double(rules, states[index])
