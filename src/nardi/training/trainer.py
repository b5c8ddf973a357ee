"""Learning a game by self-play: play a round, fit to a replay of recent rounds, and repeat."""

import dataclasses
import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np
from threadpoolctl import threadpool_limits

from nardi.engine.evaluation.context import inputs_of
from nardi.engine.evaluation.network import Network, check_hidden
from nardi.engine.kernels.inputs import BOARD_INPUTS, INPUT_COUNTS
from nardi.engine.kernels.pruning import PRUNER_WIDTH
from nardi.errors import NardiError
from nardi.game.kernels.state import new_states
from nardi.game.rules.options import Rules
from nardi.parallel import Pool
from nardi.training.fitting import Learner, random_layers
from nardi.training.selfplay import Experience, self_play

HIDDEN = (512, 128, 64)
CHUNKS_IN_A_ROUND = 4
FEWEST_REPLAYED, MOST_REPLAYED = 100_000, 4_000_000
REPLAYED_SHARE = 0.25  # of all the states so far, so that early targets are soon forgotten
FIRST_RATE, TUNING_RATE, RIVALS_RATE = 0.003, 0.001, 0.0006
PRUNER_RATE = 0.01
NEW_UNIT_NOISE = 0.3
RIVALS = 3

# A new network first learns from single rolls, which are noisy but twenty times cheaper.
FIRST_GAMES = 20_000
FIRST_TRACE = 0.95  # with less, the result of a long game does not reach its opening in time
WELL_TRAINED_GAMES = 150_000


@dataclass(frozen=True)
class Recipe:
    """One run of training. It ends after `games`, or else after `minutes`."""

    games: int | None = None
    minutes: float = 10
    rate: float = TUNING_RATE  # it falls in a straight line to `final_rate`
    final_rate: float = 0.00005
    trace: float = 0.7  # the share of a state's correction that goes to the state before
    reuse: float = 6  # how many times a state is fitted, on average
    seed: int = 0
    batch: int = 2048
    rivals: int = 0  # how many other plays of a roll are fitted beside the one that was made


@dataclass(frozen=True)
class Progress:
    network: Network
    done: float  # the share of the run
    error: float  # root mean square, in points, of the network against its new targets


def usual_recipe(network: Network, with_rivals: bool | None = None) -> Recipe:
    """A well-trained network learns little from each state, so it needs more new ones.

    One that last learned with rivals goes on with them, or it would lose what they taught.
    """
    if with_rivals is None:
        with_rivals = any(run.get("rivals") for run in network.recipe[-1:])
    if with_rivals:
        if network.games < FIRST_GAMES:
            raise NardiError(
                f"rivals need a network that has played {FIRST_GAMES:,} games, and this run "
                f"starts from {network.games:,}: train without rivals first"
            )
        return Recipe(rate=RIVALS_RATE, reuse=3, batch=4096, rivals=RIVALS)
    own_games = sum(
        run["games"] for run in network.recipe if run.get("variant") == network.rules.id
    )
    if own_games >= WELL_TRAINED_GAMES:
        return Recipe(reuse=4, batch=4096)
    return Recipe(rate=TUNING_RATE if network.games else FIRST_RATE)


def inputs_version_for(rules: Rules) -> int:
    """Version 5 adds what matters where one checker holds a point."""
    if rules.pinning:
        return 4
    return 1 if rules.hitting else 5


def new_network(rules: Rules, hidden: tuple[int, ...] = HIDDEN, seed: int = 0) -> Network:
    rules.expect_one_game()
    check_hidden(hidden)
    random = np.random.default_rng(seed)
    version = inputs_version_for(rules)
    layers = random_layers((INPUT_COUNTS[version], *hidden, 2 * rules.max_points + 1), random)
    pruner = random_layers((BOARD_INPUTS, PRUNER_WIDTH, 1), random)
    return Network(rules, layers, pruner, inputs_version=version)


def adapted(network: Network, rules: Rules) -> Network:
    """A network to start from for other rules.

    A new result starts as a copy of the nearest, and new inputs with no weight.
    """
    rules.expect_one_game()
    if rules.pinning != network.rules.pinning:
        raise NardiError(
            f"a network for {network.rules.id} cannot learn {rules.id}: only one of them has pins"
        )
    old, new = network.rules.max_points, rules.max_points
    points = np.arange(-new, new + 1)
    output = network.layers[-1][:, points.clip(-old, old) + old]
    output[0] -= np.abs(points) > old
    if rules.giveaway != network.rules.giveaway:
        output = output[:, ::-1]
    version = max(network.inputs_version, inputs_version_for(rules))
    first = np.pad(network.layers[0], ((0, INPUT_COUNTS[version] - network.input_count), (0, 0)))
    layers = (first, *network.layers[1:-1], output)
    return dataclasses.replace(network, rules=rules, layers=layers, inputs_version=version)


