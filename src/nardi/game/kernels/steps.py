"""One checker moved by one die, and the rules that limit it."""

from nardi.game.kernels.bits import (
    highest_bit,
    lowest_bit,
    mirrored,
    occupied_points,
    points_with,
    points_with_exactly,
)
from nardi.game.kernels.packed_rules import (
    EACH_STEP,
    EACH_TURN,
    NEVER,
    ON_DOUBLES,
    WHEN_BLOCKED,
    PackedRules,
)
from nardi.game.kernels.state import BAR, HOME_POINTS, LAST_POINT, OFF, PINNED, Board, State
from nardi.jit import inner, kernel

POINTS_MASK = (1 << BAR) - 2
HOME_MASK = (1 << HOME_POINTS + 1) - 2
FIRST_QUARTER = HOME_MASK << LAST_POINT - HOME_POINTS
HALF_WAY = LAST_POINT // 2
NO_HEAD_LIMIT = 0
HIGHER_DIE_BIT = 32

# The lowest and the highest `precedence`.
FORBIDDEN, ALL_DICE_USED = 0, 20


@inner
def across(rules: PackedRules, points: int) -> int:
    """The same points as the other side numbers them."""
    points &= POINTS_MASK
    if rules.direction:
        return (points << HALF_WAY | points >> HALF_WAY) & POINTS_MASK
    return mirrored(points)


@inner
def point_across(rules: PackedRules, point: int) -> int:
    if rules.direction:
        return point + HALF_WAY if point <= HALF_WAY else point - HALF_WAY
    return BAR - point


@inner
def held_points(rules: PackedRules, board: Board) -> int:
    """The points that a side holds by its numbers. One checker that pins holds its point too."""
    return points_with(board, rules.holders) & POINTS_MASK


@inner
def pinned_points(board: Board) -> int:
    return points_with_exactly(board, PINNED)


@inner
def all_home(board: Board) -> bool:
    return occupied_points(board) <= HOME_MASK


@inner
def closed_points(rules: PackedRules, state: State) -> int:
    """Where the mover cannot land. This does not change during a play."""
    closed = across(rules, held_points(rules, state.opponent))
    return closed | pinned_points(state.mover) if rules.pinning else closed


@inner
def movable(rules: PackedRules, occupied: int, closed: int, die: int) -> int:
    """The occupied points from which a die can be played, as far as all games agree."""
    candidates = 1 << BAR if occupied >> BAR else occupied
    if rules.frozen_home:
        candidates &= ~HOME_MASK
    sources = candidates & (POINTS_MASK & ~closed) << die
    if occupied <= HOME_MASK:
        sources |= occupied & 1 << die
        if 0 < occupied < 1 << die and not rules.frozen_home:
            sources |= 1 << highest_bit(occupied)
    return sources


@kernel
def step_sources(rules: PackedRules, state: State, die: int, floor: int) -> int:
    """The mask of points from which a die can be played, the limits on blocks aside."""
    free = points_with(state.mover, 1)
    sources = movable(rules, free, closed_points(rules, state), die)
    if state.mover[rules.head] <= floor:
        sources &= ~(1 << rules.head)
    if rules.pinning and pinned_points(state.mover):
        sources &= -2 << die  # no bearing off
    if waits_for_first_checker(rules, state):
        sources &= free & -free
    return sources


@kernel
def waits_for_first_checker(rules: PackedRules, state: State) -> bool:
    """Whether only the leading checker may move, since none has passed the opponent's start."""
    if not rules.first_checker or state.mover[OFF]:
        return False
    return lowest_bit(points_with(state.mover, 1)) >= point_across(rules, rules.head)


@inner
def make_step(rules: PackedRules, state: State, source: int, die: int) -> bool:
    """Move a checker and use up the die. True if it hits or pins."""
    target = max(source - die, OFF)
    state.mover[source] -= 1
    state.mover[target] += 1
    if die == state.low_die:
        state.low_die = 0
    else:
        state.die_count -= 1
    if rules.pinning and state.mover[source] == 0 and state.opponent[BAR - source] == PINNED:
        state.opponent[BAR - source] = 1
    if target == OFF:
        if state.mover[OFF] == rules.checkers:
            state.low_die = state.die_count = 0
        return False
    landing = point_across(rules, target)
    blots = state.opponent[landing]
    if rules.pinning:
        state.opponent[landing] = PINNED if blots else 0
        return bool(blots > 0)
    state.opponent[landing] = 0
    state.opponent[BAR] += blots
    return bool(blots > 0)


