"""A library of 2,000 analysed matches: how long its list, a search and the weakness page take
over HTTP, on SQLite and, where $NARDI_TEST_POSTGRES names a cluster, on PostgreSQL.

A dozen matches are really played and analysed. The database copies them whole, each under another
date, opponent and side. The exit status is 1 if a request's 95th percentile is over the limit.
"""

import contextlib
import datetime
import os
import random
import secrets
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import httpx
import sqlalchemy as sa

from benchmarks.common import Estimate, parser, remembered, table
from nardi import Engine, Match, write_match
from nardi.analysis.review import review_match
from nardi.library import matches, reviews
from nardi.library.matches import PreparedMatch
from nardi.library.reviews import Analysis
from nardi.storage import schema
from nardi.storage.database import Database
from nardi.storage.tokens import hash_token
from tests.support.serving import ServerProcess, postgres_database

LIMIT_MS = 200
TOKEN = "benchmark-" * 4
ORIGINALS = [("backgammon", length) for length in (5, 7, 7, 5, 9, 7, 3, 7, 5)] + [("long", 3)] * 3
OPPONENTS = [f"Opponent {number}" for number in range(1, 61)]
SEARCH = "/library/decisions?"
REQUESTS = {
    "the list": "/library",
    "the filters on offer": "/library/filters",
    "weaknesses": "/library/weaknesses",
    "weaknesses, one opponent": "/library/weaknesses?opponent=Opponent 1",
    "my mistakes": SEARCH + "min_loss=0.02",
    "my mistakes, newest first": SEARCH + "min_loss=0.02&order=date",
    "cube blunders in a year": SEARCH + "kind=cube&min_loss=0.08&since=2024-01-01&until=2024-12-31",
    "one opponent, holding games": SEARCH + "opponent=Opponent 3&position_kind=holding_game",
    "one idea": SEARCH + "idea=anchor&min_loss=0.02",
    "2-away against 3-away": SEARCH + "away=2&opponent_away=3",
    "checkers on points": SEARCH + "own=20:2&opposing=19:3",
    "both sides, every decision": SEARCH + "who=both",
    "both sides, every decision, newest first": SEARCH + "who=both&order=date",
    "both sides, a pattern never seen": SEARCH + "who=both&own=1:9 24:3",
}


def main():
    quick = parser(__doc__).parse_args().quick
    count, rounds = (60, 5) if quick else (2000, 15)
    originals = [original(seed, *game) for seed, game in enumerate(ORIGINALS[:: 4 if quick else 1])]
    with contextlib.ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        locations = {"SQLite": str(Path(folder, "nardi.sqlite"))}
        if "NARDI_TEST_POSTGRES" in os.environ:
            locations["PostgreSQL"] = stack.enter_context(postgres_database())
        measured = {}
        for name, location in locations.items():
            with contextlib.closing(Database(location)) as database:
                decisions = fill(database, originals, count)
            measured[name], found = measure(location, rounds)
    print(f"{count:,} matches with {decisions:,} decisions; {rounds} rounds, after one to warm up.")
    print("Wall-clock ms: the mean with its 95% interval, and the 95th percentile.\n")
    rows = [
        (label, found[label], *(summary(times[label]) for times in measured.values()))
        for label in REQUESTS
    ]
    print(table(("request", "found", *measured), rows))
    slowest = max(high(each) for times in measured.values() for each in times.values())
    print(f"\nThe highest 95th percentile is {slowest:.0f} ms, and the limit {LIMIT_MS} ms.")
    sys.exit(slowest > LIMIT_MS)


def original(seed, variant, length):
    """A match between two players who err often, and its analysis."""

    def play_and_analyse():
        match, player = Match(variant, length, seed=seed), Engine(variant, "casual", seed=seed)
        while not match.is_over:
            match.apply(player.choose(match))
        analysis = Analysis.of(match, review_match(match, "expert", recheck=False))
        return write_match(match, ".nardi"), analysis.text, analysis.page.hex()

    record, text, page = remembered(("library", "casual", seed, variant, length), play_and_analyse)
    analysis = replace(Analysis.from_json(text, None), page=bytes.fromhex(page))
    return PreparedMatch.of(matches.read_record(record), "upload"), analysis


