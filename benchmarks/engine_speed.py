"""Processor time for a play of backgammon, beside a release's and GNU Backgammon's at 0 plies."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from benchmarks._gnubg import MONEY, Gnubg, board, context
from benchmarks._positions import read_cases
from benchmarks._release import source_of
from benchmarks.common import ROOT, Estimate, parser, table
from nardi import Engine, GameBatch, Moment

Cases = list[tuple[str, str]]
Timer = Callable[[str, bool, Cases], float]

CASES_A_ROUND = 100
RELEASE = "ea00409"


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument("--release", default=RELEASE, help="a checkout, a wheel or a git ref")
    given = flags.parse_args()
    cases = [(case["position"], case["dice"]) for case in read_cases("backgammon-plays")]
    ends = range(CASES_A_ROUND, len(cases) + 1, CASES_A_ROUND)
    rounds = [cases[end - CASES_A_ROUND : end] for end in ends]
    with (
        tempfile.TemporaryDirectory() as folder,
        _timer(ROOT / "src") as ours,
        _timer(source_of(given.release, Path(folder))) as released,
        Gnubg() as gnubg,
    ):
        # The first round compiles and warms up.
        times = [
            _round(part, ours, released, gnubg) for part in rounds[: 3 if given.quick else None]
        ]
    rows = []
    for name in times[0]:
        mine, peers = np.array([each[name] for each in times[1:]]).T * 1e6 / CASES_A_ROUND
        figures = [f"{Estimate.of(mine):.0f}", f"{Estimate.of(peers):.0f}"]
        rows.append([*name, *figures, f"{Estimate.of(mine / peers):.2f}"])
    print(table(["ours", "against", "µs a play", "its µs", "ratio"], rows))


def _round(
    cases: Cases, ours: Timer, released: Timer, gnubg: Gnubg
) -> dict[tuple[str, str], tuple[float, float]]:
    times = {}
    for level, cubeless in (("master", False), ("master", True), ("expert", False)):
        name = level + ", cubeless" * cubeless
        times[name, "the release"] = ours(level, cubeless, cases), released(level, cubeless, cases)
    moments = [Moment.from_position("backgammon", *case) for case in cases]
    started = gnubg.seconds
    for moment in moments:
        sides = board(moment.position.mover, moment.position.opponent)
        gnubg.call("findbestmove", sides, MONEY, context(0), moment.dice[:2])
    peers = gnubg.seconds - started
    times["expert, cubeless", "GNU Backgammon"] = ours("expert", True, cases), peers
    engine = Engine("backgammon", "expert", cubeless=True)
    batch = GameBatch("backgammon", len(moments), starts=moments)
    started = time.process_time()
    engine.choose_many(batch)
    times["expert, a GameBatch", "GNU Backgammon"] = time.process_time() - started, peers
    return times


@contextmanager
def _timer(source: Path) -> Iterator[Timer]:
    with subprocess.Popen(
        [sys.executable, Path(__file__).with_name("_timed_engine.py")],
        env=os.environ | {"PYTHONPATH": str(source)},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as process:

        def timed(level: str, cubeless: bool, cases: Cases) -> float:
            print(json.dumps([level, cubeless, cases]), file=process.stdin, flush=True)
            assert process.stdout
            return float(process.stdout.readline())

        yield timed


if __name__ == "__main__":
    main()
