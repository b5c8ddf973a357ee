"""The time that a rollout takes to reach a standard error, beside GNU Backgammon, and on two cores.

Both play cubeless, untruncated, with no look-ahead and with variance reduction. The time for a
given error is time × error², which does not depend on the number of games; so by default the
peer, being slow, plays fewer of them.
"""

import math
import re
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

from benchmarks._gnubg import Gnubg
from benchmarks._positions import read_cases
from benchmarks.common import Estimate, parser, remembered, table
from nardi import Engine, Moment, gnubg_id
from nardi.engine.rollout import Rollout, rollout_plays
from nardi.parallel import Pool, open_executor

POSITIONS = 20
GAMES = 1296
SETTINGS = (
    "player 0 human",
    "player 1 human",
    "output digits 6",
    "evaluation chequerplay evaluation plies 0",
    "evaluation chequerplay evaluation cubeful off",
    "rollout cubeful off",
    "rollout truncation enable off",
    "rollout varredn on",
    "rollout chequerplay plies 0",
    "rollout chequerplay cubeful off",
    "rollout seed 1",
)


def main() -> None:
    flags = parser(__doc__)
    flags.add_argument("--peer-games", type=int, default=108, help=f"up to {GAMES}")
    given = flags.parse_args()
    count, games, peer_games = (2, 144, 18) if given.quick else (POSITIONS, GAMES, given.peer_games)
    cases = read_cases("backgammon-plays")
    moments = [Moment.from_position("backgammon", c["position"], c["dice"]) for c in cases]
    moments = [moment for moment in moments if moment.position.has_contact(moment.rules)]
    moments = moments[:: len(moments) // POSITIONS][:count]
    engine = Engine("backgammon", "expert", cubeless=True)
    results = [
        remembered(
            ("rollout", m, games, peer_games), lambda m=m: _both(engine, m, games, peer_games)
        )
        for m in moments
    ]
    rows = []
    for name, side, played in (("Nardi", "ours", games), ("GNU Backgammon", "peer", peer_games)):
        seconds = statistics.fmean(result[side][0] for result in results) * GAMES / played
        variance = statistics.fmean(result[side][1] ** 2 for result in results) * played / GAMES
        rows.append([name, played, f"{seconds:.1f}", f"{math.sqrt(variance):.4f}"])
    print(table(["", "games played", f"seconds for {GAMES:,}", f"error after {GAMES:,}"], rows))
    costs = [[r[side][0] * r[side][1] ** 2 for side in ("ours", "peer")] for r in results]
    ratio = Estimate.of(ours / peer for ours, peer in costs if peer)
    print(f"\nOur time for the same standard error, as a share of its time: {ratio:.3f}")
    with open_executor(2) as threads, open_executor(2, processes=True) as processes:
        _gains(engine, moments[0], 2, threads, processes)  # starts the workers
        gains = [_gains(engine, moment, games, threads, processes) for moment in moments]
    ours, machines = map(Estimate.of, zip(*gains, strict=True))
    print(f"Two cores against one, by the clock: {ours:.2f}")
    print(f"The same for two processes that each roll out half, and share nothing: {machines:.2f}")


def _both(engine: Engine, moment: Moment, games: int, peer_games: int) -> dict[str, Any]:
    """Each side's processor time and standard error, for the play that the peer likes best."""
    with Gnubg() as gnubg:
        for setting in (*SETTINGS, f"rollout trials {peer_games}"):
            gnubg.command(f"set {setting}")
        for command in ("new game", f"set gnubgid {gnubg_id(moment)}", "hint 1"):
            gnubg.command(command)
        started = gnubg.seconds
        gnubg.command("analyse rollout move 1")
        peer_seconds, report = gnubg.seconds - started, gnubg.command("hint 1")
    found = re.search(r"Rollout +(.+?) +Eq.*CL +([0-9.]+)\]", report, re.DOTALL)
    if not found:
        raise RuntimeError(f"GNU Backgammon gave no rollout: {report}")
    plays = [moment.parse_play(found[1])]
    rollout_plays(engine, moment, plays, Rollout(2, seed=0))  # loads the kernels
    started = time.process_time()
    [ours] = rollout_plays(engine, moment, plays, Rollout(games, seed=1))
    return {
        "ours": [time.process_time() - started, ours.stderr],
        "peer": [peer_seconds, float(found[2])],
    }


def _gains(
    engine: Engine, moment: Moment, games: int, threads: Pool, processes: Pool
) -> tuple[float, float]:
    """What a second core gives us, and what it gives at best: virtual cores slow each other."""
    roll_out = partial(rollout_plays, engine, moment, [engine.rank(moment)[0].play])
    halves = [Rollout(max(games // 2, 2), seed=seed) for seed in (1, 2)]
    alone = _by_the_clock(lambda: roll_out(Rollout(games, seed=1)))
    together = _by_the_clock(lambda: roll_out(Rollout(games, seed=1), threads))
    apart = _by_the_clock(lambda: list(processes.map(roll_out, halves)))
    return alone / together, alone / apart


def _by_the_clock(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


if __name__ == "__main__":
    main()
