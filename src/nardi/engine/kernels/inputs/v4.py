"""Version 4 of the inputs, for games with pins: the checkers, shots, the mother and timing.

It shares no layout with the other versions. Where both sides hold a pin, the game goes to the one
that can wait longer. Released weights depend on every number here.
"""

import math

import numpy as np

from nardi.engine.kernels.inputs import v1, v2
from nardi.engine.kernels.inputs.boards import pips_to, write_counts
from nardi.engine.kernels.simd import Floats
from nardi.game.kernels.bits import count_bits, highest_bit, lowest_bit, points_with
from nardi.game.kernels.packed_rules import PackedRules
from nardi.game.kernels.rolls import FACE_COUNT
from nardi.game.kernels.state import BAR, HOME_POINTS, LAST_POINT, OFF, PINNED, Board, State
from nardi.game.kernels.steps import HOME_MASK, POINTS_MASK, across, pinned_points
from nardi.game.sides import MAX_CHECKERS
from nardi.jit import inner, outlined

SIDE_FEATURES = 56
_SIDE_INPUTS = v1.BOARD_INPUTS // 2
_TURN = v1.BOARD_INPUTS + 2 * SIDE_FEATURES
INPUTS = _TURN + 16
_LEADS = INPUTS - 3

# Where each group of features begins, within a side's.
SHOTS, BLOCKS, SAFE_STEPS, PINS, MOTHER, TIMING, RACE = 0, 26, 33, 40, 43, 46, 50

_UNIT = 1 / 32
_WASTED = 2  # the pips of each checker that the dice seldom let it use


@inner
def encode(rules: PackedRules, state: State, out: Floats) -> None:
    mover_pips, mover_time = _encode_side(rules, state.mover, state.opponent, out, 0)
    opponent_pips, opponent_time = _encode_side(rules, state.opponent, state.mover, out, 1)
    v1.encode_turn(rules, state, out[_TURN:])
    # Being on roll is worth 4 pips in a race, and costs as many in waiting.
    race = (opponent_pips - mover_pips + 4) / math.sqrt(opponent_pips + mover_pips + 1)
    timing = (mover_time - opponent_time - 4) / math.sqrt(mover_time + opponent_time + 16)
    both_pin = pinned_points(state.mover) != 0 and pinned_points(state.opponent) != 0
    out[_LEADS] = math.floor(min(max(race, -6.0), 6.0) * 16) * _UNIT
    out[_LEADS + 1] = math.floor(min(max(race, -2.0), 2.0) * 32) * _UNIT
    out[_LEADS + 2] = both_pin * math.floor(min(max(timing, -4.0), 4.0) * 16) * _UNIT


@outlined
def _encode_side(
    rules: PackedRules, own: Board, other: Board, out: Floats, side: int
) -> tuple[int, int]:
    """Write one side's inputs. Returns its pips, and those it can play and keep its best pin."""
    _encode_board(own, out[side * _SIDE_INPUTS :])
    features = out[v1.BOARD_INPUTS + side * SIDE_FEATURES :]
    free, pinned = points_with(own, 1), pinned_points(own)
    pins = across(rules, pinned_points(other))
    closed = across(rules, points_with(other, 2)) | pinned
    others = across(rules, points_with(other, 1))
    _encode_shots(free, closed, others & ~closed, features[SHOTS:])
    v1.encode_blocks(own, free, closed, features[BLOCKS:])
    # The last of those concerns the bar, so the steps take its place.
    _encode_steps(own, pins, closed, features[SAFE_STEPS:])
    features[PINS] = count_bits(pinned) / 2
    features[PINS + 1] = max(highest_bit(pinned), 0) / 16
    features[PINS + 2] = count_bits(pinned >> LAST_POINT - HOME_POINTS + 1) / 2
    # The point that a checker must reach before nothing can pin it or stand in its way.
    safe = min(lowest_bit(others | pins), BAR)
    _encode_mother(rules, own, others, features[MOTHER:])
    time = _encode_timing(own, pins, features[TIMING:])
    return _encode_race(own, other, safe, features[RACE:]), time


