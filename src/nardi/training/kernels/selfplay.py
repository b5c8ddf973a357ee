"""Self-play: playing games, and finding a training target for each of their states.

A state's target is the average over all 21 rolls of the best play's chances, plus a share of
what the network turned out to misjudge later in the game. The dice add no noise to it.
Each roll is played through all of its rungs and handed-over dice, as a search plays it, so no
target rests on what the network thinks of the middle of a turn.
The rivals of a play are the best other plays of its roll. They get targets too, but are not
played on.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardi.engine.kernels.choice import decide, decision_is_due, settle
from nardi.engine.kernels.evaluation import (
    EvalContext,
    copy_chances,
    evaluate_state,
    expected_utility,
)
from nardi.engine.kernels.simd import Floats
from nardi.game.kernels.bits import same_state
from nardi.game.kernels.chance import Stream, random_below, roll_at_random
from nardi.game.kernels.plays import generate_plays
from nardi.game.kernels.rolls import ROLL_CHANCES, ROLL_COUNT, ROLLS
from nardi.game.kernels.state import BAR, PLAY, ROLL, State, States
from nardi.game.kernels.turns import end_play, set_roll
from nardi.jit import inner, kernel, outlined

LONGEST_GAME = 1000

# Exploration, in chances out of 100.
RANDOM_STARTS = 15  # one side plays at random for a while, which leads to back games and primes
HIT_STARTS = 5  # some checkers start on the bar
NOISY_PLAYS = 20  # a play is picked among those that are nearly the best
RANDOM_PLAYS = 1

PLAY_NOISE = 0.15
AT_RANDOM = 1000.0
MOST_RANDOM_DECISIONS = 40

RIVAL_MARGIN = 0.05  # a play further behind the best is no rival
NOTHING_AT_STAKE = 0.002  # the best play's lead over the last rival


class Rivals(NamedTuple):
    most: int  # for each play
    states: States
    targets: Floats
    of: NDArray[np.int64]  # the row of the play that was made instead
    size: NDArray[np.int64]


class SampleBuffer(NamedTuple):
    """What self-play records. All chances are White's."""

    states: States
    targets: Floats
    corrections: Floats  # what later states add to each target
    estimates: Floats  # the network's own chances
    greedy: NDArray[np.bool_]  # the state was reached by the best play
    candidates: States  # the plays of some decisions, for the pruning network
    candidate_equities: Floats
    candidate_decisions: NDArray[np.int64]
    candidate_count: NDArray[np.int64]
    rivals: Rivals
    equities: NDArray[np.float64]  # of the plays in `EvalContext.plays`
    trial: States
    trial_chances: Floats


@kernel
def play_games(
    context: EvalContext,
    starts: States,
    utility: Floats,
    stream: Stream,
    look_ahead: bool,
    trace: float,
    samples: SampleBuffer,
) -> tuple[int, int]:
    """Play until `samples` is full. Returns the numbers of games and of states."""
    games = size = 0
    while max(size, games) + LONGEST_GAME < len(samples.states):
        first = size
        samples.states[size] = starts[random_below(stream, len(starts))]
        if context.rules.hitting and random_below(stream, 100) < HIT_STARTS:
            _send_back(samples.states[size], stream)
        random_colour, random_until = random_below(stream, 2), first
        if random_below(stream, 100) < RANDOM_STARTS:
            random_until += random_below(stream, MOST_RANDOM_DECISIONS)
        while not evaluate_state(context, samples.states[size], samples.estimates[size]):
            if size - first == LONGEST_GAME:
                break
            at_random = size < random_until and samples.states[size].colour == random_colour
            _advance(context, utility, stream, look_ahead, at_random, samples, size)
            size += 1
        _pass_corrections_back(samples, first, size, trace, look_ahead)
        # A game's last state is not kept, so its rivals have nothing to be compared with.
        while samples.rivals.size[0] and samples.rivals.of[samples.rivals.size[0] - 1] == size:
            samples.rivals.size[0] -= 1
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
    context: EvalContext,
    utility: Floats,
    stream: Stream,
    look_ahead: bool,
    at_random: bool,
    samples: SampleBuffer,
    now: int,
) -> None:
    """Find a state's target, and make the next state."""
    after = now + 1
    if look_ahead:
        _find_target(context, utility, samples, samples.states[now], samples.targets[now])
    samples.states[after] = samples.states[now]
    if samples.states[after].phase == ROLL:
        roll_at_random(context.rules, samples.states[after], stream, False)
    samples.trial[0] = samples.states[after]
    chances = samples.trial_chances if look_ahead else samples.targets[now]
    decide(context, samples.states, after, utility, look_ahead, chances)
    samples.greedy[after] = True
    draw = random_below(stream, 100)
    explores = at_random or draw < NOISY_PLAYS
    if samples.trial[0].phase != PLAY or not (explores or samples.rivals.most):
        return
    count = _judge_plays(context, utility, samples, after, explores)
    if explores:
        noise = AT_RANDOM if at_random or draw < RANDOM_PLAYS else PLAY_NOISE
        _explore(context, stream, noise, samples, after, count)
    _keep_rivals(context, utility, samples, after, count)


