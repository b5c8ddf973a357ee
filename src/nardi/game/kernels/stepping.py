"""Games that advance one die at a time, with the dice thrown and unplayable rolls passed.

A step is legal if it begins a legal play. To learn that, one way of finishing the play is enough,
which is far cheaper than listing them all.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardi.game.kernels.bits import highest_bit
from nardi.game.kernels.chance import Stream, random_below, roll_at_random
from nardi.game.kernels.packed_rules import PackedRules
from nardi.game.kernels.plays import Plays, new_plays
from nardi.game.kernels.rolls import DICE_IN_A_DOUBLE, FACE_COUNT
from nardi.game.kernels.scoring import white_points
from nardi.game.kernels.state import BAR, NAME_DOUBLE, OVER, ROLL, States, new_states
from nardi.game.kernels.steps import (
    ALL_DICE_USED,
    FORBIDDEN,
    head_floor,
    make_step,
    may_pass_through,
    option_die,
    option_source,
    precedence,
    step_options,
)
from nardi.game.kernels.turns import end_if_deadlocked, end_play, set_roll
from nardi.jit import inner, kernel

STEP_ACTIONS = BAR * FACE_COUNT
ACTIONS = STEP_ACTIONS + FACE_COUNT
MAX_LEGAL = 30  # fifteen checkers, two dice
NO_ACTION = -1
_PASSES_BEFORE_DEADLOCK_CHECK = 32


class Games(NamedTuple):
    states: States
    floors: NDArray[np.int64]  # how many checkers must stay on the head during the present play
    legal: NDArray[np.int16]  # a row of actions for each game, padded with NO_ACTION
    counts: NDArray[np.int64]
    stream: Stream
    trials: States  # the search: a state at each depth, and its untried steps
    untried: NDArray[np.int64]


def new_games(count: int, stream: Stream) -> tuple[Games, Plays]:
    games = Games(
        new_states(count),
        np.zeros(count, np.int64),
        np.full((count, MAX_LEGAL), NO_ACTION, np.int16),
        np.zeros(count, np.int64),
        stream,
        new_states(DICE_IN_A_DOUBLE),
        np.zeros(DICE_IN_A_DOUBLE, np.int64),
    )
    return games, new_plays()


@kernel
def restart(
    rules: PackedRules,
    games: Games,
    plays: Plays,
    starts: States,
    opening: bool,
    which: NDArray[np.bool_],
) -> None:
    for index in range(len(games.states)):
        if which[index]:
            games.states[index] = starts[index % len(starts)]
            if opening:
                roll_at_random(rules, games.states[index], games.stream, True)
            _reach_decision(rules, games, plays, index)


@kernel
def first_illegal(games: Games, actions: NDArray[np.int64]) -> int:
    """The first game in progress whose action is not legal, or -1."""
    for index in range(len(actions)):
        found = games.counts[index] == 0
        for slot in range(games.counts[index]):
            found |= games.legal[index, slot] == actions[index]
        if not found:
            return index
    return -1


@kernel
def act_in_each(
    rules: PackedRules,
    games: Games,
    plays: Plays,
    actions: NDArray[np.int64],
    points: NDArray[np.int64],
) -> None:
    """Apply legal actions, and put White's result in `points` for each game that they end."""
    for index in range(len(actions)):
        if games.counts[index]:
            _act(rules, games, plays, index, actions[index])
            if games.counts[index] == 0:
                points[index] = white_points(rules, games.states[index])


@kernel
def finish_each_at_random(
    rules: PackedRules, games: Games, plays: Plays, points: NDArray[np.int64]
) -> None:
    for index in range(len(games.states)):
        while games.counts[index]:
            slot = random_below(games.stream, games.counts[index])
            _act(rules, games, plays, index, games.legal[index, slot])
        points[index] = white_points(rules, games.states[index])


@inner
def _act(rules: PackedRules, games: Games, plays: Plays, index: int, action: int) -> None:
    state, die = games.states[index], action % FACE_COUNT + 1
    if action >= STEP_ACTIONS:
        set_roll(rules, state, die, die)
    else:
        make_step(rules, state, action // FACE_COUNT + 1, die)
        if _list_steps(rules, games, index):
            return
        end_play(rules, state)
    _reach_decision(rules, games, plays, index)


@inner
def _reach_decision(rules: PackedRules, games: Games, plays: Plays, index: int) -> None:
    """Between two plays: go on until somebody has something to choose, or the game is over."""
    state, passes = games.states[index], 0
    while state.phase != OVER:
        if state.phase == NAME_DOUBLE:
            for face in range(FACE_COUNT):
                games.legal[index, face] = STEP_ACTIONS + face
            _set_count(games, index, FACE_COUNT)
            return
        if state.phase == ROLL:
            roll_at_random(rules, state, games.stream, False)
        games.floors[index] = head_floor(rules, state)
        if _list_steps(rules, games, index):
            return
        end_play(rules, state)
        passes += 1
        if passes % _PASSES_BEFORE_DEADLOCK_CHECK == 0:
            end_if_deadlocked(rules, state, plays)


@inner
def _list_steps(rules: PackedRules, games: Games, index: int) -> int:
    """List the steps that begin the plays of the highest precedence, and count them."""
    state, floor = games.states[index], games.floors[index]
    count, best = 0, FORBIDDEN + 1
    options = step_options(rules, state, floor)
    while options:
        option = highest_bit(options)
        options ^= 1 << option
        source, die = option_source(option), option_die(state, option)
        games.trials[0] = state
        make_step(rules, games.trials[0], source, die)
        rank = _best_precedence(rules, games.trials, games.untried, floor)
        if rank > best:
            games.counts[index] = max(count, games.counts[index])  # still to be wiped
            count, best = 0, rank
        if rank == best:
            games.legal[index, count] = (source - 1) * FACE_COUNT + die - 1
            count += 1
    _set_count(games, index, count)
    return count


@inner
def _set_count(games: Games, index: int, count: int) -> None:
    for slot in range(count, games.counts[index]):
        games.legal[index, slot] = NO_ACTION
    games.counts[index] = count


@inner
def _best_precedence(
    rules: PackedRules, trials: States, untried: NDArray[np.int64], floor: int
) -> int:
    """The highest precedence of a play through `trials[0]`. It stops at one that uses all dice."""
    best, depth, arrived = FORBIDDEN, 0, True
    while depth >= 0:
        if arrived:
            untried[depth] = 0
            if may_pass_through(rules, trials[depth]):
                best = max(best, precedence(rules, trials[depth]))
                if best == ALL_DICE_USED:
                    break
                untried[depth] = step_options(rules, trials[depth], floor)
        arrived = untried[depth] != 0
        if arrived:
            option = highest_bit(untried[depth])
            untried[depth] ^= 1 << option
            trials[depth + 1] = trials[depth]
            die = option_die(trials[depth], option)
            make_step(rules, trials[depth + 1], option_source(option), die)
        depth += 1 if arrived else -1
    return best