def widened(network: Network, hidden: tuple[int, ...], seed: int = 0) -> Network:
    """The same evaluations from wider layers. New units copy old ones, with no output yet."""
    check_hidden(hidden)
    if len(hidden) != len(network.hidden) or min(np.subtract(hidden, network.hidden)) < 0:
        raise NardiError(f"layers of {'-'.join(map(str, network.hidden))} can only be made wider")
    random, layers = np.random.default_rng(seed), list(network.layers)
    for depth, (old, new) in enumerate(zip(network.hidden, hidden, strict=True)):
        copies = layers[depth][:, np.arange(old, new) % old]
        copies += (random.normal(0, NEW_UNIT_NOISE, copies.shape) * copies).astype(np.float32)
        layers[depth] = np.hstack([layers[depth], copies])
        layers[depth + 1] = np.pad(layers[depth + 1], ((0, new - old), (0, 0)))
    return dataclasses.replace(network, layers=tuple(layers))


def train(network: Network, recipe: Recipe, pool: Pool) -> Iterator[Progress]:
    """Yield the network after each round. With `games`, the seed decides the result."""
    rules, earlier = network.rules, network
    random = np.random.default_rng([recipe.seed, earlier.games])
    main, pruner = Learner(network.layers, 0.02), Learner(network.pruner, 0.1)
    replay = _Replay(2 * rules.max_points + 1)
    games, done, started = 0, 0.0, time.monotonic()
    # The cores are better spent on self-play, and one thread's sums do not vary.
    with threadpool_limits(1):
        playing = _start_round(network, recipe, network.games, pool)
        while done < 1:
            chunks, look_ahead = list(playing), network.games >= FIRST_GAMES
            games += sum(chunk.games for chunk in chunks)
            # The next round is played while this one is fitted.
            playing = _start_round(network, recipe, earlier.games + games, pool)
            rate = recipe.rate + done * (recipe.final_rate - recipe.rate)
            for chunk in chunks:
                replay.add(chunk)
                _fit_pruner(pruner, network, chunk, PRUNER_RATE * (1.1 - done))
            fitted = sum(len(chunk.states) for chunk in chunks) * (
                recipe.reuse if look_ahead else 1
            )
            for _ in range(math.ceil(fitted * replay.readiness / recipe.batch)):
                rows, groups = replay.sample(random, recipe.batch)
                inputs = inputs_of(network, replay.states.take(rows))
                main.fit_chances(
                    inputs, replay.targets[rows], rate, groups if recipe.rivals else None
                )
            minutes = (time.monotonic() - started) / 60
            done = games / recipe.games if recipe.games else minutes / recipe.minutes
            run = dataclasses.asdict(recipe) | {
                "variant": rules.id,
                "games": games,
                "minutes": round(minutes, 2),
                "done": round(min(done, 1), 3),
            }
            network = dataclasses.replace(
                earlier,
                layers=tuple(main.average),
                pruner=tuple(pruner.average),
                recipe=(*earlier.recipe, run),
            )
            error = np.mean([chunk.squared_error for chunk in chunks]) ** 0.5
            yield Progress(network, min(done, 1), float(error))


def _start_round(network: Network, recipe: Recipe, games: int, pool: Pool) -> Iterator[Experience]:
    look_ahead = network.games >= FIRST_GAMES
    trace = recipe.trace if look_ahead else FIRST_TRACE
    play = partial(self_play, network, look_ahead, trace, rivals=recipe.rivals)
    return pool.start(play, [(recipe.seed, games, chunk) for chunk in range(CHUNKS_IN_A_ROUND)])


def _fit_pruner(pruner: Learner, network: Network, chunk: Experience, rate: float) -> None:
    if len(chunk.candidates):
        inputs = inputs_of(network, chunk.candidates)[:, :BOARD_INPUTS]
        pruner.fit_ranking(inputs, chunk.candidate_equities, chunk.candidate_decisions, rate)


class _Replay:
    """A ring of the latest states and their targets."""

    def __init__(self, results: int) -> None:
        self.states = new_states(MOST_REPLAYED)
        self.targets = np.zeros((MOST_REPLAYED, results), np.float32)
        self._group_sizes = np.zeros(MOST_REPLAYED, np.int64)
        self._added = 0

    @property
    def readiness(self) -> float:
        """Below 1 while there are so few states that the network would overfit them."""
        return min(self._added / FEWEST_REPLAYED, 1)

    def add(self, chunk: Experience) -> None:
        rows = (self._added + np.arange(len(chunk.states))) % MOST_REPLAYED
        self.states[rows], self.targets[rows] = chunk.states, chunk.targets
        self._group_sizes[rows] = chunk.group_sizes
        self._added += len(rows)

    def sample(self, random: np.random.Generator, size: int) -> tuple[np.ndarray, np.ndarray]:
        """About `size` rows, in whole groups, and the length of each group."""
        window = max(self._added * REPLAYED_SHARE, min(self._added, FEWEST_REPLAYED))
        ages = random.integers(int(min(window, MOST_REPLAYED)), size=size)
        drawn = (self._added - 1 - ages) % MOST_REPLAYED
        firsts = drawn[self._group_sizes[drawn] > 0]
        lengths = self._group_sizes[firsts]
        offsets = np.arange(lengths.sum()) - (np.cumsum(lengths) - lengths).repeat(lengths)
        return (firsts.repeat(lengths) + offsets) % MOST_REPLAYED, lengths
