"""Tournaments on real servers: pairing 512 players during play, and 128 programs on PostgreSQL.

The first part pairs each round of a Swiss of 512 online players, tables included, while other games
go on at one action a second. The second needs a cluster in $NARDI_TEST_POSTGRES. Its programs join,
find their tables and play over HTTP, each request going to either of two server processes.
"""

import asyncio
import contextlib
import itertools
import os
import random
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import httpx
import uvloop

from benchmarks._tables import Game, play
from benchmarks.common import ROOT, Estimate, parser, table
from benchmarks.load import connected, ms, serving
from nardi.web.serving import allow_many_sockets
from tests.support.serving import ServerProcess, postgres_database
from tests.support.visitors import Chain, Visitor, ok

PAIRING_LIMIT = 5
STALL = 0.5
"""No action may take this many seconds while a round is paired."""
WINDOW = 5
PLIES = 4
"""After so many actions and a play, one program resigns its match, unless with --whole-games."""


class Program(Visitor):
    """A visitor with an address of its own, as behind a proxy, whose requests go to any server."""

    def __init__(self, clients, number):
        super().__init__(None, chain=Chain(300))
        self.name, self.chooser = f"Program {number}", random.Random(number)
        self._clients = itertools.cycle(clients[number % 2 :] + clients[: number % 2])
        self._address = {"X-Forwarded-For": f"198.19.{number // 250}.{number % 250 + 1}"}

    def request(self, method, path, **options):
        while True:
            self.client = next(self._clients)
            response = super().request(method, path, headers=self._address, **options)
            if response.status_code != 429:
                return response
            time.sleep(0.1)


def open_swiss(clients, players, rounds):
    organiser, *programs = (Program(clients, number) for number in range(players + 1))
    made = organiser.post("/tournaments", name="Open", system="swiss", rounds=rounds, seed=1)
    path, key = f"/tournaments/{made['id']}", made["links"]["join"].rpartition("=")[2]
    for program in programs:
        program.post(f"{path}/commands", do="join", key=key, name=program.name)
    return organiser, programs, path


def repeats(view):
    met = Counter(frozenset(pairing["players"]) for each in view["rounds"] for pairing in each)
    return sum(met.values()) - len(met)


def measure_pairing(folder, players, rounds, count):
    def pair():
        started = time.monotonic()
        view = organiser.post(f"{path}/rounds")
        return view, time.monotonic() - started

    def enter_results(view):
        for pairing in view["rounds"][-1]:
            organiser.post(f"{path}/results", pairing=pairing["id"], winner=chance.randrange(2))

    async def run():
        async with connected(games):
            quiet, busy, times = await play(games, WINDOW), [], []
            for number in range(1, rounds + 1):
                latencies, (view, seconds) = await asyncio.gather(
                    play(games, WINDOW), asyncio.to_thread(pair)
                )
                busy += latencies
                times.append(seconds)
                if number < rounds:
                    await asyncio.to_thread(enter_results, view)
            return view, times, quiet, busy

    chance = random.Random(1)
    with serving(folder) as (server, client):
        games = [Game(server, client, number, WINDOW * (rounds + 1)) for number in range(count)]
        organiser, _, path = open_swiss([client], players, rounds)
        view, times, quiet, busy = uvloop.run(run())
    rows = [
        ("players, rounds", f"{players}, {rounds}"),
        ("seconds to pair a round and open its tables", f"{Estimate.of(times):.2f}"),
        ("the slowest round", f"{max(times):.2f} s"),
        ("pairs that met twice", repeats(view)),
        *(
            (f"an action {when}: median, worst", f"{ms(statistics.median(each))}, {ms(max(each))}")
            for when, each in (("with no pairing", quiet), ("during pairing", busy))
        ),
    ]
    print(table(["figure", "value"], rows), "\n", flush=True)
    return max(times) <= PAIRING_LIMIT and max(busy) < STALL and not repeats(view)


