"""Version 2 of the inputs, for games without hitting: version 1, and then mobility and timing.

Where one checker holds a point, a game turns on who must give up a block first, and on which
numbers stop playing. Each feature supposes that the opponent's checkers stay where they are.
"""

import math

import numpy as np

from nardi.engine.kernels.inputs import v1
from nardi.engine.kernels.inputs.boards import point_weights, weighted_checkers
from nardi.engine.kernels.simd import Floats
from nardi.game.kernels.bits import count_bits, highest_bit, points_with
from nardi.game.kernels.packed_rules import PackedRules
from nardi.game.kernels.rolls import DICE_IN_A_DOUBLE, FACE_COUNT
from nardi.game.kernels.state import BAR, HOME_POINTS, OFF, Board, State
from nardi.game.kernels.steps import HOME_MASK, POINTS_MASK, across, held_points
from nardi.jit import inner, outlined

_SIDE_FEATURES = 32
INPUTS = v1.INPUTS + 2 * _SIDE_FEATURES

# Where each group of features begins, within a side's.
SPARE_STEPS, MISSING_STEPS, HEAD, DELAY = 0, 6, 12, 19
TIMING, MARS_RACE, LADDER, BLOCKS = 23, 26, 30, 31

_UNIT = 1 / 32
_SIX_POINTS = (1 << FACE_COUNT) - 1
_BOTH_HALVES = 1 | 1 << 32  # multiplying by this repeats a mask in the upper half of a word

# By how many of the six points ahead are closed: the further dice, in quarters, that a checker
# waits on average before it can move. Behind a full block it counts as twice the wait behind five.
WAITS = np.array([0, 1, 2, 4, 8, 20, 40])

_HOME_PIPS = point_weights(lambda point: (point - 1) * (OFF < point <= HOME_POINTS))
_OUTSIDE = point_weights(lambda point: HOME_POINTS < point < BAR)
_PIPS_TO_HOME = point_weights(lambda point: (point - HOME_POINTS) * (HOME_POINTS < point < BAR))
_PIPS_WITH_WASTE = point_weights(lambda point: max(point, 3) * (OFF < point < BAR))


@inner
def encode(rules: PackedRules, state: State, out: Floats) -> None:
    v1.encode(rules, state, out)
    _encode_side(rules, state.mover, state.opponent, out[v1.INPUTS :])
    _encode_side(rules, state.opponent, state.mover, out[v1.INPUTS + _SIDE_FEATURES :])


@outlined
def _encode_side(rules: PackedRules, own: Board, other: Board, out: Floats) -> None:
    closed = across(rules, held_points(rules, other))
    # A point blocks only while an opposing checker has still to pass it.
    blocking = across(rules, (1 << max(highest_bit(points_with(other, 1)), 0)) - 1)
    head = 1 << rules.head if rules.head_limit else 0
    _encode_steps(rules, own, closed, blocking, head, out)
    _encode_head(own[rules.head], closed, rules.head, out[HEAD:])
    _encode_route(own, closed, blocking, head, out)
    encode_mars_race(own, other, out[MARS_RACE:])
    out[BLOCKS] = count_bits(points_with(own, 1) & blocking & ~HOME_MASK) / 8


