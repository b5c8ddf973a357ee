"""`expert` against the network that a release has for the same game, with no look-ahead."""

import tempfile
from pathlib import Path

from benchmarks._duels import expert_against
from benchmarks._release import RELEASE, source_of
from benchmarks.common import Estimate, parser, table
from nardi.engine.evaluation.network import Network, rules_of
from nardi.engine.evaluation.registry import distance, network_path
from nardi.game.rules.files import load_rules

TARGETS = {
    "backgammon": 0,
    "long": 0.12,
    "crazy": 0.11,
    "crazy-gulbar": 0.2,
    "crossed": 0.02,
    "crossed-kush": 0.015,
    "giveaway": 0.03,
    "gul-bara": 0.21,
    "gulbar": 0.07,
    "handover": 0.075,
    "khachapuri": 0.285,
    "kush": 0.095,
    "matador": 0.075,
}
"""For a relative of long nardi, half of what two plies gained over the first release's network."""


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument("variants", nargs="*", default=list(TARGETS))
    flags.add_argument("--games", type=int, default=1024)
    flags.add_argument("--release", default=RELEASE, help="a checkout, a wheel or a git ref")
    given = flags.parse_args()
    games, rows = 16 if given.quick else given.games, []
    with tempfile.TemporaryDirectory() as folder:
        files = sorted(source_of(given.release, Path(folder)).rglob("networks/*.npz"))
        for name in given.variants:
            rules = load_rules(name)
            released = min(files, key=lambda path: distance(rules, rules_of(path)))
            ours, theirs = Network.load(network_path(rules)), Network.load(released)
            wins = "the same network"
            if ours.version != theirs.version:
                result = expert_against(released, rules, games)
                wins = f"{Estimate(result.ppg, result.ci95):+.3f}"
            rows.append([name, f"{ours.games:,}", f"{theirs.games:,}", wins, TARGETS.get(name, "")])
    print(f"Points a game less the luck, over {games:,} games.\n")
    print(table(["game", "games of training", "the release's", "we win", "wanted"], rows))


if __name__ == "__main__":
    main()
