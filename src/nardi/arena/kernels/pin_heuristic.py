"""What a club player looks at in a game with pins, while the sides can still meet."""

import numpy as np
from numpy.typing import NDArray

from nardi.engine.kernels.inputs.v1 import reached_by
from nardi.game.kernels.bits import count_bits, highest_bit, lowest_bit, points_with
from nardi.game.kernels.packed_rules import PackedRules
from nardi.game.kernels.rolls import FACE_COUNT
from nardi.game.kernels.scoring import mother_decides, mover_points
from nardi.game.kernels.state import BAR, HOME_POINTS, PINNED, State
from nardi.game.kernels.steps import FIRST_QUARTER, HOME_MASK, POINTS_MASK, across, pinned_points
from nardi.jit import inner, outlined

Weights = NDArray[np.int64]

# The terms, in the order of the weights. The five of the race come before them.
PINS, PIN_DEPTH, HOME_PINS, MOTHER_PINNED, BURIED = range(5, 10)
SHOTS, SHOT_DEPTH, DEEP_SHOTS, BLOTS, DEEP_BLOTS, LONE_MOTHER, THREATS = range(10, 17)
POINTS, BACK_POINTS, HOME_BOARD, LONGEST_BLOCK, ON_HEAD, STACKED, REARMOST = range(17, 24)

_DECIDED = 1 << 40


@outlined
def contact_score(rules: PackedRules, state: State, weights: Weights) -> int:
    if mother_decides(rules, state):
        return _DECIDED * mover_points(rules, state)
    mine, theirs = points_with(state.mover, 1), across(rules, points_with(state.opponent, 1))
    pins, pinned = across(rules, pinned_points(state.opponent)), pinned_points(state.mover)
    # The points that an opposing checker has still to reach.
    in_their_way = -1 << min(lowest_bit(theirs | pins), BAR)
    if not (mine | pinned) & in_their_way:
        return 0
    held = points_with(state.mover, 2) | pins
    their_blots = theirs & ~across(rules, points_with(state.opponent, 2)) & ~pinned
    return (
        _pin_score(rules, state, pins, weights)
        + _blot_score(rules, state, mine & ~held & in_their_way, held, weights)
        + _shape_score(rules, state, held & in_their_way, weights)
        + _threat_score(mine & ~pins | points_with(state.mover, 2), their_blots, weights)
    )


@inner
def _pin_score(rules: PackedRules, state: State, pins: int, weights: Weights) -> int:
    """Pin, and deep; and then keep checkers in play, so as not to let go first."""
    depth, rest = 0, pins
    while rest:
        depth += BAR - lowest_bit(rest)
        rest &= rest - 1
    buried = max(state.mover[1], 0) + max(state.mover[2], 0)
    return int(
        weights[PINS] * count_bits(pins)
        + weights[PIN_DEPTH] * depth
        + weights[HOME_PINS] * (pins & HOME_MASK != 0)
        + weights[MOTHER_PINNED] * (state.opponent[rules.head] == PINNED)
        + weights[BURIED] * buried
    )


@inner
def _blot_score(rules: PackedRules, state: State, blots: int, held: int, weights: Weights) -> int:
    """Count the rolls that pin a blot, by how far back it stands."""
    if not blots:
        return 0
    theirs, targets = points_with(state.opponent, 1), across(rules, blots)
    free = POINTS_MASK & ~across(rules, held)
    shots = depth = deep_shots = 0
    for high in range(1, FACE_COUNT + 1):
        for low in range(1, high + 1):
            hits = targets & reached_by(theirs, 0, free, high, low)
            ways = (1 + (high != low)) * (hits != 0)
            shots += ways
            depth += ways * (BAR - lowest_bit(hits))
            deep_shots += ways * (hits & HOME_MASK != 0)
    return int(
        weights[SHOTS] * shots
        + weights[SHOT_DEPTH] * depth // 16
        + weights[DEEP_SHOTS] * deep_shots
        + weights[BLOTS] * count_bits(blots)
        + weights[DEEP_BLOTS] * count_bits(blots & FIRST_QUARTER)
        + weights[LONE_MOTHER] * (blots >> rules.head & 1)
    )


@inner
def _threat_score(free: int, their_blots: int, weights: Weights) -> int:
    threats = 0
    for die in range(1, FACE_COUNT + 1):
        threats += free >> die & their_blots != 0
    return int(weights[THREATS] * threats)


@inner
def _shape_score(rules: PackedRules, state: State, blocks: int, weights: Weights) -> int:
    """Make points in the opponent's way, best in a row, and clear the head in time."""
    longest, runs = 0, blocks
    while runs:
        longest, runs = longest + 1, runs & runs >> 1
    stacked = 0
    for point in range(HOME_POINTS + 1, rules.head):
        stacked += max(state.mover[point] - 3, 0)
    return int(
        weights[POINTS] * count_bits(blocks)
        + weights[BACK_POINTS] * count_bits(blocks & FIRST_QUARTER)
        + weights[HOME_BOARD] * count_bits(blocks & HOME_MASK)
        + weights[LONGEST_BLOCK] * min(longest, FACE_COUNT) ** 2
        + weights[ON_HEAD] * max(state.mover[rules.head], 0)
        + weights[STACKED] * stacked
        + weights[REARMOST] * highest_bit(points_with(state.mover, 1))
    )
