"""`expert` in each relative of long nardi, against the heuristic and the plain long network."""

from benchmarks._duels import expert_against
from benchmarks.common import Estimate, parser, table
from nardi.engine.evaluation.registry import network_path
from nardi.game.rules.files import game_ids, load_rules

RELATIVES = [
    name
    for name in game_ids()
    if load_rules(name).direction == "same" and not name.startswith("long")
]


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument("--games", type=int, default=1024, help="against the network")
    flags.add_argument("variants", nargs="*", default=RELATIVES)
    given = flags.parse_args()
    games, plain = 16 if given.quick else given.games, network_path(load_rules("long"))
    rows = []
    for name in given.variants:
        rules = load_rules(name)
        # The margin over the heuristic is wide, so fewer games show it.
        results = [expert_against("heuristic", rules, max(games // 4, 4))]
        if network_path(rules) != plain:
            results.append(expert_against(plain, rules, games))
        cells = [f"{Estimate(result.ppg, result.ci95):+.3f}" for result in results]
        rows.append([name, network_path(rules).stem, *cells, "the same player"][:4])
    print(f"Points a game less the luck, over {max(games // 4, 4):,} and {games:,} games")
    print(table(["game", "network", "against the heuristic", "against the long network"], rows))


if __name__ == "__main__":
    main()
