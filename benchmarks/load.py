"""Many games between people on one `nardi serve` with SQLite, while it analyses matches.

Each table makes one game action a second. A roll counts as answered only when its dice arrive,
so it includes the opponent's link and two commits. Times run from when the action was due, not
from when it was sent, so a server that falls behind cannot hide its queue.
"""

import asyncio
import contextlib
import gc
import itertools
import json
import os
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

import httpx
import uvloop
from pydantic_core import from_json
from websockets.asyncio.client import connect

from benchmarks.common import ROOT, parser, table
from nardi.formats.matches import write_match
from nardi.game.match import Match
from nardi.web.serving import allow_many_sockets
from tests.support.serving import ServerProcess
from tests.support.visitors import Chain, Visitor, any_action, ok

LIMIT = 0.1
WANTED_SHARE = 0.99


class Player:
    """One browser's socket. It gives its links at once, as the page does."""

    def __init__(self, visitor, seat, socket):
        self.visitor, self.seat, self.socket = visitor, seat, socket
        self.state = self.moment = None
        self._keys = itertools.count()
        self._news = asyncio.Event()

    async def send(self, **command):
        await self.socket.send(json.dumps(command | {"key": str(next(self._keys))}))

    async def listen(self):
        await self.socket.send(json.dumps({"token": self.visitor.token}))
        async for text in self.socket:
            message = from_json(text)
            told = message.get("table", message)
            if message["type"] == "error":
                raise RuntimeError(f"the server refused a command: {message}")
            if "state" in told:
                self.state = told["state"]
                self.moment = (told.get("events") or [told])[-1].get("moment", self.moment)
                self._news.set()
                if self.state["needs"][self.seat] == "link":
                    await self.send(do="link", link=self.link())
        raise RuntimeError("the server closed a socket")

    def link(self):
        return self.visitor.chain.link_for[self.state["heads"][self.seat]]

    async def see(self, ply):
        """Updates are sent only once they are on disk."""
        while self.state is None or self.state["ply"] < ply:
            self._news.clear()
            await self._news.wait()

    async def act(self):
        action, ply = any_action(self.moment, self.visitor.chooser), self.state["ply"]
        link = self.link() if action["type"] == "roll" else None
        await self.send(do="act", ply=ply, action=action, link=link)
        await self.see(ply + 1)


def seat_two(client, number, seconds):
    """Returns the players, and their address: as behind a proxy, each table has its own."""
    client.headers["X-Forwarded-For"] = address = f"198.18.{number // 250}.{number % 250 + 1}"
    pair = [Visitor(client), Visitor(client)]
    variant = ("backgammon", "long")[number % 2]
    clock = {"seconds": 600, "delay": 12}
    pair[1].join(pair[0].open(opponent="friend", variant=variant, length=0, clock=clock))
    for seat, visitor in enumerate(pair):
        visitor.chain, visitor.chooser = Chain(seconds + 2), random.Random(2 * number + seat)
        visitor.do("chain", anchor=visitor.chain.anchor)
    return pair, address


async def play(players, first_due, seconds, latencies):
    for ply in range(seconds):
        due = first_due + ply
        await asyncio.sleep(due - time.monotonic())
        for player in players:
            await player.see(ply)
        await players[players[0].state["awaited"][0]].act()
        latencies.append(max(time.monotonic() - due, 0))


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


async def run_tables(server, seated, seconds):
    latencies, tables = [], []
    async with contextlib.AsyncExitStack() as sockets, asyncio.TaskGroup() as group:
        listening = []
        for pair, address in seated:
            tables.append([])
            for seat, visitor in enumerate(pair):
                opening = connect(
                    server.socket_url(visitor.table_id),
                    additional_headers={"X-Forwarded-For": address},
                    ping_interval=None,
                    proxy=None,
                )
                tables[-1].append(Player(visitor, seat, await sockets.enter_async_context(opening)))
                listening.append(group.create_task(tables[-1][-1].listen()))
        # This process's own pauses would be charged to the server.
        gc.disable()
        start, phase = time.monotonic() + 1, random.Random(0)
        await asyncio.gather(*(play(t, start + phase.random(), seconds, latencies) for t in tables))
        elapsed = time.monotonic() - start
        for task in listening:
            task.cancel()
    return latencies, elapsed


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


def measure(folder, games, seconds):
    with (
        ServerProcess(folder / "nardi.sqlite") as server,
        httpx.Client(base_url=server.url, timeout=120, trust_env=False) as client,
    ):
        seated = [seat_two(client, number, seconds) for number in range(games)]
        analyst, matches = Visitor(client), 2 + seconds // 20
        queue_analyses(analyst, matches)
        before = analysed(analyst)
        latencies, elapsed = uvloop.run(run_tables(server, seated, seconds))
        after = analysed(analyst)
    return latencies, elapsed, (after - before, before < after < matches)


def main():
    flags = parser(__doc__)
    flags.add_argument("--games", type=int, help="default 500")
    flags.add_argument("--seconds", type=int, help="default 300")
    given = flags.parse_args()
    games = given.games or (20 if given.quick else 500)
    seconds = given.seconds or (8 if given.quick else 300)
    allow_many_sockets()
    # Not the system's temporary folder, which may be in memory and so sync for free.
    with tempfile.TemporaryDirectory(dir=ROOT, prefix=".load-") as folder:
        sync = sync_time(Path(folder))
        latencies, elapsed, (work, kept_going) = measure(Path(folder), games, seconds)
    cuts = statistics.quantiles(latencies, n=100)
    share = sum(latency <= LIMIT for latency in latencies) / len(latencies)
    rows = [
        ("games at once", games),
        ("actions", f"{len(latencies):,} in {elapsed:.0f} s"),
        ("actions a second", f"{len(latencies) / elapsed:.0f}"),
        ("answered in 100 ms", f"{share:.2%}"),
        (
            "median, 99th percentile, worst",
            ", ".join(map(ms, (cuts[49], cuts[98], max(latencies)))),
        ),
        ("one sync of this disk", ms(sync)),
        ("analysed meanwhile", f"{work:.2f} matches of 1,500 actions"),
        ("analysis ran throughout", "yes" if kept_going else "no"),
    ]
    print(table(["figure", "value"], rows))
    if not given.quick and not (share >= WANTED_SHARE and kept_going):
        sys.exit("The target is 99% in 100 ms, with an analysis running throughout.")


def ms(seconds):
    return f"{seconds * 1000:.1f} ms"


if __name__ == "__main__":
    main()
