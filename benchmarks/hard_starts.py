"""Backgammon from primes, containment and back games: `expert` against Open Sage's 1ply.

Neither looks ahead. Each start is played from both sides with the same dice.
"""

import shlex
import sys
from collections.abc import Sequence
from functools import partial

import numpy as np

from benchmarks._duels import expert_against
from benchmarks._positions import in_resumable_parts, read_cases
from benchmarks.common import SHARED, Estimate, parser, table
from nardi import Engine, Moment, load_rules, read_moment
from nardi.arena.players import read_player
from nardi.arena.playout import DiceTable, play_out
from nardi.engine.evaluation.evaluator import Evaluator
from nardi.game.turn.packing import as_states

RULES = load_rules("backgammon")
SAGE = "cmd:" + shlex.join([sys.executable, str(SHARED / "peers" / "sage_player.py"), "1ply"])
FULL_PRIME = "XGID=a--------BBBBBBAAA-----gg-:0:0:1:00:0:0:0:0:10"


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument("--rounds", type=int, default=3, help="pairs of games from each start")
    flags.add_argument("--games", type=int, default=2048, help="from the opening position")
    given = flags.parse_args()
    cases = read_cases("backgammon-hard-starts")[:: 100 if given.quick else 1]
    rounds, rows = range(1 if given.quick else given.rounds), []
    for family in dict.fromkeys(case["family"] for case in cases):
        starts = [case["position"] for case in cases if case["family"] == family]
        pairs = [
            list(in_resumable_parts(("sage", seed), starts, 100, partial(_pairs, seed)))
            for seed in rounds
        ]
        # The games from one start are not independent, so the starts are the sample.
        wins = Estimate.of(np.mean(pairs, axis=0))
        rows.append([family, f"{2 * np.size(pairs):,}", f"{wins:+.3f}"])
    opening = expert_against(SAGE, RULES, 16 if given.quick else given.games)
    wins = Estimate(opening.ppg, opening.ci95)
    rows.append(["the opening position", f"{opening.games:,}", f"{wins:+.3f}"])
    print(table(["from", "games", "points a game, less the luck"], rows))
    advice = Engine(RULES).cube(read_moment(FULL_PRIME))
    print(f"\nmaster with a full outside prime: {advice.chances.win:.1%}, {advice.verdict}")


def _pairs(seed: int, positions: Sequence[str]) -> list[float]:
    states = b"".join(2 * Moment.from_position(RULES, each).state.tobytes() for each in positions)
    lines, whites = np.divmod(np.arange(2 * len(positions)), 2)
    random = np.random.default_rng([seed, *states[:26]])
    dice = DiceTable(RULES.replace(opening_roll="reroll"), lines, random)  # doubles may come first
    ours, theirs = (read_player(name, RULES).seat(RULES, seed) for name in ("expert", SAGE))
    with ours as expert, theirs as sage:
        games = play_out(RULES, (expert, sage), whites, dice, Evaluator(RULES), as_states(states))
    return list((games.points - games.luck).reshape(-1, 2) @ [0.5, -0.5])


if __name__ == "__main__":
    main()
