"""Where a network loses equity: `expert`'s plays judged by `master`, by kind of position."""

from collections import defaultdict

from benchmarks._positions import unforced_plays
from benchmarks.common import Estimate, parser, table
from nardi import Engine, load_rules
from nardi.analysis.position_kinds import position_kind


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument("variant", nargs="?", default="long")
    flags.add_argument("--positions", type=int, default=3000, help="unforced plays from self-play")
    given = flags.parse_args()
    rules, size = load_rules(given.variant), 30 if given.quick else given.positions
    expert, master = (Engine(rules, level, cubeless=True) for level in ("expert", "master"))
    losses = defaultdict(list)
    for moment in unforced_plays(rules, size, seed=5):
        played = expert.choose(moment)
        ranked = master.rank(moment, [played])
        equity = next(each.equity for each in ranked if each.play == played)
        for kind in ("all", position_kind(moment)):
            losses[kind].append(1000 * (ranked[0].equity - equity))
    rows = [
        [
            kind,
            len(each),
            f"{Estimate.of(each):.1f}",
            f"{sum(each) / (sum(losses['all']) or 1):.0%}",
        ]
        for kind, each in sorted(losses.items(), key=lambda item: -sum(item[1]))
    ]
    print(table(["position", "plays", "thousandths lost a play", "share of the loss"], rows))


if __name__ == "__main__":
    main()
