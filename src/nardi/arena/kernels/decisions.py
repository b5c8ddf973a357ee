"""Making the decision that is due in each of many games, for players without a network."""

import numpy as np
from numpy.typing import NDArray

from nardi.game.kernels.chance import Stream, random_below
from nardi.game.kernels.packed_rules import PackedRules
from nardi.game.kernels.plays import Plays, generate_plays
from nardi.game.kernels.rolls import FACE_COUNT
from nardi.game.kernels.state import BOARD_SIZE, NAME_DOUBLE, PLAY, State, States
from nardi.game.kernels.turns import end_if_deadlocked, end_play, set_roll
from nardi.jit import inner, kernel


@kernel
def decide_at_random(rules: PackedRules, states: States, stream: Stream, plays: Plays) -> None:
    for index in range(len(states)):
        if states[index].phase == NAME_DOUBLE:
            die = 1 + random_below(stream, FACE_COUNT)
            set_roll(rules, states[index], die, die)
        else:
            count = generate_plays(rules, states[index], plays)
            states[index] = plays.states[plays.legal[random_below(stream, count)]]
            end_play(rules, states[index])


@kernel
def make_forced_plays(
    rules: PackedRules, states: States, plays: Plays, made: NDArray[np.bool_]
) -> None:
    """Make each play that leaves no choice, and mark it in `made`."""
    for index in range(len(states)):
        state = states[index]
        made[index] = state.phase == PLAY and generate_plays(rules, state, plays) <= 1
        if made[index]:
            states[index] = plays.states[plays.legal[0]]
            end_play(rules, states[index])


@kernel
def make_play(rules: PackedRules, states: States, index: int, after: States, plays: Plays) -> bool:
    """Make the legal play that leaves the checkers as in `after[0]`. False if there is none."""
    count = generate_plays(rules, states[index], plays)
    for node in plays.legal[:count]:
        if _same_checkers(plays.states[node], after[0]):
            states[index] = plays.states[node]
            end_play(rules, states[index])
            return True
    return False


@inner
def _same_checkers(one: State, other: State) -> bool:
    for point in range(BOARD_SIZE):
        if one.mover[point] != other.mover[point] or one.opponent[point] != other.opponent[point]:
            return False
    return True


@kernel
def end_deadlocked(rules: PackedRules, states: States, plays: Plays) -> None:
    for index in range(len(states)):
        end_if_deadlocked(rules, states[index], plays)