@kernel
def breaks_block_rule(rules: PackedRules, state: State) -> bool:
    """Does the mover hold six points in a row with no opposing checker past them?"""
    if rules.block_check == NEVER or state.opponent[OFF]:
        return False
    held = across(rules, held_points(rules, state.mover))
    pairs = held & held >> 1
    block_ends = pairs & pairs >> 2 & pairs >> 4
    return lowest_bit(block_ends) < lowest_bit(points_with(state.opponent, 1))


@kernel
def closes_quarter(rules: PackedRules, state: State) -> bool:
    """Does the mover hold all of 24 to 19, where the rules forbid that?"""
    return rules.open_quarter != 0 and points_with(state.mover, 1) & FIRST_QUARTER == FIRST_QUARTER


@kernel
def shuts_in_opponent(rules: PackedRules, state: State) -> bool:
    """Are the opponent's checkers on one point, behind six of the mover's that should open?"""
    if not rules.unblock:
        return False
    stack = points_with(state.opponent, 1)
    if stack <= HOME_MASK or stack & stack - 1:
        return False
    in_front = stack - (stack >> HOME_POINTS)
    return across(rules, points_with(state.mover, 1)) & in_front == in_front


@inner
def step_options(rules: PackedRules, state: State, floor: int) -> int:
    """The steps that can be tried next, as a mask that `option_source` and `option_die` read.

    From its highest bit down, it has the higher die's steps and then the lower's, rearmost first.
    """
    higher = step_sources(rules, state, state.die, floor) if state.die_count else 0
    lower = step_sources(rules, state, state.low_die, floor) if state.low_die else 0
    return higher << HIGHER_DIE_BIT | lower


@inner
def option_source(option: int) -> int:
    return option & HIGHER_DIE_BIT - 1


@inner
def option_die(state: State, option: int) -> int:
    return state.die if option >= HIGHER_DIE_BIT else state.low_die


@inner
def may_pass_through(rules: PackedRules, state: State) -> bool:
    """Whether a play may go through this state on its way."""
    return not (rules.block_check == EACH_STEP and breaks_block_rule(rules, state))


@inner
def precedence(rules: PackedRules, state: State) -> int:
    """How a play that ends in this state ranks. Only those of the highest rank are legal.

    A play that uses more dice comes first. Where only one die can be played, the higher may come
    before the lower. Bearing off the last checker counts as using every die. Of plays that are
    equal so far, those that shut the opponent in come last.
    """
    if rules.block_check == EACH_TURN and breaks_block_rule(rules, state):
        return FORBIDDEN
    if closes_quarter(rules, state):
        return FORBIDDEN
    dice_left = state.die_count + (state.low_die > 0)
    only_lower_is_left = state.die_count == 0 and state.low_die > 0
    rank = ALL_DICE_USED - 4 * dice_left + 2 * (rules.higher_die != 0 and only_lower_is_left)
    return rank - shuts_in_opponent(rules, state)


@kernel
def head_floor(rules: PackedRules, state: State) -> int:
    """How many checkers must stay on the head during the play that is about to start."""
    if rules.head_limit == NO_HEAD_LIMIT:
        return 0
    on_head = int(state.mover[rules.head])
    allowed = int(rules.head_limit)
    if on_head == rules.checkers and _releases_second_checker(rules, state):
        allowed = max(allowed, 2)
    return max(on_head - allowed, 0)


@inner
def _releases_second_checker(rules: PackedRules, state: State) -> bool:
    open_points = POINTS_MASK & ~closed_points(rules, state)
    if state.low_die:
        one_die = (open_points << state.die | open_points << state.low_die) >> rules.head
        both_dice = open_points >> max(rules.head - state.die - state.low_die, OFF)
        return rules.first_turn == WHEN_BLOCKED and not one_die & both_dice & 1
    for count in range(1, state.die_count + 1):
        stop = max(rules.head - count * state.die, OFF)
        if not open_points >> stop & 1:
            if rules.first_turn == WHEN_BLOCKED:
                return True
            stopped_by_head = stop == point_across(rules, rules.head)
            return state.die in (3, 4, 6) and (rules.first_turn == ON_DOUBLES or stopped_by_head)
    return False