@outlined
def _find_target(
    context: EvalContext, utility: Floats, samples: SampleBuffer, state: State, target: Floats
) -> None:
    rolls = state.phase == ROLL
    target[:] = 0
    for roll in range(ROLL_COUNT if rolls else 1):
        samples.trial[0] = state
        if rolls:
            set_roll(context.rules, samples.trial[0], ROLLS[roll, 0], ROLLS[roll, 1])
        settle(context, samples.trial, 0, utility, True, samples.trial_chances)
        weight = ROLL_CHANCES[roll] if rolls else 1.0
        for result in range(len(utility)):
            target[result] += weight * samples.trial_chances[result]


@inner
def _judge_plays(
    context: EvalContext, utility: Floats, samples: SampleBuffer, after: int, for_pruner: bool
) -> int:
    """Find the equity of every play of the trial's dice. Returns how many there are."""
    plays, colour = context.plays, samples.trial[0].colour
    count = generate_plays(context.rules, samples.trial[0], plays)
    kept = samples.candidate_count[0]
    keep = for_pruner and count > 2 and kept + count <= len(samples.candidates)
    for index in range(count):
        node = plays.legal[index]
        if keep:
            samples.candidates[kept + index] = plays.states[node]
        end_play(context.rules, plays.states[node])
        evaluate_state(context, plays.states[node], samples.trial_chances)
        samples.equities[index] = expected_utility(samples.trial_chances, utility, colour)
        if keep:
            samples.candidate_equities[kept + index] = samples.equities[index]
            samples.candidate_decisions[kept + index] = after
    samples.candidate_count[0] += count * keep
    return count


@inner
def _explore(
    context: EvalContext,
    stream: Stream,
    noise: float,
    samples: SampleBuffer,
    after: int,
    count: int,
) -> None:
    """Pick among the judged plays, with noise on each equity."""
    best = chosen = chosen_noisy = -np.inf
    for index in range(count):
        value = samples.equities[index]
        noisy = value + noise * random_below(stream, 1024) / 1024
        best = max(best, value)
        if noisy > chosen_noisy:
            chosen, chosen_noisy = value, noisy
            samples.states[after] = context.plays.states[context.plays.legal[index]]
    samples.greedy[after] = chosen == best


@inner
def _keep_rivals(
    context: EvalContext, utility: Floats, samples: SampleBuffer, after: int, count: int
) -> None:
    rivals, first = samples.rivals, samples.rivals.size[0]
    end, best, lead = first, -np.inf, 0.0
    for _ in range(count):
        top = np.argmax(samples.equities[:count])
        best = max(best, samples.equities[top])
        if end == first + rivals.most or best - samples.equities[top] > RIVAL_MARGIN:
            break
        lead, samples.equities[top] = best - samples.equities[top], -np.inf
        rivals.states[end] = context.plays.states[context.plays.legal[top]]
        rival, made = rivals.states[end], samples.states[after]
        exact = evaluate_state(context, rival, samples.trial_chances)
        if not exact and rival.colour == made.colour and not same_state(rival, made):
            end += 1
    if lead < NOTHING_AT_STAKE:
        return
    for row in range(first, end):
        _find_target(context, utility, samples, rivals.states[row], rivals.targets[row])
        rivals.of[row] = after
    rivals.size[0] = end


@inner
def _pass_corrections_back(
    samples: SampleBuffer, first: int, end: int, trace: float, look_ahead: bool
) -> None:
    """With look-ahead, a correction skips the middle of a turn and stops at an exploring play.

    A new network's best play is little better than any, and results must reach the opening.
    """
    copy_chances(samples.estimates[end], samples.targets[end])
    for result in range(samples.targets.shape[1]):
        correction = 0.0
        for later in range(end, first, -1):
            if look_ahead and not samples.greedy[later]:
                correction = 0.0
            elif not (look_ahead and decision_is_due(samples.states[later])):
                correction = samples.targets[later, result] - samples.estimates[later, result]
            samples.corrections[later - 1, result] = trace * correction
            samples.targets[later - 1, result] += trace * correction
