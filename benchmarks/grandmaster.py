"""`grandmaster` against `master`: its time, and who is right where they differ.

The judge is a rollout to the end of the game, with dice of its own, in which close plays are
searched one ply.
"""

import resource
import tempfile
import time
import zlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from benchmarks._positions import in_resumable_parts, unforced_plays
from benchmarks._release import RELEASE, as_cases, engine_timer, source_of
from benchmarks.common import Estimate, parser, table
from nardi import Engine, Moment, load_rules
from nardi.engine.cube.payoffs import sign_of
from nardi.engine.engine import search_at
from nardi.engine.search.short_rollouts import LOOK_AHEAD, SEED
from nardi.engine.search.trials import Line, Trials, play_trials
from nardi.parallel import open_executor

PART = 20


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument("variants", nargs="*", default=["backgammon", "long"])
    flags.add_argument("--positions", type=int, default=600, help="unforced plays from self-play")
    flags.add_argument("--games", type=int, default=216, help="of the judge, for each play")
    flags.add_argument("--release", default=RELEASE, help="a checkout, a wheel or a git ref")
    given = flags.parse_args()
    size, games = (2 * PART, 12) if given.quick else (given.positions, given.games)
    rows = []
    with (
        tempfile.TemporaryDirectory() as folder,
        engine_timer(source_of(given.release, Path(folder))) as released,
    ):
        for name in given.variants:
            moments = unforced_plays(load_rules(name), size, seed=4)
            released(name, "master", True, as_cases(moments[:2]))  # compiles and loads

            def work(part: Sequence[Moment], name: str = name) -> list[list[float | None]]:
                peers = released(name, "master", True, as_cases(part)) / len(part)
                with open_executor() as pool:
                    return [[*row, peers] for row in pool.map(partial(_decide, games), part)]

            results = list(in_resumable_parts((games, given.release), moments, PART, work))
            gains = [1000 * gain for gain, _, _ in results if gain is not None]
            peers = sum(seconds for _, _, seconds in results) / size
            ratio = Estimate.of(seconds / peers for _, seconds, _ in results)
            gain = f"{Estimate.of(gains):+.1f}" if gains else ""
            rows.append([name, size, len(gains), gain, f"{ratio.mean * peers:.2f}", f"{ratio:.0f}"])
    header = ["game", "plays", "differ", "thousandths gained there", "s a play"]
    print(table([*header, "times the released master's"], rows))
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e3:.0f} MB")


def _decide(games: int, moment: Moment) -> tuple[float | None, float]:
    """What `grandmaster`'s play gains over `master`'s, if it is another, and its time."""
    master, grandmaster = (
        Engine(moment.rules, level, cubeless=True) for level in ("master", "grandmaster")
    )
    usual, started = master.choose(moment), time.thread_time()
    chosen, seconds = grandmaster.choose(moment), time.thread_time() - started
    if chosen == usual:
        return None, seconds
    search = search_at(master, moment)
    lines = (Line(search, moment.after(play).state.tobytes()) for play in (chosen, usual))
    # Each decision has dice of its own, so that the judge's errors are independent.
    seed = SEED + 1 + zlib.crc32(moment.state.tobytes())
    ours, masters = (play_trials(Trials(line, range(games), seed, LOOK_AHEAD)) for line in lines)
    return sign_of(moment.colour) * float((ours - masters)[:, 0].mean()), seconds


if __name__ == "__main__":
    main()
