"""Making decisions with no look-ahead."""

import math

from nardi.engine.kernels.evaluation import Mind, copy_chances, evaluate_state, worth
from nardi.engine.kernels.pruning import shortlist
from nardi.engine.kernels.simd import Floats
from nardi.game.kernels.plays import generate_plays
from nardi.game.kernels.state import NAME_DOUBLE, PLAY, States
from nardi.game.kernels.steps import all_home
from nardi.game.kernels.turns import FACES, end_if_deadlocked, end_play, set_roll
from nardi.jit import inner, kernel

# The rows of `Mind.trial_chances`.
_PLAY_TRIAL, _DOUBLE_TRIAL = range(2)
TRIALS = FACES + 1


@kernel
def decide(
    mind: Mind, states: States, index: int, utility: Floats, prune: bool, out: Floats
) -> None:
    """Make the decision that is due in one of the states, if any, and fill in its chances."""
    if states[index].phase == PLAY:
        _play(mind, states, index, utility, prune, out)
    elif states[index].phase == NAME_DOUBLE:
        _name_double(mind, states, index, utility, prune, out)
    else:
        evaluate_state(mind, states[index], out)


@kernel
def decide_each(
    mind: Mind, states: States, utility: Floats, prune: bool, to_roll: bool, out: Floats
) -> None:
    """Make one decision in each state or, with `to_roll`, all until dice must be thrown."""
    for index in range(len(states)):
        while True:
            decide(mind, states, index, utility, prune, out[index])
            if not (to_roll and states[index].phase in (PLAY, NAME_DOUBLE)):
                break


@kernel
def _play(
    mind: Mind, states: States, index: int, utility: Floats, prune: bool, out: Floats
) -> None:
    rules, plays, colour = mind.rules, mind.plays, states[index].colour
    count = generate_plays(rules, states[index], plays)
    if count == 0:
        end_play(rules, states[index])
        end_if_deadlocked(rules, states[index], plays)
        evaluate_state(mind, states[index], out)
        return
    # Bear-offs are quick to look up, and differ by less than the pruning network can see.
    bearing_off = all_home(states[index].mover) and all_home(states[index].opponent)
    if prune and count > 1 and not bearing_off:
        count = shortlist(mind.pruner, plays, count)
    best, chances = -math.inf, mind.trial_chances[_PLAY_TRIAL]
    for node in plays.legal[:count]:
        end_play(rules, plays.states[node])
        evaluate_state(mind, plays.states[node], chances)
        value = worth(chances, utility, colour)
        if value > best:
            best = value
            states[index] = plays.states[node]
            copy_chances(chances, out)


@inner
def _name_double(
    mind: Mind, states: States, index: int, utility: Floats, prune: bool, out: Floats
) -> None:
    best, best_die, chances = -math.inf, 0, mind.trial_chances[_DOUBLE_TRIAL]
    for die in range(1, FACES + 1):
        mind.trials[die] = states[index]
        set_roll(mind.rules, mind.trials[die], die, die)
        _play(mind, mind.trials, die, utility, prune, chances)
        value = worth(chances, utility, states[index].colour)
        if value > best:
            best, best_die = value, die
            copy_chances(chances, out)
    set_roll(mind.rules, states[index], best_die, best_die)
