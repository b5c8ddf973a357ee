"""Computing the bear-off tables, backwards from the empty home. Each takes a second or two."""

from functools import cache
from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import NDArray

from nardi.engine.kernels.bearoff import CENTRED, OWNED, TERMS, UNOWNED, WIN, Floats
from nardi.game.kernels.rolls import (
    DICE_IN_A_DOUBLE,
    FACE_COUNT,
    ROLL_CHANCES,
    ROLL_COUNT,
    ROLL_WAYS,
    ROLLS,
)
from nardi.game.kernels.state import HOME_POINTS
from nardi.game.sides import MAX_CHECKERS

Numbers = NDArray[np.int64]

_CHANCES = ROLL_CHANCES.astype(np.float32)  # the tables are 32-bit

MOST_ROLLS = 32
MARGIN_ROLLS = 16  # hardly one race in a million lasts longer
GAMMON_ROLLS = 8  # by then a checker is off
TWO_SIDED_CHECKERS = 6
TWO_SIDED_HOMES = comb(TWO_SIDED_CHECKERS + HOME_POINTS, HOME_POINTS)


def home_numbers(homes: NDArray[np.integer]) -> Numbers:
    """Each home's row in the tables, from its checkers on points 1 to 6."""
    above = np.cumsum(homes[..., ::-1], axis=-1)[..., ::-1]
    return np.asarray(TERMS[np.arange(HOME_POINTS), above].sum(axis=-1))


def unfinished() -> Floats:
    return _after_each_roll(_homes().sum(axis=1) > 0, MOST_ROLLS)


def checkers_left() -> Floats:
    return _after_each_roll(np.eye(MAX_CHECKERS + 1)[_homes().sum(axis=1)], MARGIN_ROLLS)


def none_off() -> Floats:
    """Each roll takes a checker off if it can, or else gives the next roll its best chance to."""
    checkers = _homes().sum(axis=1)
    expected = [np.ones(len(checkers))]
    for rolls in range(1, GAMMON_ROLLS):
        if rolls <= 2:
            after = _best_everywhere(2 * checkers + expected[-1])
            stuck = checkers[after] == checkers[:, None]
        expected.append(stuck * expected[-1][after] @ _CHANCES)
    return np.stack(expected, axis=1, dtype=np.float32)


def two_sided() -> Floats:
    """Perfect play by both sides, without the cube and with it."""
    results = [_results(home, *roll) for home in range(TWO_SIDED_HOMES) for roll in ROLLS.tolist()]
    starts = np.cumsum([0, *map(len, results)])
    ends = np.array([end for options in results for end in options])
    # Equities for the player on roll, who has lost if the other home is empty.
    table = np.full((4, TWO_SIDED_HOMES, TWO_SIDED_HOMES), -1, np.float32)

    def solve(movers: range, opponents: slice) -> Floats:
        bounds = starts[movers.start * ROLL_COUNT : movers.stop * ROLL_COUNT + 1]
        answers = table[:, opponents].take(ends[bounds[0] : bounds[-1]], axis=2)
        worst = np.minimum.reduceat(answers, bounds[:-1] - bounds[0], axis=2)
        rolled = -worst.reshape(4, -1, ROLL_COUNT) @ _CHANCES
        doubled = np.minimum(2 * rolled[OWNED], 1)
        kept = np.maximum(rolled[[CENTRED, UNOWNED]], doubled)
        return np.stack([rolled[WIN], *kept, rolled[OWNED]])

    for home in range(1, TWO_SIDED_HOMES):
        table[:, home, 1:home] = solve(range(home, home + 1), slice(1, home))
        if home > 1:
            table[:, 1:home, home] = solve(range(1, home), slice(home, home + 1))
        table[:, home, home : home + 1] = solve(range(home, home + 1), slice(home, home + 1))
    table[WIN] = np.clip((table[WIN] + 1) / 2, 0, 1)
    return np.ascontiguousarray(table.transpose(1, 2, 0))


def _results(home: int, high: int, low: int) -> set[int]:
    """The homes that a roll can leave."""
    steps, found = _last_steps(), set()
    for dice in [[high] * DICE_IN_A_DOUBLE] if high == low else [[high, low], [low, high]]:
        reached = {home}
        for die in dice:
            reached = {after for before in reached for after in steps[before][die - 1]}
        found |= reached
    return found


@cache
def _last_steps() -> list[list[set[int]]]:
    return [list(map(set, by_die)) for by_die in _steps()[:TWO_SIDED_HOMES].tolist()]


