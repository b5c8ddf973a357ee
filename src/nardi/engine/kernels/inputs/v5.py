"""Version 5 of the inputs: version 3, and then what each point is worth and each number does.

A network is poor at finding the best of many steps, so these inputs do that roughly for it.
Released weights depend on every number here.
"""

import math

import numpy as np

from nardi.engine.kernels.inputs import v2, v3
from nardi.engine.kernels.simd import Floats
from nardi.game.kernels.bits import count_bits, highest_bit, lowest_bit, points_with
from nardi.game.kernels.packed_rules import PackedRules
from nardi.game.kernels.rolls import DICE_IN_A_DOUBLE, FACE_COUNT
from nardi.game.kernels.state import HOME_POINTS, LAST_POINT, Board, State
from nardi.game.kernels.steps import HOME_MASK, POINTS_MASK, across, point_across
from nardi.jit import inner, outlined

_SIDE_FEATURES = 160
INPUTS = v3.INPUTS + 2 * _SIDE_FEATURES

# Where each group begins, within a side's: four by point, ten by number, and some totals.
WORTH, REACH, RELIEF, THREAT = range(0, 96, LAST_POINT)
STUCK, LAST_EXITS, GAIN, LOSS, SECOND_GAIN, SPARES = range(96, 132, FACE_COUNT)
MOVERS, STEPS, TOTALS = 132, 144, 156

_UNIT = 1 / 32
_SIX_POINTS = (1 << FACE_COUNT) - 1
_NO_STEP = -4.0  # the gain of a number that cannot be played
_USEFUL, _VITAL = 0.6, 1.1  # the worth of a point
_ZERO = np.float32(0)

# What a point adds to a block of six, by how many of the other five are held.
_STRENGTHS = (0, 1, 2, 4, 7, 10)
# The same for all six points of each pattern, side by side in one word so that they add at once.
_FIELD = 10
_ADDED_STRENGTHS = np.array(
    [
        sum(_STRENGTHS[(six & ~(1 << n)).bit_count()] << n * _FIELD for n in range(FACE_COUNT))
        for six in range(_SIX_POINTS + 1)
    ]
)
_WORTHS = np.floor(np.sqrt(np.arange(1 << _FIELD, dtype=np.float32))) / 8
_BITS_AS_BYTES = np.array([sum((byte >> n & 1) << 8 * n for n in range(8)) for byte in range(256)])
_ADDED_WAITS = (np.diff(v2.WAITS, prepend=0, append=v2.WAITS[-1]) * _UNIT).astype(np.float32)


@inner
def encode_additions(rules: PackedRules, state: State, out: Floats) -> None:
    _encode_side(rules, state.mover, state.opponent, out[v3.INPUTS :])
    _encode_side(rules, state.opponent, state.mover, out[v3.INPUTS + _SIDE_FEATURES :])


@outlined
def _encode_side(rules: PackedRules, own: Board, other: Board, out: Floats) -> None:
    for index in range(_SIDE_FEATURES):
        out[index] = 0
    occupied, others = points_with(own, 1) & POINTS_MASK, points_with(other, 1) & POINTS_MASK
    free = POINTS_MASK & ~across(rules, others)
    blocking = across(rules, (1 << max(highest_bit(others), 0)) - 1)
    spares = occupied & (points_with(own, 2) | ~blocking)
    useful, vital = _encode_worth(rules, occupied, free, other, out)
    _encode_reach(spares, free, free & ~occupied & blocking, out)
    _encode_waits(own, occupied, free, out)
    _encode_gains(rules, own, occupied, free, out)
    _encode_supply(rules, own, useful, free, out[MOVERS:], out[STEPS:])
    _encode_supply(rules, own, vital, free, out[MOVERS + FACE_COUNT :], out[STEPS + FACE_COUNT :])
    for die in range(1, FACE_COUNT + 1):
        out[SPARES + die - 1] = (16 >> count_bits(spares & free << die)) / 16


@inner
def _encode_worth(
    rules: PackedRules, occupied: int, free: int, other: Board, out: Floats
) -> tuple[int, int]:
    """What holding each point adds to the blocks in the opponent's way.

    Returns the masks of the useful points and of the vital ones.
    """
    held, theirs = across(rules, occupied), points_with(other, 1)
    behind = sums = useful = vital = 0
    for last in range(LAST_POINT - 1, 0, -1):
        front = last - FACE_COUNT + 1
        if front > 0:
            at_edge = max(other[last + 1], 0)
            behind += at_edge
            can_close = theirs >> front & _SIX_POINTS == 0
            weight = (min(behind, 4) + 2 * min(at_edge, 4)) << can_close
            sums += weight * _ADDED_STRENGTHS[held >> front & _SIX_POINTS]
        # No later block includes the last point of this one.
        total = sums >> (FACE_COUNT - 1) * _FIELD & (1 << _FIELD) - 1
        sums <<= _FIELD
        point = point_across(rules, last)
        worth = _WORTHS[total * (free >> point & 1)]
        out[np.uint64(WORTH + point - 1)] = worth
        useful |= (worth > _USEFUL) << point
        vital |= (worth > _VITAL) << point
    return useful, vital


