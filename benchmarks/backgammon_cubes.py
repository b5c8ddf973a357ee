"""Close cube decisions: how near `master` and GNU Backgammon at 2 plies come to the judge."""

from collections.abc import Sequence
from typing import Any

from benchmarks._positions import in_resumable_parts, read_cases
from benchmarks.common import Estimate, parser, table
from nardi import Engine, read_moment

Equities = dict[str, Any]


def main() -> None:
    cases = read_cases("backgammon-cubes")[:: 20 if parser(__doc__).parse_args().quick else 1]
    ours = list(in_resumable_parts("cubes", cases, 50, _advise))
    at_score = [read_moment(case["xgid"]).match_length > 0 for case in cases]
    rows = []
    for name, wanted in (("all", (False, True)), ("money", (False,)), ("match", (True,))):
        these = [index for index in range(len(cases)) if at_score[index] in wanted]
        for title, measure in (("equity error", _error), ("loss", _loss)):
            mine = [1000 * measure(ours[i], cases[i]) for i in these]
            peers = [1000 * measure(cases[i]["gnubg2"], cases[i]) for i in these]
            difference = Estimate.of(a - b for a, b in zip(mine, peers, strict=True))
            figures = [
                f"{Estimate.of(mine):.2f}",
                f"{Estimate.of(peers):.2f}",
                f"{difference:+.2f}",
            ]
            rows.append([name, len(these), title, *figures])
    print("In thousandths of a point.\n")
    print(table(["cases", "count", "measure", "master", "GNU Backgammon", "difference"], rows))


def _advise(cases: Sequence[Equities]) -> list[Equities]:
    engine = Engine("backgammon")
    return [engine.cube(read_moment(case["xgid"])).to_dict() for case in cases]


def _error(answer: Equities, judge: Equities) -> float:
    return float(sum(abs(answer[key] - judge[key]) for key in ("no_double", "double_take")) / 2)


def _loss(answer: Equities, judge: Equities) -> float:
    """What the doubler's choice and the taker's give up, by the judge's equities."""
    doubled = min(judge["double_take"], 1)
    doubles = min(answer["double_take"], 1) > answer["no_double"]
    doublers = max(doubled, judge["no_double"]) - (doubled if doubles else judge["no_double"])
    takers = (judge["double_take"] if answer["double_take"] < 1 else 1) - doubled
    return float(doublers + takers)


if __name__ == "__main__":
    main()
