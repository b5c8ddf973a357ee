"""Our match equity table beside the published one that GNU Backgammon ships.

With --measure, first roll out the scores near the end of a match and store the corrections.
"""

import json
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from benchmarks.common import parser, table
from nardi import Engine, Moment
from nardi.engine.match_corrections import FILE, MEASURED, score_key
from nardi.engine.match_equity import MatchEquities, match_equities, opening_chances
from nardi.engine.pricing import stakes_at
from nardi.engine.search import Search
from nardi.engine.trials import Line, Trials, play_trials
from nardi.game.kernels.state import BLACK, WHITE
from nardi.parallel import Pool, open_executor

PUBLISHED = Path("/usr/share/gnubg/met/Kazaross-XG2.xml")
SHOWN = 9


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument("--measure", nargs="?", const="backgammon", metavar="VARIANT")
    flags.add_argument("--games", type=int, default=144, help="for each opening roll and starter")
    given = flags.parse_args()
    if given.measure:
        _store(Engine(given.measure), given.games)
    engine = Engine("backgammon")
    ours = MatchEquities(engine.rules, engine.network)
    rows = [
        [float(me.text or "") for me in row] for row in ElementTree.parse(PUBLISHED).iter("row")
    ]
    needs = range(1, 26)
    chances = np.array([[ours.chance(mine, theirs) for theirs in needs] for mine in needs])
    differences = abs(chances - [row[:25] for row in rows[:25]])
    shown = [
        [mine, *(f"{100 * x:.1f}" for x in chances[mine - 1, :SHOWN])] for mine in needs[:SHOWN]
    ]
    print(table(["needs", *map(str, needs[:SHOWN])], shown))
    print(
        f"\nFrom {PUBLISHED.stem}, up to 25 points: {differences.mean():.2%} on average,", end=" "
    )
    print(f"{differences.max():.2%} at most.")


def _store(engine: Engine, games: int) -> None:
    with open_executor() as pool:
        measure = partial(_correction, engine, games, pool)
        corrections = {score_key(*needs): round(measure(*needs), 4) for needs in MEASURED}
    stored = json.loads(FILE.read_text(encoding="utf-8"))
    recipe = {"network": engine.version, "games_an_opening": games}
    stored["games"][engine.rules.id] = {**recipe, "corrections": corrections}
    FILE.write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")


def _correction(engine: Engine, games: int, pool: Pool, trailer: int, leader: int) -> float:
    """What a game is worth to the trailer by rollout, less what the model says."""
    rules = engine.rules
    moment = Moment.start(rules, trailer, (0, trailer - leader))
    stakes = stakes_at(moment, engine.network)
    search, weights = Search(rules, engine.network, stakes), opening_chances(rules)
    starts = np.tile(moment.state, 2)
    starts["colour"] = WHITE, BLACK
    openings = search.rolled(starts)[0]
    weights = np.tile(weights, 2) / 2
    possible = np.flatnonzero(weights).tolist()
    trials = [Trials(Line(search, openings[i].tobytes()), range(games), seed=i) for i in possible]
    results = np.array([result[:, 0] for result in pool.map(play_trials, trials)])
    modelled = match_equities(rules, engine.network).modelled(stakes)
    correction = float(results.mean(axis=1) @ weights[possible]) - modelled
    stderr = np.sqrt(results.var(axis=1) @ weights[possible] ** 2 / games)
    print(
        f"Needing {trailer} against {leader}: {correction:+.4f}, standard error {stderr:.4f}",
        flush=True,
    )
    return correction


if __name__ == "__main__":
    main()
