"""Processor time for a play, beside a release's and GNU Backgammon's at 0 plies."""

import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks._gnubg import MONEY, Gnubg, board, context
from benchmarks._positions import read_cases, unforced_plays
from benchmarks._release import RELEASE, Cases, Timer, as_cases, engine_timer, source_of
from benchmarks.common import ROOT, Estimate, parser, table
from nardi import Engine, GameBatch, Moment, load_rules

CASES_A_ROUND = 100


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument("--release", default=RELEASE, help="a checkout, a wheel or a git ref")
    given = flags.parse_args()
    cases = [(case["position"], case["dice"]) for case in read_cases("backgammon-plays")]
    cases = cases[: 3 * CASES_A_ROUND if given.quick else None]
    long_cases = as_cases(unforced_plays(load_rules("long"), len(cases), seed=3))
    ends = range(CASES_A_ROUND, len(cases) + 1, CASES_A_ROUND)
    rounds = [slice(end - CASES_A_ROUND, end) for end in ends]
    with (
        tempfile.TemporaryDirectory() as folder,
        engine_timer(ROOT / "src") as ours,
        engine_timer(source_of(given.release, Path(folder))) as released,
        Gnubg() as gnubg,
    ):
        # The first round compiles and warms up.
        times = [_round(cases[part], long_cases[part], ours, released, gnubg) for part in rounds]
    rows = []
    for name in times[0]:
        mine, peers = np.array([each[name] for each in times[1:]]).T * 1e6 / CASES_A_ROUND
        figures = [f"{Estimate.of(mine):.0f}", f"{Estimate.of(peers):.0f}"]
        rows.append([*name, *figures, f"{Estimate.of(mine / peers):.2f}"])
    print(table(["ours", "against", "µs a play", "its µs", "ratio"], rows))


def _round(
    cases: Cases, long_cases: Cases, ours: Timer, released: Timer, gnubg: Gnubg
) -> dict[tuple[str, str], tuple[float, float]]:
    times = {}
    for level, cubeless in (("master", False), ("master", True), ("expert", False)):
        name = level + ", cubeless" * cubeless
        times[name, "the release"] = _both(ours, released, "backgammon", level, cubeless, cases)
    for level in ("master", "expert"):
        name = f"{level}, long nardi", "the release"
        times[name] = _both(ours, released, "long", level, False, long_cases)
    moments = [Moment.from_position("backgammon", *case) for case in cases]
    started = gnubg.seconds
    for moment in moments:
        sides = board(moment.position.mover, moment.position.opponent)
        gnubg.call("findbestmove", sides, MONEY, context(0), moment.dice[:2])
    peers = gnubg.seconds - started
    times["expert, cubeless", "GNU Backgammon"] = ours("backgammon", "expert", True, cases), peers
    engine = Engine("backgammon", "expert", cubeless=True)
    batch = GameBatch("backgammon", len(moments), starts=moments)
    started = time.process_time()
    engine.choose_many(batch)
    times["expert, a GameBatch", "GNU Backgammon"] = time.process_time() - started, peers
    return times


def _both(ours: Timer, released: Timer, *question: Any) -> tuple[float, float]:
    return ours(*question), released(*question)


if __name__ == "__main__":
    main()
