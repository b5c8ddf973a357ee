"""Version 1 of the inputs: the checkers, shots, blocks, the race and the pending dice.

Released weights depend on every number here, so this file's results must never change.
"""

import math

import numpy as np
from numpy.typing import NDArray

from nardi.engine.kernels.inputs.boards import pips_to, write_counts
from nardi.engine.kernels.simd import Floats
from nardi.game.kernels.bits import count_bits, highest_bit, lowest_bit, points_with
from nardi.game.kernels.packed_rules import PackedRules
from nardi.game.kernels.rolls import FACE_COUNT
from nardi.game.kernels.state import (
    BAR,
    BOARD_SIZE,
    HOME_POINTS,
    LADDER,
    LAST_POINT,
    NAME_DOUBLE,
    OFF,
    Board,
    State,
)
from nardi.game.kernels.steps import HOME_MASK, POINTS_MASK, across, held_points, movable
from nardi.game.sides import MAX_CHECKERS
from nardi.jit import inner, outlined

INPUTS = 320
BOARD_INPUTS = 256

_SIDE_INPUTS = BOARD_INPUTS // 2
_SIDE_FEATURES = 24
_TURN = BOARD_INPUTS + 2 * _SIDE_FEATURES
_RACE = INPUTS - 2
_UNIT = 1 / 32

_REACH = 2 * FACE_COUNT
_FAR_HOME = HOME_MASK << LAST_POINT - HOME_POINTS
_FAR_ANCHORS = 17  # the nearest point that counts as an anchor
_FAR_BLOCKS = 16  # the nearest point from which an escape matters after a hit


def _blocked_rolls(closed: NDArray[np.int64]) -> NDArray[np.int8]:
    """Rolls, of 36, that one checker cannot play; bit 12 - n of a mask is n pips ahead."""
    shut = [closed >> _REACH - pips & 1 for pips in range(_REACH + 1)]
    faces = range(1, FACE_COUNT + 1)
    return np.array(sum(shut[a + b] | shut[a] & shut[b] for a in faces for b in faces), np.int8)


_BLOCKED_ROLLS = _blocked_rolls(np.arange(1 << _REACH))


@inner
def encode(rules: PackedRules, state: State, out: Floats) -> None:
    mover_pips = _encode_side(rules, state.mover, state.opponent, out, 0)
    opponent_pips = _encode_side(rules, state.opponent, state.mover, out, 1)
    # A lead counts in standard deviations of the rolls to come; being on roll is worth 4 pips.
    lead = (opponent_pips - mover_pips + 4) / math.sqrt(opponent_pips + mover_pips + 1)
    out[_RACE] = math.floor(min(max(lead, -6.0), 6.0) * 16) * _UNIT
    out[_RACE + 1] = math.floor(min(max(lead, -2.0), 2.0) * 32) * _UNIT
    encode_turn(rules, state, out[_TURN:])


@inner
def encode_turn(rules: PackedRules, state: State, out: Floats) -> None:
    for die in range(1, FACE_COUNT + 1):
        out[die - 1] = (state.die_count * (die == state.die) + (die == state.low_die)) / 2
    out[6] = state.throw == LADDER
    out[7] = (state.throw == LADDER) * (FACE_COUNT - state.die) / 4
    out[8] = state.handed
    out[9] = state.phase == NAME_DOUBLE
    out[10] = max(rules.ladder_from_roll - 1 - state.mover_rolls, 0) / 2
    out[11] = max(rules.ladder_from_roll - 1 - state.opponent_rolls, 0) / 2
    out[12] = rules.last_roll * (state.colour - 0.5)


@outlined
def _encode_side(rules: PackedRules, own: Board, other: Board, out: Floats, side: int) -> int:
    """Write one side's inputs, and return its pips."""
    _encode_board(own, out[side * _SIDE_INPUTS :])
    features = out[BOARD_INPUTS + side * _SIDE_FEATURES :]
    occupied = points_with(own, 1)
    closed = across(rules, held_points(rules, other))
    others = points_with(other, 1)
    blots = across(rules, others) & ~closed
    encode_blocks(own, occupied, closed, features)
    _encode_shots(occupied, own[BAR], closed, blots, features[8:])
    for die in range(1, FACE_COUNT + 1):
        features[10 + die] = (16 >> count_bits(movable(rules, occupied, closed, die))) / 16
    held = held_points(rules, own)
    features[17] = max(highest_bit(held), 0) / 16
    features[18] = (BAR - min(lowest_bit(held >> _FAR_ANCHORS) + _FAR_ANCHORS, BAR)) / 4
    # The point that a checker must reach before nothing can stand in its way.
    safe = min(lowest_bit(across(rules, others)), BAR) if others >> BAR == 0 else OFF
    features[19] = min(count_bits((occupied & POINTS_MASK & ~held) >> safe), 6) / 4
    features[20] = occupied >> safe > 0
    features[21] = occupied <= HOME_MASK
    contact_pips = pips_to(own, safe)
    features[22] = (contact_pips >> 2) * _UNIT
    features[23] = min(contact_pips, 32) * _UNIT
    return pips_to(own, OFF)


