"""Many games between people on one `nardi serve` with SQLite.

Each table makes one game action a second. A roll counts as answered only when its dice arrive,
so it includes the opponent's link and two commits. Times run from when the action was due, not
from when it was sent, so a server that falls behind cannot hide its queue.

By default this measures how soon actions are answered while the server analyses matches. With
--release it compares the server's processor time for an action with another version's.
"""

import contextlib
import gc
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import httpx
import psutil
import uvloop

from benchmarks._release import source_of
from benchmarks._tables import Game, play
from benchmarks.common import ROOT, Estimate, parser, table
from nardi.formats.matches import write_match
from nardi.game.match import Match
from nardi.web.serving import allow_many_sockets
from tests.support.serving import ServerProcess
from tests.support.visitors import Visitor, ok

LIMIT = 0.1
WANTED_SHARE = 0.99
WANTED_RATIO = 0.5
WARM_UP_SECONDS = 4


@contextlib.contextmanager
def serving(folder, source=ROOT / "src"):
    """A new server that runs the package in the folder `source`, and a client for it."""
    database = Path(tempfile.mkdtemp(dir=folder)) / "nardi.sqlite"
    with (
        ServerProcess(database, env=os.environ | {"PYTHONPATH": str(source)}) as server,
        httpx.Client(base_url=server.url, timeout=120, trust_env=False) as client,
    ):
        # A new server loads or compiles its engine, which is no part of any action.
        client.post("/api/hint", json={"dice": "65"}, timeout=600).raise_for_status()
        yield server, client


@contextlib.asynccontextmanager
async def connected(games):
    for game in games:
        await game.connect()
    gc.disable()  # this process's own pauses would be charged to the server
    try:
        yield
    finally:
        gc.enable()
        for game in games:
            game.close()


def random_match(seed):
    match, chooser = Match("backgammon", 0, seed=seed), random.Random(seed)
    for _ in range(1500):
        match.apply(chooser.choice(match.moment.legal_plays or match.legal_actions[:1]))
    return write_match(match, ".nardi")


def queue_analyses(visitor, count):
    """More work than the run has time for. Returns once the first is under way."""
    for seed in range(count):
        ok(visitor.request("POST", "/library/upload", content=random_match(seed)))
    while not analysed(visitor):
        time.sleep(0.5)


def analysed(visitor):
    """How many matches' worth of analysis is done."""
    reviews = [match["review"] for match in visitor.get("/library")["matches"]]
    if any(review["status"] == "failed" for review in reviews):
        raise RuntimeError("an analysis failed")
    return sum(review["progress"] for review in reviews)


def sync_time(folder):
    """What this disk takes to make one small write durable: the floor under any answer."""
    times = []
    with (folder / "probe").open("wb", buffering=0) as file:
        for _ in range(50):
            started = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - started)
    return statistics.median(times)


def measure_answers(folder, count, seconds):
    """One run on a new server: its row of the table, and whether it met the target."""

    async def run(games):
        async with connected(games):
            started, used = time.monotonic(), time.process_time()
            latencies = await play(games, seconds)
            return latencies, time.monotonic() - started, time.process_time() - used

    with serving(folder) as (server, client):
        games = [Game(server, client, number, seconds) for number in range(count)]
        analyst, matches = Visitor(client), 2 + seconds // 20
        queue_analyses(analyst, matches)
        before = analysed(analyst)
        latencies, elapsed, clients_time = uvloop.run(run(games))
        after = analysed(analyst)
    cuts = statistics.quantiles(latencies, n=100)
    share = sum(latency <= LIMIT for latency in latencies) / len(latencies)
    kept_going = before < after < matches
    row = [
        f"{len(latencies):,} in {elapsed:.0f} s",
        f"{share:.2%}",
        *map(ms, (cuts[49], cuts[98], max(latencies))),
        f"{after - before:.2f}" + ("" if kept_going else ", not throughout"),
        f"{clients_time / elapsed:.0%} of a core",
    ]
    return row, share >= WANTED_SHARE and kept_going


def report_answers(folder, count, seconds, runs):
    print(f"{count} games at once. One sync of this disk takes {ms(sync_time(folder))}.\n")
    results = []
    for number in range(1, runs + 1):
        results.append(measure_answers(folder, count, seconds))
        print(f"Run {number}: {results[-1][0][1]}", file=sys.stderr)
    header = ["actions", "in 100 ms", "median", "99th", "worst", "matches analysed", "clients"]
    print(table(header, [row for row, _ in results]))
    return all(is_met for _, is_met in results)


async def time_per_action(server, games, seconds):
    """Microseconds of the server's processor time, in all its threads and in the kernel."""
    process = psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:2])
    actions = len(await play(games, seconds))
    return (sum(process.cpu_times()[:2]) - before) / actions * 1e6


def report_processor_time(folder, count, seconds, rounds, release):
    """The two servers play in alternate rounds, so that a busy machine slows both alike."""

    async def run(sides):
        async with connected([game for _, games in sides for game in games]):
            for _, games in sides:
                await play(games, WARM_UP_SECONDS)
            return [
                [await time_per_action(*side, seconds) for side in sides] for _ in range(rounds)
            ]

    actions = WARM_UP_SECONDS + rounds * seconds
    with serving(folder) as ours, serving(folder, source_of(release, folder)) as theirs:
        sides = [
            (server, [Game(server, client, number, actions) for number in range(count)])
            for server, client in (ours, theirs)
        ]
        pairs = uvloop.run(run(sides))
    ratio = Estimate.of(mine / released for mine, released in pairs)
    rows = [
        ("games at once", count),
        ("rounds", f"{rounds} of {seconds} s for each server"),
        ("this version, µs an action", f"{Estimate.of(pair[0] for pair in pairs):.0f}"),
        (f"{release}, µs an action", f"{Estimate.of(pair[1] for pair in pairs):.0f}"),
        ("ratio", f"{ratio:.2f}"),
    ]
    print(table(["figure", "value"], rows))
    return ratio.mean <= WANTED_RATIO


def main():
    flags = parser(__doc__)
    flags.add_argument("--games", type=int, help="default 500")
    flags.add_argument("--seconds", type=int, help="of one run: default 300, or 10 with --release")
    flags.add_argument("--runs", type=int, help="default 1, or 8 with --release")
    flags.add_argument("--release", help="another version: a checkout, a wheel or a git ref")
    given = flags.parse_args()
    games = given.games or (20 if given.quick else 500)
    allow_many_sockets()
    # Not the system's temporary folder, which may be in memory and so sync for free.
    with tempfile.TemporaryDirectory(dir=ROOT, prefix=".load-") as name:
        folder = Path(name)
        if given.release:
            seconds = given.seconds or (3 if given.quick else 10)
            rounds = given.runs or (2 if given.quick else 8)
            is_met = report_processor_time(folder, games, seconds, rounds, given.release)
            target = "at most half the other version's processor time"
        else:
            seconds = given.seconds or (8 if given.quick else 300)
            is_met = report_answers(folder, games, seconds, given.runs or 1)
            target = "99% in 100 ms in every run, with an analysis running throughout"
    if not (is_met or given.quick):
        sys.exit(f"The target is {target}.")


def ms(seconds):
    return f"{seconds * 1000:.1f} ms"


if __name__ == "__main__":
    main()