@inner
def _encode_steps(
    rules: PackedRules, own: Board, closed: int, blocking: int, head: int, out: Floats
) -> None:
    """For each number: how often it plays without opening a block, and what a double loses."""
    one, two, three = points_with(own, 1), points_with(own, 2), points_with(own, 3)
    four, five = points_with(own, 4), points_with(own, 5)
    # Each word holds two layers of checkers, so that one count of bits takes in both.
    lower, upper = one | (two & ~head) << 32, three & ~head | (four & ~head) << 32
    spare_lower = (two | one & ~blocking) & ~head | ((three | two & ~blocking) & ~head) << 32
    spare_upper = (four | three & ~blocking) & ~head | ((five | four & ~blocking) & ~head) << 32
    frozen = HOME_MASK if rules.frozen_home else 0
    handed_pips = lost_from_here = 0
    for die in range(FACE_COUNT, 0, -1):
        one_step = (POINTS_MASK & ~closed) << die & POINTS_MASK & ~frozen
        sources, steps, spare_steps = one_step, 0, 0
        for _ in range(DICE_IN_A_DOUBLE):
            both = sources * _BOTH_HALVES
            steps += count_bits(lower & both) + count_bits(upper & both)
            spare_steps += count_bits(spare_lower & both) + count_bits(spare_upper & both)
            sources = sources << die & one_step
        missing = max(DICE_IN_A_DOUBLE - steps, 0) * (one > HOME_MASK)
        out[SPARE_STEPS + die - 1] = min(spare_steps, 8) / 8
        out[MISSING_STEPS + die - 1] = missing / 4
        if missing:
            # A ladder stops at this rung, and the rest of it is given up.
            higher_faces = (FACE_COUNT * (FACE_COUNT + 1) - die * (die + 1)) // 2
            lost_from_here = missing * die + DICE_IN_A_DOUBLE * higher_faces
        handed_pips += lost_from_here
    out[LADDER] = (handed_pips >> 3) * _UNIT if rules.ladder_from_roll else 0


@inner
def _encode_head(checkers: int, closed: int, head: int, out: Floats) -> None:
    """Which numbers cannot leave the head, by the checkers there, and the rolls to clear it."""
    ahead = six_ahead(closed, head)
    for die in range(1, FACE_COUNT + 1):
        out[die - 1] = (ahead >> FACE_COUNT - die & 1) * min(checkers + 2, 8) * (checkers > 0) / 8
    shut = count_bits(ahead)
    out[FACE_COUNT] = min(checkers * 72 // max(36 - shut * shut, 6), 96) * _UNIT


@inner
def _encode_route(own: Board, closed: int, blocking: int, head: int, out: Floats) -> None:
    """How long checkers will wait on their way home, and the pips to spend meanwhile."""
    leads_home, worst_wait = HOME_MASK | 1, 0
    total_wait = rearmost_wait = waits_now = locked = spare_pips = 0
    for point in range(HOME_POINTS + 1, BAR):
        exits = six_ahead(leads_home & ~closed, point)
        leads_home |= (exits != 0) << point
        wait = WAITS[FACE_COUNT - count_bits(exits)]
        worst_wait = max(worst_wait, wait)
        checkers = own[point]
        total_wait += checkers * worst_wait
        waits_now += checkers * wait
        rearmost_wait = worst_wait if checkers else rearmost_wait
        locked += checkers * (exits == 0)
        spare = max(checkers - (blocking >> point & 1), 0) * (~head >> point & 1)
        spare_pips += spare * (point - HOME_POINTS) * (worst_wait < WAITS[5])
    home_pips = weighted_checkers(own, _HOME_PIPS)
    out[DELAY] = min(total_wait >> 2, 96) * _UNIT
    out[DELAY + 1] = min(waits_now >> 1, 96) * _UNIT
    out[DELAY + 2] = rearmost_wait * _UNIT
    out[DELAY + 3] = min(locked, 8) / 4
    out[TIMING] = (spare_pips >> 2) / 16
    out[TIMING + 1] = min(spare_pips, 32) * _UNIT
    out[TIMING + 2] = (home_pips >> 2) / 8


@inner
def encode_mars_race(own: Board, other: Board, out: Floats) -> None:
    """The race to bring every checker home and take one off, before the opponent finishes."""
    outside, pips_to_home = weighted_checkers(own, _OUTSIDE), weighted_checkers(own, _PIPS_TO_HOME)
    other_pips = weighted_checkers(other, _PIPS_WITH_WASTE)
    needed = pips_to_home + 2 * outside
    lead = (other_pips + 6 - needed) / math.sqrt(other_pips + needed + 8)
    out[0] = (pips_to_home >> 3) / 16
    out[1] = min(pips_to_home, 32) * _UNIT
    out[2] = outside / 8
    out[3] = 0 if own[OFF] else math.floor((4 - min(max(lead, -4.0), 4.0)) * 8) * _UNIT


@inner
def six_ahead(points: int, point: int) -> int:
    """Bit 6 - n is the point that is n pips ahead."""
    return points << FACE_COUNT >> point & _SIX_POINTS
