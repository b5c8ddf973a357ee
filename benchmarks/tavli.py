"""Plakoto and fevga: `expert` against the heuristic and a half-trained network, and `master`."""

import json
import time
from pathlib import Path

import numpy as np

from benchmarks._duels import expert_against
from benchmarks.common import Estimate, parser, remembered, table
from nardi import Engine, Moment, Rollout, Rules, load_rules, rollout_cube, variant_ids
from nardi.arena.levels import LevelPlayer
from nardi.arena.players import read_player
from nardi.arena.playout import DiceTable, play_out
from nardi.engine.cube import outcome_rates
from nardi.engine.evaluation.evaluator import Evaluator
from nardi.engine.evaluation.network import Network
from nardi.game.kernels.state import States

BASELINES = Path(__file__).parent / "baselines"


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument("variants", nargs="*", help="by default, plakoto and fevga")
    flags.add_argument("--games", type=int, default=512, help="with no look-ahead")
    flags.add_argument("--master-games", type=int, default=100)
    flags.add_argument(
        "--measure",
        action="store_true",
        help="instead, roll out the rates of results that price the mixed matches, and store them",
    )
    given = flags.parse_args()
    if given.measure:
        mixed = (game.id for name in variant_ids() for game in load_rules(name).rotation)
        for name in given.variants or dict.fromkeys(mixed):
            _store_rates(load_rules(name))
        return
    games, master_games = (16, 4) if given.quick else (given.games, given.master_games)
    names = given.variants or ["plakoto", "fevga"]
    columns = [_figures(load_rules(name), games, master_games) for name in names]
    print(f"Points a game less the luck, over {games:,} games, and {master_games} with master.\n")
    print(table(["", *names], [[key, *(each[key] for each in columns)] for key in columns[0]]))


def _figures(rules: Rules, games: int, master_games: int) -> dict[str, str]:
    half = BASELINES / f"{rules.id}-half.npz"
    heuristic, doubling = (expert_against(other, rules, games) for other in ("heuristic", half))
    pairs = [
        remembered(("master", rules.id, seed), lambda seed=seed: _master_pair(rules, seed))
        for seed in range(master_games // 2)
    ]
    turns = [seconds for pair in pairs for seconds in pair["turns"]]
    trained = Network.load(half).games, Evaluator(rules).network.games
    return {
        "expert against the heuristic": f"{Estimate(heuristic.ppg, heuristic.ci95):+.3f}",
        "master against expert": f"{Estimate.of(pair['gain'] for pair in pairs):+.3f}",
        "the last doubling of training": f"{Estimate(doubling.ppg, doubling.ci95):+.3f}",
        "games before and after it": "{:,} and {:,}".format(*trained),
        "master's mean turn, processor time": f"{np.mean(turns):.3f} s",
        "its slowest": f"{max(turns):.2f} s",
    }


def _master_pair(rules: Rules, seed: int) -> dict[str, object]:
    """Two games with the same dice. In these games a turn is one play."""
    referee = Evaluator(rules)
    master, turns = LevelPlayer(rules, "master", referee.network, seed), []
    Engine(rules).choose(Moment.from_position(rules, Moment.start(rules).position, "21"))  # loads

    def timed(states: States) -> States:
        for index in range(len(states)):
            started = time.process_time()
            master(states[index : index + 1])
            turns.append(time.process_time() - started)
        return states

    dice = DiceTable(rules, np.zeros(2, np.int64), np.random.default_rng(seed))
    with read_player("expert", rules).seat(rules, seed) as expert:
        games = play_out(rules, (timed, expert), np.arange(2), dice, referee)
    return {"gain": float((games.points - games.luck) @ [0.5, -0.5]), "turns": turns}


def _store_rates(rules: Rules) -> None:
    engine = Engine(rules, "expert")
    rolled = rollout_cube(engine, Moment.start(rules, starter=0), Rollout(seed=1))
    rates = [round(float(rate), 4) for rate in rolled.advice.chances.by_result]
    stored = json.loads(outcome_rates.FILE.read_text(encoding="utf-8"))
    stored["games"][rules.id] = {"network": engine.version, "games": rolled.games, "rates": rates}
    outcome_rates.FILE.write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")
    print(f"{rules.id}: {rates}, {rolled.advice.no_double:+.3f} ± {1.96 * rolled.stderr:.3f}")


if __name__ == "__main__":
    main()
