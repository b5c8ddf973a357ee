"""Random games of backgammon on one core: our kernels and batched interface beside OpenSpiel."""

import random

import numpy as np
import pyspiel

from benchmarks.common import compare_rates, parser, table
from nardi.game.batch import GameBatch

BATCH = 4096


def open_spiel_games(count: int) -> int:
    game = pyspiel.load_game("backgammon")
    for _ in range(count):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                actions, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(random.choices(actions, chances)[0])
            else:
                state.apply_action(random.choice(state.legal_actions()))
    return count


def stepped_games(batch: GameBatch, rng: np.random.Generator, steps: int) -> int:
    """Choose every action in Python, as a learner would. Returns how many games ended."""
    rows, ended = np.arange(len(batch)), 0
    for _ in range(steps):
        slots = (rng.random(len(batch)) * batch.legal_counts).astype(np.intp)
        _, over = batch.step(batch.legal_actions[rows, slots])
        ended += int(over.sum())
    return ended


def main() -> None:
    rounds = 2 if parser(__doc__).parse_args().quick else 15
    random.seed(1)
    rng = np.random.default_rng(1)
    whole, stepped = GameBatch("backgammon", BATCH, seed=1), GameBatch("backgammon", BATCH, seed=2)
    stepped_games(stepped, rng, 600)  # spread the games over all their stages
    ways = {
        "whole playouts, `finish_at_random`": lambda: len(whole.finish_at_random()),
        f"`step` from Python, {BATCH:,} games at once": lambda: stepped_games(stepped, rng, 400),
    }
    rows = []
    for name, ours in ways.items():
        mine, theirs, ratio = compare_rates(ours, lambda: open_spiel_games(200), rounds)
        rows.append([name, f"{mine:,.0f}", f"{theirs:,.0f}", f"{ratio:.1f}"])
    print(table(["random games a second", "Nardi", "OpenSpiel", "ratio"], rows))


if __name__ == "__main__":
    main()