@inner
def _encode_board(board: Board, out: Floats) -> None:
    """Each input depends on one point only, which lets the pruning network tabulate them."""
    for level in range(3):
        write_counts(out, level * LAST_POINT, board, level, 1, 1.0)
    write_counts(out, 3 * LAST_POINT, board, 3, MAX_CHECKERS, 0.25)
    for point in range(LAST_POINT):
        out[4 * LAST_POINT + point] = np.float32(board[point + 1] == PINNED)
    rest = 5 * LAST_POINT
    out[rest] = board[OFF] > 0
    out[rest + 1] = min(board[OFF], 5) / 4
    out[rest + 2] = min(max(board[OFF] - 5, 0), 5) / 4
    out[rest + 3] = max(board[OFF] - 10, 0) / 4
    out[rest + 4] = board[OFF] & 1


@inner
def _encode_shots(free: int, closed: int, blots: int, out: Floats) -> None:
    """The rolls that pin on each point; then those that pin anywhere, and how deep they pin."""
    out[:LAST_POINT] = 0
    shots = depth = 0
    if blots & (1 << max(highest_bit(free), 0)) - 1:
        for high in range(1, FACE_COUNT + 1):
            for low in range(1, high + 1):
                hits = blots & v1.reached_by(free, 0, POINTS_MASK & ~closed, high, low)
                ways = 1 + (high != low)
                shots += ways * (hits != 0)
                depth += ways * max(BAR - lowest_bit(hits), 0)
                while hits:
                    out[lowest_bit(hits) - 1] += ways / 16
                    hits &= hits - 1
    out[LAST_POINT] = shots / 16
    out[LAST_POINT + 1] = (depth >> 3) * _UNIT


@inner
def _encode_steps(own: Board, pins: int, closed: int, out: Floats) -> None:
    """For each number, the steps that leave no blot and release no pin; then those with none."""
    one, two, three = points_with(own, 1), points_with(own, 2), points_with(own, 3)
    spare = three | two & pins | one & ~two & ~pins
    unplayable = 0
    for die in range(1, FACE_COUNT + 1):
        out[die - 1] = min(count_bits(spare & one << die), 3) / 2
        unplayable += one & (POINTS_MASK & ~closed) << die == 0
    out[FACE_COUNT] = unplayable * (one > HOME_MASK) / 4


@inner
def _encode_mother(rules: PackedRules, own: Board, others: int, out: Floats) -> None:
    """How near the opponent is to the head, and whether the head can be cleared in time."""
    attackers = others & (1 << rules.head) - 1
    mine = min(abs(own[rules.head]), 8)
    # `others` are in this side's numbering, so the highest has come furthest.
    nearness = max(highest_bit(attackers), 0)
    out[0] = (own[rules.head] == 1) * nearness / 16
    out[1] = (mine > 0) * nearness / 16
    out[2] = mine * count_bits(attackers >> LAST_POINT // 2) / 16


@inner
def _encode_timing(own: Board, pins: int, out: Floats) -> int:
    """The pips to play before any pin must go, and before the deepest must, which it returns."""
    deepest = lowest_bit(pins)
    to_home = keeping_all = keeping_deepest = 0
    for point in range(_WASTED + 1, BAR):
        checkers = max(own[point], 0)
        spares = checkers - (pins >> point & 1)
        to_home += spares * max(point - HOME_POINTS, 0)
        keeping_all += spares * (point - _WASTED)
        keeping_deepest += (checkers - (point == deepest)) * (point - _WASTED)
    pinning = pins != 0
    out[0] = pinning * (to_home >> 3) / 16
    out[1] = pinning * min(to_home, 32) * _UNIT
    out[2] = pinning * min(keeping_all, 64) * _UNIT
    out[3] = pinning * (keeping_deepest >> 3) / 16
    return keeping_deepest


@inner
def _encode_race(own: Board, other: Board, safe: int, out: Floats) -> int:
    """The pips until contact ends, and the race to save the mars. Returns the side's pips."""
    contact_pips = pips_to(own, safe)
    out[0] = (contact_pips >> 3) * _UNIT
    out[1] = min(contact_pips, 32) * _UNIT
    v2.encode_mars_race(own, other, out[2:])
    return pips_to(own, OFF)
