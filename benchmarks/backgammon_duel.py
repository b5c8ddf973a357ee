"""Backgammon against GNU Backgammon, cubeless, with no look-ahead on either side."""

from benchmarks._duels import duel_table, expert_against
from benchmarks.common import parser
from nardi.game.rules.files import load_rules


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument("--games", type=int, default=20_480)
    given = flags.parse_args()
    result = expert_against("gnubg:0", load_rules("backgammon"), 64 if given.quick else given.games)
    print(duel_table([("GNU Backgammon, 0 plies", result)]))


if __name__ == "__main__":
    main()
