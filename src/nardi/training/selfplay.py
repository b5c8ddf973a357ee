"""One chunk of self-play, as a pure function that any worker can run."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from nardi.engine.evaluation.context import build_context
from nardi.engine.evaluation.network import Network
from nardi.engine.kernels.simd import Floats
from nardi.errors import NardiError
from nardi.game.kernels.chance import new_stream
from nardi.game.kernels.state import STATE, WHITE, States, new_states
from nardi.training.kernels.selfplay import LONGEST_GAME, Rivals, SampleBuffer, play_games
from nardi.training.starts import self_play_starts

STATES_IN_A_CHUNK = 4096
CANDIDATES_IN_A_CHUNK = 8192
PRUNING_MARGIN = 1.5  # tighter than in play: more states teach more than slightly better targets


@dataclass(frozen=True)
class Experience:
    games: int
    states: States
    targets: Floats  # the mover's chances
    group_sizes: NDArray[np.int64]  # of a played state with the rivals that follow it; 0 for those
    squared_error: float  # the mean, in points, of the network against the targets
    candidates: States
    candidate_equities: Floats
    candidate_decisions: NDArray[np.int64]


def self_play(
    network: Network, look_ahead: bool, trace: float, seed: tuple[int, ...], rivals: int = 0
) -> Experience:
    rules = network.rules
    points = np.arange(-rules.max_points, rules.max_points + 1, dtype=np.float32)
    utility = points / np.float32(typical_points(network))
    context = build_context(rules, network, PRUNING_MARGIN)
    samples = _new_buffer(len(points), len(context.plays.legal), rivals if look_ahead else 0)
    starts = self_play_starts(rules, np.random.default_rng(seed))
    games, size = play_games(
        context, starts, utility, new_stream(*seed), look_ahead, trace, samples
    )
    if not size:
        raise NardiError("there is nothing to learn: the bear-off tables play this whole game")
    states, targets, group_sizes = _grouped(samples, size)
    kept = samples.candidate_count[0]
    return Experience(
        games,
        states,
        np.where((states["colour"] == WHITE)[:, None], targets, targets[:, ::-1]),
        group_sizes,
        float(np.mean(((samples.targets[:size] - samples.estimates[:size]) @ points) ** 2)),
        samples.candidates[:kept],
        samples.candidate_equities[:kept],
        samples.candidate_decisions[:kept],
    )


def typical_points(network: Network) -> float:
    """The scale of a game's results, so that exploring and pruning mean the same in all."""
    return max(network.rules.max_points / 4, 1)


def _grouped(samples: SampleBuffer, size: int) -> tuple[States, Floats, NDArray[np.int64]]:
    """Each played state, and then its rivals. They share its correction, whose noise so cancels."""
    rivals, count = samples.rivals, samples.rivals.size[0]
    of = rivals.of[:count]
    groups = np.concatenate([np.arange(size), of])
    order = np.argsort(groups, kind="stable")
    states = np.concatenate([samples.states[:size], rivals.states[:count]], dtype=STATE)
    targets = np.vstack([samples.targets[:size], rivals.targets[:count] + samples.corrections[of]])
    sizes = np.bincount(groups, minlength=len(groups))
    return states[order], targets[order], sizes[order]


def _new_buffer(results: int, plays: int, rivals: int) -> SampleBuffer:
    size = STATES_IN_A_CHUNK + LONGEST_GAME
    return SampleBuffer(
        new_states(size),
        np.zeros((size, results), np.float32),
        np.zeros((size, results), np.float32),
        np.zeros((size, results), np.float32),
        np.zeros(size, np.bool_),
        new_states(CANDIDATES_IN_A_CHUNK),
        np.zeros(CANDIDATES_IN_A_CHUNK, np.float32),
        np.zeros(CANDIDATES_IN_A_CHUNK, np.int64),
        np.zeros(1, np.int64),
        Rivals(
            rivals,
            new_states(size * rivals),
            np.zeros((size * rivals, results), np.float32),
            np.zeros(size * rivals, np.int64),
            np.zeros(1, np.int64),
        ),
        np.zeros(plays),
        new_states(1),
        np.zeros(results, np.float32),
    )