def play_match(programs, plies):
    """Both programs of one table, in turn. Returns the winner's name."""
    has_played = False  # to leave before that is a walkover, which is not rated
    for program in itertools.cycle(programs):
        seen = program.look()
        state = seen["state"]
        if state["status"] == "over":
            return state["players"][state["outcome"]["winner"]]["name"]
        if has_played and state["ply"] >= plies:
            program.chooser.choice(programs).do("leave")
        elif command := program.due(seen):
            program.do(**command)
            has_played |= command.get("action", {}).get("type") == "play"
    raise ValueError("nobody is playing")


async def play_round(programs, plies):
    tables = {}
    for program in programs:
        [duty] = program.get("/tournaments/duties")["duties"]
        program.table_id = duty["table"]
        tables.setdefault(duty["table"], []).append(program)
    matches = (asyncio.to_thread(play_match, pair, plies) for pair in tables.values())
    return await asyncio.gather(*matches)


def measure_programs(players, rounds, plies):
    with contextlib.ExitStack() as stack:
        database = stack.enter_context(postgres_database())
        servers = [stack.enter_context(ServerProcess(database)) for _ in range(2)]
        clients = [
            stack.enter_context(httpx.Client(base_url=each.url, timeout=300, trust_env=False))
            for each in servers
        ]
        started, wins = time.monotonic(), Counter()
        organiser, programs, path = open_swiss(clients, players, rounds)
        for _ in range(rounds):
            organiser.post(f"{path}/rounds")
            wins.update(asyncio.run(play_round(programs, plies)))
            deadline = time.monotonic() + 60
            while not (view := organiser.get(path))["next"] and view["status"] != "finished":
                if time.monotonic() > deadline:
                    raise RuntimeError(f"a result did not enter itself: {view['headline']}")
                time.sleep(0.1)
        seconds = time.monotonic() - started
        ladder = ok(clients[0].get("/api/ladder"))["players"]
    wrong = sum(row["points"] != wins[row["name"]] for row in view["standings"])
    rated = sum(row["wins"] for row in ladder)
    rows = [
        ("programs, rounds", f"{players}, {rounds}"),
        ("status", view["status"]),
        ("matches played, and rated", f"{wins.total()}, {rated}"),
        ("players whose points differ from their wins at the tables", wrong),
        ("pairs that met twice", repeats(view)),
        ("seconds from the first entry to the last result", f"{seconds:.0f}"),
    ]
    print(table(["figure", "value"], rows))
    return view["status"] == "finished" and rated == wins.total() and not (wrong or repeats(view))


def main():
    flags = parser(__doc__)
    flags.add_argument("--only", choices=["pairing", "programs"])
    flags.add_argument("--rounds", type=int, help="default 4 for pairing, and 7 for programs")
    flags.add_argument("--whole-games", action="store_true", help="the programs never resign")
    given, is_met = flags.parse_args(), True
    allow_many_sockets()
    if given.only != "programs":
        players, rounds, games = (80, 2, 5) if given.quick else (512, 4, 50)
        with tempfile.TemporaryDirectory(dir=ROOT, prefix=".load-") as name:
            is_met = measure_pairing(Path(name), players, given.rounds or rounds, games)
            is_met = is_met or given.quick
    if given.only != "pairing":
        if "NARDI_TEST_POSTGRES" not in os.environ:
            sys.exit("The programs need PostgreSQL: put a cluster's URL in NARDI_TEST_POSTGRES.")
        players, rounds = (8, 3) if given.quick else (128, 7)
        plies = sys.maxsize if given.whole_games else PLIES
        is_met &= measure_programs(players, given.rounds or rounds, plies)
    if not is_met:
        sys.exit(
            f"The targets are a round in {PAIRING_LIMIT} s, no action slower than {STALL} s "
            "meanwhile, and every result counted once."
        )


if __name__ == "__main__":
    main()