def _after_each_roll(now: NDArray[np.generic], rolls: int) -> Floats:
    """What a quantity of the home is expected to be after 0, 1, 2 ... rolls."""
    expected = [now.astype(np.float32)]
    for _ in range(1, rolls):
        total = np.zeros(now.shape)
        for homes, ways in zip(_quickest().T, ROLL_WAYS.tolist(), strict=True):
            total += expected[-1].take(homes, axis=0) * ways
        expected.append((total / FACE_COUNT**2).astype(np.float32))
    return np.stack(expected, axis=1)


@cache
def _quickest() -> Numbers:
    """[home, roll]: the result that needs the fewest further rolls on average."""
    pips = _homes() @ np.arange(1, HOME_POINTS + 1)
    mean_rolls = np.zeros(len(pips))
    best = np.zeros((len(pips), ROLL_COUNT), np.int64)
    ends = _empty_ends()
    for count in range(1, pips.max() + 1):
        homes = np.flatnonzero(pips == count)
        best[homes] = _best_after_rolls(homes, ends, mean_rolls)
        mean_rolls[homes] = 1 + mean_rolls[best[homes]] @ _CHANCES
        ends[0, homes] = homes[:, None]
        for dice in range(1, DICE_IN_A_DOUBLE):
            ends[dice, homes] = _best_after_step(homes, ends[dice - 1], mean_rolls)
    return best


def _best_everywhere(cost: NDArray[np.generic]) -> Numbers:
    """[home, roll]: the result that costs least."""
    everyone, ends = np.arange(len(cost)), _empty_ends()
    ends[0] = everyone[:, None]
    for dice in range(1, DICE_IN_A_DOUBLE):
        ends[dice] = _best_after_step(everyone, ends[dice - 1], cost)
    return _best_after_rolls(everyone, ends, cost)


def _empty_ends() -> Numbers:
    """[n, home, die]: room for the best result of playing a die n times."""
    return np.zeros((DICE_IN_A_DOUBLE, len(_homes()), FACE_COUNT), np.int64)


def _best_after_step(homes: Numbers, ends: Numbers, cost: NDArray[np.generic]) -> Numbers:
    return _cheapest(ends[_steps()[homes], np.arange(FACE_COUNT)[:, None]], cost)


def _best_after_rolls(homes: Numbers, ends: Numbers, cost: NDArray[np.generic]) -> Numbers:
    high, low = ROLLS.T - 1
    rest = np.where(high == low, DICE_IN_A_DOUBLE - 1, 1)[:, None]
    steps = _steps()[homes]
    orders = [
        ends[rest, steps[:, one], other[:, None]] for one, other in ((high, low), (low, high))
    ]
    return _cheapest(np.concatenate(orders, axis=-1), cost)


def _cheapest(options: Numbers, cost: NDArray[np.generic]) -> Numbers:
    return np.take_along_axis(options, cost[options].argmin(axis=-1)[..., None], axis=-1)[..., 0]


@cache
def _steps() -> Numbers:
    """[home, die, point]: the home after that step or, if it is illegal, the rearmost one's."""
    homes = _homes()
    points = np.arange(HOME_POINTS)
    rearmost = ((homes > 0) * points).max(axis=1, keepdims=True)
    above = np.cumsum(homes[:, ::-1], axis=1)[:, ::-1]
    # What the number loses when a checker leaves each point and all the points below it.
    loss = np.cumsum(TERMS[points, above] - TERMS[points, np.maximum(above - 1, 0)], axis=1)
    steps = np.empty((len(homes), FACE_COUNT, HOME_POINTS), np.int64)
    for die in range(1, FACE_COUNT + 1):
        source = np.where((homes > 0) & (points + 1 >= die), points, rearmost)
        kept = np.take_along_axis(loss, np.maximum(source - die, 0), axis=1) * (source >= die)
        lost = np.take_along_axis(loss, source, axis=1) - kept
        steps[:, die - 1] = np.arange(len(homes))[:, None] - lost
    return steps


@cache
def _homes() -> Numbers:
    """[home, point - 1]: the checkers of every home, by its number."""
    rising = np.array(list(combinations_with_replacement(range(MAX_CHECKERS + 1), HOME_POINTS)))
    homes = np.diff(rising, axis=1, prepend=0)[:, ::-1]
    return homes[np.argsort(home_numbers(homes))]


def free_working_memory() -> None:
    for remembered in (_homes, _steps, _last_steps, _quickest):
        remembered.cache_clear()
