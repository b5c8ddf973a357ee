"""Tune a heuristic's weights by playing it against itself: `python -m tools.tune_heuristic GAME`.

Each round moves every weight up or down at random, plays that against the opposite change, and
steps towards the winner (SPSA). It prints the average of the later rounds. The shipped weights
are frozen, so this is for a new game.
"""

import click
import numpy as np
from numpy.typing import NDArray

from nardi.arena.heuristic import HeuristicPlayer, weights_for
from nardi.arena.playout import DiceTable, play_out
from nardi.game.rules.files import load_rules
from nardi.game.rules.options import Rules

PAIRS_A_ROUND = 64
RATE = 0.6
NUDGE, LEAST_NUDGE = 0.35, 4  # a share of the weight, and whole units


def points_a_game(
    rules: Rules, a: NDArray[np.float64], b: NDArray[np.float64], rng: np.random.Generator
) -> float:
    players = [HeuristicPlayer(rules, np.rint(weights).astype(np.int64)) for weights in (a, b)]
    lines, whites = np.divmod(np.arange(2 * PAIRS_A_ROUND), 2)
    points = play_out(rules, players, whites, DiceTable(rules, lines, rng)).points
    return float(np.mean(points * (1 - 2 * whites)))


@click.command(help=__doc__)
@click.argument("variant")
@click.option("--rounds", default=600, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(variant: str, rounds: int, seed: int) -> None:
    rules, rng = load_rules(variant), np.random.default_rng(seed)
    first = weights_for(rules).astype(np.float64)
    path = [first]
    for _ in range(rounds):
        size = np.maximum(NUDGE * np.maximum(abs(path[-1]), abs(first)), LEAST_NUDGE)
        nudge = size * rng.choice([-1, 1], len(first))
        lead = points_a_game(rules, path[-1] + nudge, path[-1] - nudge, rng)
        path.append(path[-1] + RATE * lead * nudge)
    tuned = np.mean(path[rounds * 2 // 3 :], axis=0)
    gain = np.mean([points_a_game(rules, tuned, first, rng) for _ in range(16)])
    click.echo(f"{np.rint(tuned).astype(int).tolist()}\n{gain:+.2f} points a game on the first")


if __name__ == "__main__":
    main()