@inner
def _encode_reach(spares: int, free: int, wanted: int, out: Floats) -> None:
    """The rolls that take each wanted point with a spare checker, and what they stand to gain."""
    # A byte for each point counts its rolls, eight points to a word.
    low_points = middle_points = high_points = 0
    for high in range(1, FACE_COUNT + 1):
        by_high = by_double = spares >> high & free
        for _ in range(DICE_IN_A_DOUBLE - 1):
            by_double |= by_double >> high & free
        for low in range(1, high + 1):
            by_low = spares >> low & free
            by_either = by_high | by_low | by_high >> low | by_low >> high
            reached, ways = (by_double, 1) if low == high else (by_either, 2)
            reached &= wanted
            low_points += ways * _BITS_AS_BYTES[reached >> 1 & 255]
            middle_points += ways * _BITS_AS_BYTES[reached >> 9 & 255]
            high_points += ways * _BITS_AS_BYTES[reached >> 17 & 255]
    total = best = _ZERO
    while wanted:
        index = lowest_bit(wanted) - 1
        wanted &= wanted - 1
        counts = low_points if index < 8 else middle_points if index < 16 else high_points
        out[REACH + index] = (counts >> index % 8 * 8 & 255) * _UNIT
        prospect = out[REACH + index] * out[WORTH + index]
        total, best = total + prospect, max(best, prospect)
    out[TOTALS] = math.floor(total * 8) * _UNIT
    out[TOTALS + 1] = math.floor(best * 16) * _UNIT


@inner
def _encode_waits(own: Board, occupied: int, free: int, out: Floats) -> None:
    """How much less the checkers would wait if a point were opened, or more if it were closed."""
    outside = occupied & ~HOME_MASK
    while outside:
        point = lowest_bit(outside)
        outside &= outside - 1
        shut = FACE_COUNT - count_bits(v2.six_ahead(free, point))
        checkers = np.float32(min(own[point], 4))
        relief, threat = checkers * _ADDED_WAITS[shut], checkers * _ADDED_WAITS[shut + 1]
        for die in range(1, FACE_COUNT + 1):
            target = point - die
            is_free = np.float32(free >> target & 1)
            out[RELIEF + target - 1] += relief - relief * is_free
            out[THREAT + target - 1] += threat * np.float32((free & ~occupied) >> target & 1)
            out[STUCK + die - 1] += np.float32(own[point] / 8) * (np.float32(1) - is_free)
            out[LAST_EXITS + die - 1] += checkers * is_free * np.float32((shut >= 4) / 4)


@inner
def _encode_gains(rules: PackedRules, own: Board, occupied: int, free: int, out: Floats) -> None:
    """For each number, its two best steps by the worth of the points taken and given up."""
    for die in range(FACE_COUNT):
        out[GAIN + die] = out[SECOND_GAIN + die] = _NO_STEP
    sources, held_worth, most_at_risk = occupied, _ZERO, _ZERO
    while sources:
        point = lowest_bit(sources)
        sources &= sources - 1
        cost = out[WORTH + point - 1] * np.float32(own[point] == 1)
        held_worth, most_at_risk = held_worth + out[WORTH + point - 1], max(most_at_risk, cost)
        exits = free * (point > HOME_POINTS or not rules.frozen_home)
        for die in range(1, FACE_COUNT + 1):
            target = max(point - die, 0)
            taken = out[WORTH + max(target - 1, 0)] * np.float32(~occupied >> target & 1)
            gain = taken - cost if exits >> target & 1 else np.float32(_NO_STEP)
            best = out[GAIN + die - 1]
            out[SECOND_GAIN + die - 1] = max(out[SECOND_GAIN + die - 1], min(best, gain))
            out[GAIN + die - 1] = max(best, gain)
    for die in range(FACE_COUNT):
        out[LOSS + die] = max(-out[GAIN + die], 0) / 2
        out[GAIN + die] = max(out[GAIN + die], 0)
        out[SECOND_GAIN + die] /= 2
    out[TOTALS + 2] = held_worth / 4
    out[TOTALS + 3] = most_at_risk / 2


@inner
def _encode_supply(
    rules: PackedRules, own: Board, kept: int, free: int, movers: Floats, steps: Floats
) -> None:
    """For each number: how many checkers can play it, and how often, if some points are kept."""
    one, two, three = points_with(own, 1), points_with(own, 2), points_with(own, 3)
    head = 1 << rules.head if rules.head_limit else 0
    first, second = two | one & ~kept, (three | two & ~kept) & ~head
    frozen = HOME_MASK if rules.frozen_home else 0
    for die in range(1, FACE_COUNT + 1):
        sources = one_step = free << die & POINTS_MASK & ~frozen
        movers[die - 1] = (16 >> count_bits(first & sources) + count_bits(second & sources)) / 16
        count = 0
        for _ in range(DICE_IN_A_DOUBLE):
            count += count_bits(first & sources) + count_bits(second & sources)
            sources = sources << die & one_step
        steps[die - 1] = math.floor(2 * math.sqrt(count)) / 8
