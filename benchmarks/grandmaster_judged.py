"""`grandmaster` beside `master` on the plays and cube decisions that Open Sage has judged."""

from collections.abc import Callable, Sequence
from functools import partial

from benchmarks._judged import Case, cube_loss, play_loss, play_moment
from benchmarks._positions import in_resumable_parts, read_cases
from benchmarks.common import Estimate, parser, table
from nardi import Engine, read_moment
from nardi.parallel import open_executor

LEVELS = ("grandmaster", "master")
PART = 20


def main() -> None:
    step = 100 if parser(__doc__).parse_args().quick else 1
    rows = []
    for name, answer, loss in (("plays", _play, play_loss), ("cubes", _cube, cube_loss)):
        cases, losses = read_cases(f"backgammon-{name}")[::step], []
        for level in LEVELS:
            work = partial(_on_all_cores, partial(answer, level))
            answers = in_resumable_parts((name, level), cases, PART, work)
            losses.append([1000 * loss(*pair) for pair in zip(cases, answers, strict=True)])
        difference = Estimate.of(ours - masters for ours, masters in zip(*losses, strict=True))
        figures = (f"{Estimate.of(each):.2f}" for each in losses)
        rows.append([name, len(cases), *figures, f"{difference:+.2f}"])
    print("Thousandths of a point lost by a decision.\n")
    print(table(["set", "decisions", *LEVELS, "difference"], rows))


def _on_all_cores(answer: Callable[[Case], object], cases: Sequence[Case]) -> list[object]:
    with open_executor() as pool:
        return list(pool.map(answer, cases))


def _play(level: str, case: Case) -> str:
    return str(Engine("backgammon", level, cubeless=True).choose(play_moment(case)).after)


def _cube(level: str, case: Case) -> Case:
    return Engine("backgammon", level).cube(read_moment(case["xgid"])).to_dict()


if __name__ == "__main__":
    main()