@inner
def _encode_board(board: Board, out: Floats) -> None:
    """Each input depends on one point only, which lets the pruning network tabulate them."""
    for level in range(4):
        write_counts(out, level * LAST_POINT, board, level, 1, 1.0)
    write_counts(out, 4 * LAST_POINT, board, 4, MAX_CHECKERS, 0.25)
    rest = 5 * LAST_POINT
    out[rest] = board[BAR] > 0
    out[rest + 1] = board[BAR] > 1
    out[rest + 2] = max(board[BAR] - 2, 0) / 2
    out[rest + 3] = board[OFF] > 0
    out[rest + 4] = min(board[OFF], 5) / 4
    out[rest + 5] = min(max(board[OFF] - 5, 0), 5) / 4
    out[rest + 6] = max(board[OFF] - 10, 0) / 4
    out[rest + 7] = board[OFF] & 1


@inner
def encode_blocks(own: Board, occupied: int, closed: int, out: Floats) -> None:
    last = max(highest_bit(occupied), 0)
    worst_anywhere = worst_here = total = 0
    for point in range(HOME_POINTS + 1, BOARD_SIZE):
        blocked = blocked_from(closed, point)
        worst_anywhere = max(worst_anywhere, blocked * (point >= _FAR_BLOCKS))
        worst_here = max(worst_here, blocked * (occupied >> point & 1))
        total += blocked * own[point]
    wall, longest = closed & (1 << last) - 1, 0
    for _ in range(7):
        longest += wall != 0
        wall &= wall >> 1
    misses = count_bits(closed & _FAR_HOME) ** 2
    out[0] = last / 16
    out[1] = blocked_from(closed, last) / 16
    out[2] = worst_anywhere / 16
    out[3] = worst_here / 16
    out[4] = (total >> 2) * _UNIT
    out[5] = longest * longest * _UNIT
    out[6] = misses * _UNIT
    out[7] = misses * min(own[BAR], 2) * _UNIT


@inner
def blocked_from(closed: int, point: int) -> int:
    return int(_BLOCKED_ROLLS[closed << _REACH >> point & (1 << _REACH) - 1])


@inner
def _encode_shots(occupied: int, on_bar: int, closed: int, blots: int, out: Floats) -> None:
    """Rolls that hit, rolls that can reach two blots, and the pips that the hits would cost."""
    shots = double_shots = pips = 0
    if blots:
        for high in range(1, FACE_COUNT + 1):
            for low in range(1, high + 1):
                hits = blots & reached_by(
                    occupied & POINTS_MASK, on_bar, POINTS_MASK & ~closed, high, low
                )
                ways = 1 + (high != low)
                shots += ways * (hits != 0)
                double_shots += ways * (hits & hits - 1 != 0)
                pips += ways * highest_bit(hits | 1)
    out[0] = shots / 16
    out[1] = double_shots / 16
    out[2] = (pips >> 3) * _UNIT


@inner
def reached_by(points: int, on_bar: int, free: int, high: int, low: int) -> int:
    """The points that a roll can land on."""
    if high == low:
        reached = 1 << BAR - high & free if on_bar else 0
        if on_bar and not reached:
            return 0
        for _ in range(4 - on_bar):
            reached |= (points | reached) >> high & free
        return reached
    if not on_bar:
        by_high, by_low = points >> high & free, points >> low & free
        return by_high | by_low | by_high >> low | by_low >> high
    by_high, by_low = 1 << BAR - high & free, 1 << BAR - low & free
    reached = by_high | by_low
    if on_bar == 1:
        reached |= (points | by_high) >> low if by_high else 0
        reached |= (points | by_low) >> high if by_low else 0
    return reached
