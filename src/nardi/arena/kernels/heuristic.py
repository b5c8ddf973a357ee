"""A player without a network: a weighted sum of what a club player looks at."""

from nardi.arena.kernels.pin_heuristic import Weights, contact_score
from nardi.game.kernels.bits import count_bits, highest_bit, lowest_bit, points_with
from nardi.game.kernels.packed_rules import PackedRules
from nardi.game.kernels.plays import Plays, generate_plays
from nardi.game.kernels.rolls import FACE_COUNT
from nardi.game.kernels.state import BAR, HOME_POINTS, NAME_DOUBLE, OFF, Board, State, States
from nardi.game.kernels.steps import HOME_MASK, POINTS_MASK, across, movable
from nardi.game.kernels.turns import end_play, set_roll
from nardi.jit import inner, kernel

# The terms, in the order of the weights. A game with pins shares only the first five.
BORNE_OFF, PIPS_OUTSIDE, CROSSOVERS, HOME_SPREAD, PIPS = range(5)
ON_HEAD, STACKED, REARMOST, OWN_EXITS, OWN_DICE = range(5, 10)
BLOCKS, LONGEST_BLOCK, THEIR_EXITS, THEIR_DICE, THEIR_MOVES = range(10, 15)
LOCKED_IN, LOCKED_OUT, THEIR_HOME = range(15, 18)


@kernel
def decide_by_heuristic(rules: PackedRules, states: States, weights: Weights, plays: Plays) -> None:
    for index in range(len(states)):
        state = states[index]
        if state.phase == NAME_DOUBLE:
            die = _best_double(rules, state, plays)
            set_roll(rules, state, die, die)
            continue
        count = generate_plays(rules, state, plays)
        best, best_score = plays.legal[0], -(1 << 62)
        for node in plays.legal[:count]:
            score = _score(rules, plays.states[node], weights)
            if score > best_score:
                best, best_score = node, score
        states[index] = plays.states[best]
        end_play(rules, states[index])


@inner
def _best_double(rules: PackedRules, state: State, plays: Plays) -> int:
    """The highest double that can be played in full, unless the aim is to be slow."""
    for die in range(1 if rules.giveaway else FACE_COUNT, 1, -1):
        plays.states[-1] = state
        set_roll(rules, plays.states[-1], die, die)
        generate_plays(rules, plays.states[-1], plays)
        if plays.states[plays.legal[0]].die_count == 0:
            return die
    return 1


@inner
def _score(rules: PackedRules, state: State, weights: Weights) -> int:
    mine, theirs = points_with(state.mover, 1), points_with(state.opponent, 1)
    score = _race_score(state, weights)
    if rules.pinning:
        return score + contact_score(rules, state, weights)
    if across(rules, mine | _ahead_of(mine)) & (theirs | _ahead_of(theirs)):
        score += _freedom_score(rules, state, weights) + _blocking_score(rules, state, weights)
        if weights[LOCKED_IN] or weights[LOCKED_OUT] or weights[THEIR_HOME]:
            score += _prime_score(rules, state, weights)
    return score


@inner
def _ahead_of(occupied: int) -> int:
    """The points that a side's rearmost checker has still to pass."""
    return (1 << max(highest_bit(occupied), 0)) - 1 & POINTS_MASK


@inner
def _race_score(state: State, weights: Weights) -> int:
    pips = pips_outside = crossovers = 0
    for point in range(1, BAR):
        pips += state.mover[point] * point
        pips_outside += state.mover[point] * max(point - HOME_POINTS, 0)
        crossovers += state.mover[point] * ((point - 1) // HOME_POINTS)
    return int(
        weights[BORNE_OFF] * state.mover[OFF]
        + weights[PIPS] * pips
        + weights[PIPS_OUTSIDE] * pips_outside
        + weights[CROSSOVERS] * crossovers
        + weights[HOME_SPREAD] * count_bits(points_with(state.mover, 1) & HOME_MASK)
    )


@inner
def _freedom_score(rules: PackedRules, state: State, weights: Weights) -> int:
    """Get off the head, keep a way out of it, and keep every number playable."""
    mine, closed = points_with(state.mover, 1), across(rules, points_with(state.opponent, 1))
    stacked = playable = 0
    for point in range(HOME_POINTS + 1, rules.head):
        stacked += max(state.mover[point] - 2, 0)
    for die in range(1, FACE_COUNT + 1):
        playable += movable(rules, mine, closed, die) & ~HOME_MASK != 0
    on_head = state.mover[rules.head]
    return int(
        weights[ON_HEAD] * on_head
        + weights[STACKED] * stacked
        + weights[REARMOST] * highest_bit(mine)
        + weights[OWN_EXITS] * count_bits(mine & _exits(rules)) * min(on_head, FACE_COUNT)
        + weights[OWN_DICE] * playable
    )


@inner
def _blocking_score(rules: PackedRules, state: State, weights: Weights) -> int:
    """Hold points in the opponent's way, best in a row and in front of the head."""
    theirs = points_with(state.opponent, 1)
    blocks = across(rules, points_with(state.mover, 1)) & _ahead_of(theirs)
    longest, runs = 0, blocks
    while runs:
        longest, runs = longest + 1, runs & runs >> 1
    playable = moves = 0
    for die in range(1, FACE_COUNT + 1):
        sources = movable(rules, theirs, blocks, die) & ~HOME_MASK
        playable += sources != 0
        moves += count_bits(sources)
    on_head = state.opponent[rules.head]
    return int(
        weights[BLOCKS] * count_bits(blocks)
        + weights[LONGEST_BLOCK] * min(longest, FACE_COUNT) ** 2
        + weights[THEIR_EXITS] * count_bits(blocks & _exits(rules)) * min(on_head, FACE_COUNT)
        + weights[THEIR_DICE] * playable
        + weights[THEIR_MOVES] * moves
    )


@inner
def _prime_score(rules: PackedRules, state: State, weights: Weights) -> int:
    """Keep checkers behind a prime, get out from behind one, and stay in the opponent's home."""
    mine = across(rules, points_with(state.mover, 1))
    theirs = across(rules, points_with(state.opponent, 1))
    return int(
        weights[LOCKED_IN] * _behind_primes(state.opponent, mine)
        + weights[LOCKED_OUT] * _behind_primes(state.mover, theirs)
        + weights[THEIR_HOME] * count_bits(mine & HOME_MASK)
    )


@inner
def _behind_primes(board: Board, closed: int) -> int:
    """Each checker behind four points in a row counts 1, behind five 2, and behind six 3."""
    pairs = closed & closed >> 1
    runs, total = pairs & pairs >> 2, 0
    for _ in range(3):
        for point in range(lowest_bit(runs), BAR):
            total += board[point]
        runs &= runs >> 1
    return total


@inner
def _exits(rules: PackedRules) -> int:
    """The six points that one die reaches from the head."""
    return HOME_MASK << rules.head >> FACE_COUNT + 1 & POINTS_MASK
