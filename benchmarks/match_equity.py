"""Our match equity table beside the published one that GNU Backgammon ships.

With --measure, first roll out the scores near the end of a match and store them. It resumes.
"""

import json
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from benchmarks.common import Estimate, parser, table
from nardi import Engine, Moment
from nardi.engine.cube.match_equity import MatchEquities
from nardi.engine.cube.match_rollouts import FILE, score_key
from nardi.engine.cube.pricing import forget_match_stakes, stakes_at
from nardi.engine.search.expectimax import Search
from nardi.engine.search.trials import Line, Trials, play_trials
from nardi.game.kernels.rolls import opening_chances
from nardi.game.kernels.state import BLACK, WHITE
from nardi.parallel import Pool, open_executor

PUBLISHED = Path("/usr/share/gnubg/met/Kazaross-XG2.xml")
SHOWN = 9
MEASURED = [(trailer, leader) for leader in (2, 3) for trailer in range(leader + 1, 8)]
"""The points that each needs. Rolling out the Crawford scores too takes the table further from the
published one: without look-ahead, a trailer who needs two wins 31.8%, against its 32.3%."""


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
    """A score's rollout needs the scores that it leads to, so each is stored as it comes."""
    stored = json.loads(FILE.read_text(encoding="utf-8"))
    recipe = {"network": engine.version, "games_an_opening": games}
    if not recipe.items() <= stored["games"].get(engine.rules.id, {}).items():
        stored["games"][engine.rules.id] = {**recipe, "chances": {}}
    chances = stored["games"][engine.rules.id]["chances"]
    with open_executor(processes=True) as pool:
        for score in MEASURED:
            if (key := score_key(*score)) in chances:
                continue
            FILE.write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")
            forget_match_stakes()
            chance = _rolled_out(engine, games, pool, *score)
            print(f"{key}: {chance:.5f}", flush=True)
            chances[key] = round(chance.mean, 5)
    FILE.write_text(json.dumps(stored, indent=2) + "\n", encoding="utf-8")


def _rolled_out(engine: Engine, games: int, pool: Pool, trailer: int, leader: int) -> Estimate:
    """The trailer's chance. Each opening is played from both seats with the same dice."""
    rules = engine.rules
    moment = Moment.start(rules, trailer, (0, trailer - leader))
    stakes = stakes_at(moment, engine.network)
    search, weights = Search(rules, engine.network, stakes), opening_chances(rules)
    starts = np.tile(moment.state, 2)
    starts["colour"] = WHITE, BLACK
    openings, rolls = search.rolled(starts)[0].reshape(2, -1), np.flatnonzero(weights).tolist()
    trials = [
        Trials(Line(search, opening.tobytes()), range(games), seed=roll)
        for roll in rolls
        for opening in openings[:, roll]
    ]
    equities = np.array([result[:, 0] for result in pool.map(play_trials, trials)])
    middle, half = stakes.match_scale
    return Estimate.of(middle + half * weights[rolls] @ equities.reshape(-1, 2, games).mean(axis=1))


if __name__ == "__main__":
    main()
