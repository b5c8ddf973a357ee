"""Strength against time, for networks of several shapes and for other number formats.

Each shape is fitted afresh to the same states from the shipped network's self-play, and then
plays that network. So few states flatter the small shapes.
"""

import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.common import Estimate, parser, table
from nardi import Engine
from nardi.arena.duel import duel
from nardi.engine.evaluation.context import build_context, inputs_of
from nardi.engine.evaluation.network import Network
from nardi.engine.kernels.choice import settle_each
from nardi.engine.kernels.evaluation import EvalContext
from nardi.engine.kernels.simd import aligned
from nardi.game.kernels.chance import set_roll_of_each
from nardi.game.kernels.rolls import ROLL_COUNT, ROLLS
from nardi.game.kernels.state import States
from nardi.game.turn.packing import as_states
from nardi.parallel import Pool, open_executor
from nardi.training.fitting import Learner
from nardi.training.selfplay import self_play
from nardi.training.trainer import FIRST_RATE, Recipe, new_network

SHAPES = [(128, 64), (256, 64, 64), (512, 128, 64), (768, 128, 64), (1024, 256, 64)]
PASSES = 4
TIMED_STATES, ROUNDS = 500, 20


def main() -> None:
    quick = parser(__doc__).parse_args().quick
    shipped = Engine("backgammon").network
    with open_executor() as pool, threadpool_limits(1):
        play = partial(self_play, shipped, True, Recipe.trace)
        chunks = list(pool.map(play, [(seed,) for seed in range(3 if quick else 250)]))
        states = as_states(b"".join(chunk.states.tobytes() for chunk in chunks))
        targets = np.concatenate([chunk.targets for chunk in chunks])
        fitted = pool.map(partial(_fitted, shipped, states, targets), SHAPES)
        networks = {"-".join(map(str, network.hidden)): network for network in fitted}
        networks["shipped, rounded to 8 bits"] = _rounded_to_bytes(shipped)
        results = {
            name: _duel(each, 64 if quick else 2048, pool) for name, each in networks.items()
        }
    contexts = {name: build_context(shipped.rules, networks[name]) for name in list(networks)[:-1]}
    contexts["shipped, in 32-bit floats"] = _in_floats(build_context(shipped.rules, shipped))
    usual, *times = _times([build_context(shipped.rules, shipped), *contexts.values()], states)
    ratios = {
        name: f"{Estimate.of(each / usual):.2f}" for name, each in zip(contexts, times, strict=True)
    }
    rows = [[name, results.get(name, ""), ratios.get(name, "")] for name in results | ratios]
    print(f"Fitted to {len(states):,} states.", end=" ")
    print(f"The shipped network picks a play in {Estimate.of(1e6 * usual):.1f} µs.\n")
    print(table(["network", "points a game against the shipped one", "time over its"], rows))


def _fitted(shipped: Network, states: States, targets: np.ndarray, shape: tuple) -> Network:
    learner = Learner(new_network(shipped.rules, shape).layers, 0.02)
    steps, random = PASSES * len(states) // Recipe.batch, np.random.default_rng(0)
    for step in range(steps):
        rows = random.integers(len(states), size=Recipe.batch)
        inputs = inputs_of(shipped, states.take(rows))
        learner.fit_chances(inputs, targets[rows], FIRST_RATE * (1 - step / steps))
    return replace(shipped, layers=tuple(learner.average))


def _rounded_to_bytes(network: Network) -> Network:
    """Each unit's weights get a scale of their own, and its bias stays whole."""
    layers = [layer.copy() for layer in network.layers]
    for weights in (layer[1:] for layer in layers):
        unit = abs(weights).max(axis=0) / 127 + 1e-12
        weights[:] = np.rint(weights / unit) * unit
    return replace(network, layers=tuple(layers))


def _in_floats(context: EvalContext) -> EvalContext:
    return context._replace(net=context.net._replace(weights=aligned(context.net.weights)))


def _duel(network: Network, games: int, pool: Pool) -> str:
    with tempfile.TemporaryDirectory() as folder:
        network.save(path := Path(folder, "network.npz"))
        result = duel(network.rules, path, "expert", games, pool=pool, luck=True)
    return f"{Estimate(result.ppg, result.ci95):+.3f}"


def _times(contexts: Sequence[EvalContext], states: States) -> np.ndarray:
    """[context, round]: the seconds to play one roll, as a search does. Round 0 warms up."""
    times, utility = np.zeros((len(contexts), ROUNDS + 1)), np.arange(-3, 4, dtype=np.float32)
    chances = np.zeros((TIMED_STATES * ROLL_COUNT, len(utility)), np.float32)
    for number, sample in enumerate(
        states[: times.shape[1] * TIMED_STATES].reshape(ROUNDS + 1, -1)
    ):
        for context, seconds in zip(contexts, times, strict=True):
            rolled = sample.take(np.arange(TIMED_STATES).repeat(ROLL_COUNT))
            set_roll_of_each(context.rules, rolled, np.tile(ROLLS, (TIMED_STATES, 1)))
            started = time.process_time()
            settle_each(context, rolled, utility, True, chances)
            seconds[number] = (time.process_time() - started) / len(rolled)
    return times[:, 1:]


if __name__ == "__main__":
    main()