def fill(database, originals, count):
    """Returns the number of decisions in the library."""
    stored = []
    for match, analysis in originals:
        match_id, _ = database.write_now(matches.add, "originals", match)
        database.write_now(reviews.store, match_id, analysis)
        stored.append((match_id, match.summary))
    database.write_now(matches.set_aliases, hash_token(TOKEN), ["Me"])
    chance = random.Random(1)
    for start in range(0, count, 100):
        database.write_now(copy_matches, stored, min(100, count - start), chance)
    if database.is_shared:  # as autovacuum would within a minute
        database.read_now(vacuum)
    own = sa.select(sa.func.count()).select_from(schema.decisions.join(schema.matches))
    return database.read_now(
        sa.Connection.scalar, own.where(schema.matches.c.owner == hash_token(TOKEN))
    )


def vacuum(connection):
    connection.execution_options(isolation_level="AUTOCOMMIT").exec_driver_sql("VACUUM ANALYZE")


def copy_matches(connection, stored, count, chance):
    for _ in range(count):
        (source, summary), me, match_id = chance.choice(stored), chance.randrange(2), unique()
        # A few opponents are met often, and most seldom.
        [opponent] = chance.choices(OPPONENTS, [1 / (n + 1) for n in range(len(OPPONENTS))])
        players = [opponent, "Me"] if me else ["Me", opponent]
        date = str(datetime.date(2022, 1, 1) + datetime.timedelta(chance.randrange(4 * 365)))
        listed = summary | {"players": players, "date": date, "seat": None}
        own = {"owner": hash_token(TOKEN), "fingerprint": unique(), "me": me, "summary": listed}
        copy(connection, schema.matches, {"id": source}, id=match_id, **own)
        names = {f"name_{n}": name.casefold() for n, name in enumerate(players)}
        for part, changes in (
            (schema.reviews, {"id": unique()}),
            (schema.cards, {"id": schema.cards.c.id.concat(match_id)}),
            (schema.indexed_matches, {"date": date, **names}),
            (schema.decisions, {}),
            (schema.tallies, {}),
        ):
            copy(connection, part, {"match_id": source}, match_id=match_id, **changes)


def unique():
    return secrets.token_hex(8)


def copy(connection, rows, source, /, **changes):
    def value(column):
        new = changes.get(column.name, column)
        return new if isinstance(new, sa.ColumnElement) else sa.literal(new, column.type)

    query = sa.select(*map(value, rows.c)).where(*(rows.c[key] == source[key] for key in source))
    connection.execute(rows.insert().from_select(list(rows.c), query))


def measure(location, rounds):
    """Each request's times, and how much it finds. The requests take turns."""
    times, found = {label: [] for label in REQUESTS}, {}
    headers = {"Authorization": f"Bearer {TOKEN}"}
    with (
        ServerProcess(location) as server,
        httpx.Client(base_url=f"{server.url}/api", headers=headers, timeout=120) as client,
    ):
        for _ in range(rounds + 1):
            for label, path in REQUESTS.items():
                started = time.perf_counter()
                response = client.get(path)
                times[label].append(1000 * (time.perf_counter() - started))
                found[label] = size_of(response.raise_for_status().json())
    return {label: each[1:] for label, each in times.items()}, found


def size_of(answer):
    if "total" in answer:
        return f"{answer['total']}{'+' * answer['more']}"
    return len(next(answer[key] for key in ("matches", "rows", "opponents") if key in answer))


def high(times):
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def summary(times):
    return f"{Estimate.of(times):.0f}, {high(times):.0f}"


if __name__ == "__main__":
    main()
