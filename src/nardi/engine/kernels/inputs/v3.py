"""Version 3 of the inputs, for fevga: version 2, and then the first checker and primes.

With no block rule a prime may lock checkers in, and it holds for as long as its owner has other
pips to play. Released weights depend on every number here.
"""

import math

from nardi.engine.kernels.inputs import v1, v2
from nardi.engine.kernels.simd import Floats
from nardi.game.kernels.bits import count_bits, highest_bit, lowest_bit, points_with
from nardi.game.kernels.packed_rules import PackedRules
from nardi.game.kernels.rolls import FACE_COUNT
from nardi.game.kernels.state import BAR, HOME_POINTS, OFF, Board, State
from nardi.game.kernels.steps import FIRST_QUARTER, across, point_across
from nardi.jit import inner, outlined

_SIDE_FEATURES = 32
INPUTS = v2.INPUTS + 2 * _SIDE_FEATURES

# Where each group of features begins, within a side's.
FIRST_CHECKER, QUARTERS, PRIME, TIMING = 0, 9, 16, 27

_UNIT = 1 / 32
_SIX_POINTS = (1 << FACE_COUNT) - 1
_SECOND_QUARTER = FIRST_QUARTER >> HOME_POINTS


@inner
def encode_additions(rules: PackedRules, state: State, out: Floats) -> None:
    _encode_side(rules, state.mover, state.opponent, out[v2.INPUTS :])
    _encode_side(rules, state.opponent, state.mover, out[v2.INPUTS + _SIDE_FEATURES :])


@outlined
def _encode_side(rules: PackedRules, own: Board, other: Board, out: Floats) -> None:
    occupied, closed = points_with(own, 1), across(rules, points_with(other, 1))
    _encode_first_checker(rules, own, occupied, closed, out[FIRST_CHECKER:])
    _encode_quarters(own, occupied, out[QUARTERS:])
    # The six points in a row of which the opponent holds most, with a checker still behind them.
    front = held = 0
    for point in range(1, highest_bit(occupied) - FACE_COUNT + 1):
        count = count_bits(closed >> point & _SIX_POINTS)
        if count > held:
            front, held = point, count
    if held < 4:
        out[PRIME:_SIDE_FEATURES] = 0
    else:
        _encode_prime(rules, own, other, front, closed, out)


@inner
def _encode_first_checker(
    rules: PackedRules, own: Board, occupied: int, closed: int, out: Floats
) -> None:
    """While only the leading checker may move: how far it has to go, and what stops it."""
    leader = min(lowest_bit(occupied), BAR)
    to_go = leader - point_across(rules, rules.head) + 1
    alone = rules.first_checker != 0 and to_go > 0 and own[OFF] == 0
    out[0] = alone
    out[1] = alone * to_go / 8
    out[2] = alone * v1.blocked_from(closed, leader) / 16
    for die in range(1, FACE_COUNT + 1):
        out[2 + die] = alone * (closed << die >> leader & 1)


@inner
def _encode_quarters(own: Board, occupied: int, out: Floats) -> None:
    """The starting quarter, which may not be filled, and the next: the opponent's home."""
    first = second = stacked = 0
    for point in range(HOME_POINTS + 1, BAR):
        first += own[point] * (FIRST_QUARTER >> point & 1)
        second += own[point] * (_SECOND_QUARTER >> point & 1)
        stacked += max(own[point] - 2, 0)
    starting_points = count_bits(occupied & FIRST_QUARTER)
    out[0] = starting_points / 4
    out[1] = starting_points == HOME_POINTS - 1
    out[2] = count_bits(occupied & _SECOND_QUARTER) / 4
    out[3] = first / 8
    out[4] = second / 8
    out[5] = stacked / 8
    out[6] = count_bits(occupied) / 8


@inner
def _encode_prime(
    rules: PackedRules, own: Board, other: Board, front: int, closed: int, out: Floats
) -> None:
    """The opponent's best prime: who is behind it, and which side runs out of pips first."""
    six, edge = _SIX_POINTS << front, front + FACE_COUNT
    held, gaps = count_bits(six & closed), six & ~closed
    theirs = across(rules, six & closed)
    their_front = point_across(rules, front)
    gap = point_across(rules, lowest_bit(gaps)) if gaps else their_front - 1
    behind = pips_behind = free_pips = spare_pips = spares_coming = builders = 0
    for point in range(1, BAR):
        is_behind = point >= edge
        behind += own[point] * is_behind
        pips_behind += own[point] * (point - HOME_POINTS) * is_behind
        free_pips += own[point] * (point - edge if is_behind else point - 1)
        spares = other[point] - (theirs >> point & 1)
        spare_pips += spares * (point - 1)
        spares_coming += spares * (point >= their_front)
        builders += (spares > 0) * (gap < point <= gap + FACE_COUNT)
    five, full = held >= FACE_COUNT - 1, held == FACE_COUNT
    out[PRIME] = 1
    out[PRIME + 1] = five
    out[PRIME + 2] = full
    out[PRIME + 3] = behind / 8
    out[PRIME + 4] = five * behind / 8
    out[PRIME + 5] = full * behind / 8
    out[PRIME + 6] = five * (pips_behind >> 3) / 16
    out[PRIME + 7] = five * their_front / 16
    out[PRIME + 8] = gaps & points_with(own, 1) != 0
    out[PRIME + 9] = own[edge] > 0
    out[PRIME + 10] = builders / 4
    lead = (spare_pips - free_pips) / math.sqrt(spare_pips + free_pips + 16)
    out[TIMING] = (spare_pips >> 3) / 16
    out[TIMING + 1] = min(spare_pips, 32) * _UNIT
    out[TIMING + 2] = spares_coming / 8
    out[TIMING + 3] = (free_pips >> 3) / 16
    out[TIMING + 4] = five * math.floor(min(max(lead, -8.0), 8.0) * 4) * _UNIT
