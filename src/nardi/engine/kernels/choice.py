"""Making decisions with no look-ahead."""

import math

from nardi.engine.kernels.cache import prefetch_slot
from nardi.engine.kernels.evaluation import (
    EvalContext,
    copy_chances,
    evaluate_state,
    expected_utility,
)
from nardi.engine.kernels.pruning import shortlist
from nardi.engine.kernels.simd import Floats
from nardi.game.kernels.plays import generate_plays
from nardi.game.kernels.rolls import FACE_COUNT
from nardi.game.kernels.state import NAME_DOUBLE, PLAY, State, States
from nardi.game.kernels.steps import all_home
from nardi.game.kernels.turns import end_if_deadlocked, end_play, set_roll
from nardi.jit import inner, kernel, outlined

# The rows of `EvalContext.trial_chances`.
_PLAY_TRIAL, _DOUBLE_TRIAL = range(2)
TRIALS = FACE_COUNT + 1


@inner
def decision_is_due(state: State) -> bool:
    return state.phase in (PLAY, NAME_DOUBLE)


@inner
def decide(
    context: EvalContext, states: States, index: int, utility: Floats, prune: bool, out: Floats
) -> None:
    """Make the decision that is due in one of the states, if any, and fill in its chances."""
    if states[index].phase == PLAY:
        _play(context, states, index, utility, prune, out)
    elif states[index].phase == NAME_DOUBLE:
        _name_double(context, states, index, utility, prune, out)
    else:
        evaluate_state(context, states[index], out)


@inner
def settle(
    context: EvalContext, states: States, index: int, utility: Floats, prune: bool, out: Floats
) -> None:
    """Make decisions until dice must be thrown or the game is over."""
    while True:
        decide(context, states, index, utility, prune, out)
        if not decision_is_due(states[index]):
            break


@kernel
def settle_each(
    context: EvalContext, states: States, utility: Floats, prune: bool, out: Floats
) -> None:
    for index in range(len(states)):
        prefetch_slot(context.cache, states[min(index + 1, len(states) - 1)])
        settle(context, states, index, utility, prune, out[index])


@outlined
def _play(
    context: EvalContext, states: States, index: int, utility: Floats, prune: bool, out: Floats
) -> None:
    rules, plays, colour = context.rules, context.plays, states[index].colour
    count = generate_plays(rules, states[index], plays)
    if count == 0:
        end_play(rules, states[index])
        end_if_deadlocked(rules, states[index], plays)
        evaluate_state(context, states[index], out)
        return
    # Bear-offs are quick to look up, and differ by less than the pruning network can see.
    bearing_off = all_home(states[index].mover) and all_home(states[index].opponent)
    if prune and count > 1 and not bearing_off:
        count = shortlist(context.pruner, plays, count)
    best, chances = -math.inf, context.trial_chances[_PLAY_TRIAL]
    for node in plays.legal[:count]:
        end_play(rules, plays.states[node])
        prefetch_slot(context.cache, plays.states[node])
    for node in plays.legal[:count]:
        evaluate_state(context, plays.states[node], chances)
        value = expected_utility(chances, utility, colour)
        if value > best:
            best = value
            states[index] = plays.states[node]
            copy_chances(chances, out)


@inner
def _name_double(
    context: EvalContext, states: States, index: int, utility: Floats, prune: bool, out: Floats
) -> None:
    best, best_die, chances = -math.inf, 0, context.trial_chances[_DOUBLE_TRIAL]
    for die in range(1, FACE_COUNT + 1):
        context.trials[die] = states[index]
        set_roll(context.rules, context.trials[die], die, die)
        _play(context, context.trials, die, utility, prune, chances)
        value = expected_utility(chances, utility, states[index].colour)
        if value > best:
            best, best_die = value, die
            copy_chances(chances, out)
    set_roll(context.rules, states[index], best_die, best_die)
