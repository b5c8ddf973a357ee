"""Self-play: games in, a target for every state out.

A state's target is the average over all 21 rolls of the best play's chances, plus a share of
what the network turned out to misjudge later in the game. The dice add no noise to it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardi.engine.kernels.choice import decide
from nardi.engine.kernels.evaluation import Mind, copy_chances, evaluate_state, worth
from nardi.engine.kernels.simd import Floats
from nardi.game.kernels.chance import Stream, random_below, roll_at_random
from nardi.game.kernels.plays import generate_plays
from nardi.game.kernels.state import BAR, PLAY, ROLL, State, States
from nardi.game.kernels.turns import ROLL_CHANCES, ROLL_COUNT, ROLLS, end_play, set_roll
from nardi.jit import inner, kernel

LONGEST_GAME = 1000

# Exploration, in chances out of 100.
CARELESS_STARTS = 15  # one side plays at random for a while, which leads to back games and primes
HIT_STARTS = 5  # some checkers start on the bar
LOOSE_PLAYS = 20  # a play is picked among those that are nearly the best
RANDOM_PLAYS = 1

LOOSENESS = 0.15
AT_RANDOM = 1000.0
MOST_CARELESS_DECISIONS = 40


class Lessons(NamedTuple):
    """Room for what self-play finds out. All chances are White's."""

    states: States
    targets: Floats
    estimates: Floats  # the network's own chances
    trusted: NDArray[np.bool_]  # the state was reached by the best play
    candidates: States  # the plays of some decisions, for the pruning network
    candidate_worths: Floats
    candidate_decisions: NDArray[np.int64]
    candidate_count: NDArray[np.int64]
    trial: States
    trial_chances: Floats


@kernel
def play_games(
    mind: Mind,
    start: State,
    utility: Floats,
    stream: Stream,
    look_ahead: bool,
    trace: float,
    lessons: Lessons,
) -> tuple[int, int]:
    """Play until `lessons` is full. Returns the numbers of games and of states."""
    games = size = 0
    while max(size, games) + LONGEST_GAME < len(lessons.states):
        first = size
        lessons.states[size] = start
        if mind.rules.hitting and random_below(stream, 100) < HIT_STARTS:
            _send_back(lessons.states[size], stream)
        careless_colour, careless_until = random_below(stream, 2), first
        if random_below(stream, 100) < CARELESS_STARTS:
            careless_until += random_below(stream, MOST_CARELESS_DECISIONS)
        while not evaluate_state(mind, lessons.states[size], lessons.estimates[size]):
            if size - first == LONGEST_GAME:
                break
            careless = size < careless_until and lessons.states[size].colour == careless_colour
            _advance(mind, utility, stream, look_ahead, careless, lessons, size)
            size += 1
        _pass_corrections_back(lessons, first, size, trace)
        games += 1
    return games, size


@inner
def _send_back(state: State, stream: Stream) -> None:
    for _ in range(4 + random_below(stream, 40)):
        board = state.mover if random_below(stream, 4) else state.opponent
        point = random_below(stream, BAR)
        if board[point]:
            board[point] -= 1
            board[BAR] += 1


@inner
def _advance(
    mind: Mind,
    utility: Floats,
    stream: Stream,
    look_ahead: bool,
    careless: bool,
    lessons: Lessons,
    now: int,
) -> None:
    """Find a state's target, and make the next state."""
    after = now + 1
    averaged = look_ahead and lessons.states[now].phase == ROLL
    if averaged:
        _average_over_rolls(mind, utility, look_ahead, lessons, now)
    lessons.states[after] = lessons.states[now]
    if lessons.states[after].phase == ROLL:
        roll_at_random(mind.rules, lessons.states[after], stream, False)
    lessons.trial[0] = lessons.states[after]
    chances = lessons.trial_chances if averaged else lessons.targets[now]
    decide(mind, lessons.states, after, utility, averaged, chances)
    lessons.trusted[after] = True
    draw = random_below(stream, 100)
    if lessons.trial[0].phase == PLAY and (careless or draw < LOOSE_PLAYS):
        noise = AT_RANDOM if careless or draw < RANDOM_PLAYS else LOOSENESS
        _explore(mind, utility, stream, noise, lessons, after)


@inner
def _average_over_rolls(
    mind: Mind, utility: Floats, prune: bool, lessons: Lessons, now: int
) -> None:
    lessons.targets[now, :] = 0
    for roll in range(ROLL_COUNT):
        lessons.states[now + 1] = lessons.states[now]
        set_roll(mind.rules, lessons.states[now + 1], ROLLS[roll, 0], ROLLS[roll, 1])
        decide(mind, lessons.states, now + 1, utility, prune, lessons.trial_chances)
        for result in range(len(utility)):
            lessons.targets[now, result] += ROLL_CHANCES[roll] * lessons.trial_chances[result]


@inner
def _explore(
    mind: Mind, utility: Floats, stream: Stream, noise: float, lessons: Lessons, after: int
) -> None:
    """Play the trial's dice with blurred judgement, and keep the candidates for the pruner."""
    plays, colour = mind.plays, lessons.trial[0].colour
    count = generate_plays(mind.rules, lessons.trial[0], plays)
    kept = lessons.candidate_count[0]
    keep = count > 2 and kept + count <= len(lessons.candidates)
    best = chosen = chosen_blurred = -np.inf
    for index in range(count):
        node = plays.legal[index]
        if keep:
            lessons.candidates[kept + index] = plays.states[node]
        end_play(mind.rules, plays.states[node])
        evaluate_state(mind, plays.states[node], lessons.trial_chances)
        value = worth(lessons.trial_chances, utility, colour)
        if keep:
            lessons.candidate_worths[kept + index] = value
            lessons.candidate_decisions[kept + index] = after
        blurred = value + noise * random_below(stream, 1024) / 1024
        best = max(best, value)
        if blurred > chosen_blurred:
            chosen, chosen_blurred = value, blurred
            lessons.states[after] = plays.states[node]
    lessons.candidate_count[0] += count * keep
    lessons.trusted[after] = chosen == best


@inner
def _pass_corrections_back(lessons: Lessons, first: int, end: int, trace: float) -> None:
    copy_chances(lessons.estimates[end], lessons.targets[end])
    for later in range(end, first, -1):
        if lessons.trusted[later]:
            for result in range(lessons.targets.shape[1]):
                correction = lessons.targets[later, result] - lessons.estimates[later, result]
                lessons.targets[later - 1, result] += trace * correction
