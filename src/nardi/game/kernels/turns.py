"""Turn order: what a roll asks for, and who must do what once dice are played."""

from nardi.game.kernels.bits import swap_boards
from nardi.game.kernels.packed_rules import HAND_ALL, HAND_DOUBLES, HAND_LADDERS, PackedRules
from nardi.game.kernels.plays import Plays, generate_plays
from nardi.game.kernels.rolls import DICE_IN_A_DOUBLE, FACE_COUNT, ROLL_COUNT, ROLLS
from nardi.game.kernels.scoring import mother_decides
from nardi.game.kernels.state import (
    DOUBLE,
    LADDER,
    MATADOR,
    NAME_DOUBLE,
    OFF,
    OVER,
    PLAIN,
    PLAY,
    ROLL,
    WHITE,
    State,
)
from nardi.game.kernels.steps import all_home
from nardi.jit import inner, kernel


@kernel
def set_roll(rules: PackedRules, state: State, first: int, second: int) -> None:
    """The mover has thrown these dice, in either order, or has named this double."""
    ladders = rules.ladder_from_roll > 0 and state.mover_rolls + 1 >= rules.ladder_from_roll
    if state.phase == ROLL and state.mover_rolls + 1 < rules.ladder_from_roll:
        state.mover_rolls += 1
    state.phase = PLAY
    state.die = max(first, second)
    if first == second:
        state.die_count, state.low_die = DICE_IN_A_DOUBLE, 0
        state.throw = LADDER if ladders and _may_climb(rules, state) else DOUBLE
    else:
        state.die_count, state.low_die = 1, min(first, second)
        state.throw = MATADOR if rules.matador and state.die == 4 and state.low_die == 3 else PLAIN


@kernel
def end_play(rules: PackedRules, state: State) -> None:
    """Move on from a finished play, whose unplayable dice are still pending."""
    if state.throw == LADDER and not _may_climb(rules, state):
        state.throw = DOUBLE
    if state.mover[OFF] == rules.checkers or state.opponent[OFF] == rules.checkers:
        last_roll_due = rules.last_roll and state.colour == WHITE
        swap_sides(state)
        _await(state, ROLL if last_roll_due else OVER)
    elif rules.mother and mother_decides(rules, state):
        swap_sides(state)
        _await(state, OVER)
    elif state.die_count or state.low_die:
        _leave_dice(rules, state)
    elif state.throw == LADDER and state.die < FACE_COUNT:
        state.die += 1
        state.die_count = DICE_IN_A_DOUBLE
    elif state.throw == MATADOR:
        _await(state, NAME_DOUBLE)
    else:
        # Whoever played handed-over dice still has their own roll to come.
        if not (state.handed or (rules.extra_roll and state.throw != PLAIN)):
            swap_sides(state)
        _await(state, ROLL)


@inner
def _may_climb(rules: PackedRules, state: State) -> bool:
    return bool(rules.ladder_at_home) or not all_home(state.mover)


@inner
def _leave_dice(rules: PackedRules, state: State) -> None:
    if state.handed:
        _await(state, ROLL)
        return
    swap_sides(state)
    if not _is_handed_over(rules, state.throw):
        _await(state, ROLL)
        return
    state.handed = 1
    if state.throw == MATADOR:
        state.throw = PLAIN
    if state.die_count == 0:
        state.die, state.die_count, state.low_die = state.low_die, 1, 0


@inner
def _is_handed_over(rules: PackedRules, throw: int) -> bool:
    if rules.handover == HAND_DOUBLES:
        return throw in (DOUBLE, LADDER)
    return rules.handover == HAND_ALL or (rules.handover == HAND_LADDERS and throw == LADDER)


@inner
def _await(state: State, phase: int) -> None:
    state.phase = phase
    state.die = state.die_count = state.low_die = state.throw = state.handed = 0


@inner
def swap_sides(state: State) -> None:
    swap_boards(state)
    state.mover_rolls, state.opponent_rolls = state.opponent_rolls, state.mover_rolls
    state.colour ^= 1


@kernel
def end_if_deadlocked(rules: PackedRules, state: State, plays: Plays) -> bool:
    """Draw the game if neither side can ever move again. This overwrites `plays`."""
    if state.phase == OVER:
        return False
    for side in range(2):
        for roll in range(ROLL_COUNT):
            # The last node is beyond any tree, so it can hold the trial.
            plays.states[-1] = state
            trial = plays.states[-1]
            if side:
                swap_sides(trial)
            set_roll(rules, trial, ROLLS[roll, 0], ROLLS[roll, 1])
            if generate_plays(rules, trial, plays):
                return False
    _await(state, OVER)
    return True
