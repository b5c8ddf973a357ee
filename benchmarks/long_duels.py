"""Long nardi with no look-ahead, against the heuristic, an earlier network and LongNardi."""

import os
from pathlib import Path

from benchmarks._duels import duel_table, expert_against
from benchmarks.common import parser
from nardi.game.rules.files import load_rules

FIRST_NETWORK = Path(__file__).parent / "baselines" / "long-first.npz"


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument("--games", type=int, default=2048)
    flags.add_argument("--earlier", type=Path, default=FIRST_NETWORK, metavar="WEIGHTS")
    flags.add_argument(
        "--longnardi",
        default=os.environ.get("NARDI_LONGNARDI"),
        metavar="COMMAND",
        help="LongNardi as a cmd: player, less its last word (default: $NARDI_LONGNARDI)",
    )
    given = flags.parse_args()
    games, rules = 32 if given.quick else given.games, load_rules("long")
    results = [
        ("the heuristic", expert_against("heuristic", rules, games)),
        (given.earlier.name, expert_against(given.earlier, rules, games)),
    ]
    if given.longnardi:
        its_rules = rules.replace(first_turn="doubles")
        results.append(
            ("LongNardi", expert_against(f"cmd:{given.longnardi} greedy", its_rules, games))
        )
    print(duel_table(results))
    if not given.longnardi:
        print("LongNardi was not played: give --longnardi, or set NARDI_LONGNARDI.")


if __name__ == "__main__":
    main()
