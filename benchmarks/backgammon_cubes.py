"""Close cube decisions: how near `master` and GNU Backgammon at 2 plies come to the judge."""

from collections.abc import Sequence

from benchmarks._judged import Case, cube_error, cube_loss
from benchmarks._positions import in_resumable_parts, read_cases
from benchmarks.common import Estimate, parser, table
from nardi import Engine, read_moment


def main() -> None:
    cases = read_cases("backgammon-cubes")[:: 20 if parser(__doc__).parse_args().quick else 1]
    ours = list(in_resumable_parts("cubes", cases, 50, _advise))
    at_score = [read_moment(case["xgid"]).match_length > 0 for case in cases]
    rows = []
    for name, wanted in (("all", (False, True)), ("money", (False,)), ("match", (True,))):
        these = [index for index in range(len(cases)) if at_score[index] in wanted]
        for title, measure in (("equity error", cube_error), ("loss", cube_loss)):
            mine = [1000 * measure(cases[i], ours[i]) for i in these]
            peers = [1000 * measure(cases[i], cases[i]["gnubg2"]) for i in these]
            difference = Estimate.of(a - b for a, b in zip(mine, peers, strict=True))
            figures = [
                f"{Estimate.of(mine):.2f}",
                f"{Estimate.of(peers):.2f}",
                f"{difference:+.2f}",
            ]
            rows.append([name, len(these), title, *figures])
    print("In thousandths of a point.\n")
    print(table(["cases", "count", "measure", "master", "GNU Backgammon", "difference"], rows))


def _advise(cases: Sequence[Case]) -> list[Case]:
    engine = Engine("backgammon")
    return [engine.cube(read_moment(case["xgid"])).to_dict() for case in cases]


if __name__ == "__main__":
    main()
