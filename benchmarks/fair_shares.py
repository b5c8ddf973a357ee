"""What one visitor waits for while another loads the server as heavily as it allows.

Under each load, a second visitor asks again and again for the computer's move at a `master`
table, a small hint, the replay of a match being entered, and the analysis of a short match.
The table gives the longest wait for each. `--source` measures another checkout's server.
"""

import contextlib
import io
import itertools
import json
import os
import socket
import sys
import tempfile
import threading
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from benchmarks.common import Estimate, parser, table
from nardi.formats.matches import write_match
from tests.support.libraries import analysed, random_match, send_file, upload
from tests.support.serving import ServerProcess
from tests.support.visitors import Visitor, ok, wait_for

LIMITS = {"engine move": 1, "small hint": 1, "match entry": 1, "analysis starts": 5}
PATIENCE = 45
LOAD_PATIENCE = 600  # the heavy visitor's own requests are not timed, and some take a minute
ENGINE_TO_PLAY = "XGID=-b----E-C---eE---c-e----B-:0:0:-1:31:0:0:0:{length}:10"
RULE_CHOICES = {
    "higher_die": (True, False),
    "crawford": (True, False),
    "extra_roll": (False, True),
    "cube": ("geometric", "arithmetic"),
    "matador": (False, True),
}

_seeds = itertools.count()


def engine_move(visitor):
    visitor.open(opponent="engine", level="master", position=ENGINE_TO_PLAY.format(length=7))
    poll(lambda: visitor.look()["state"]["ply"] > 1)


def small_hint(visitor):
    match = random_match(next(_seeds), turns=4)
    visitor.post("/hint", position=str(match.moment.position), dice="52")


def match_entry(visitor):
    visitor.post("/record", actions=[{"type": "roll", "dice": [3, 1]}])


def analysis_starts(visitor):
    """Until its first decision is judged."""
    path = f"/library/matches/{upload(visitor, random_match(next(_seeds), turns=8))['id']}"
    poll(lambda: visitor.get(path)["review"]["progress"] > 0)


PROBES = dict(zip(LIMITS, (engine_move, small_hint, match_entry, analysis_starts), strict=True))


def poll(look):
    wait_for(lambda: look() or time.sleep(0.03), PATIENCE)


@contextlib.contextmanager
def no_load(server, visitor, size):
    yield


@contextlib.contextmanager
def long_tables(server, visitor, size):
    with ThreadPoolExecutor(1) as pool:
        opening = pool.submit(open_long_tables, visitor, size(20))
        yield
        opening.result()


def open_long_tables(visitor, count):
    """Each new set of house rules needs match equities of its own."""
    rules = (
        dict(zip(RULE_CHOICES, each, strict=True))
        for each in itertools.product(*RULE_CHOICES.values())
    )
    opened = 0
    for options in rules:
        settings = {"opponent": "engine", "level": "master", "length": 64, "options": options}
        answer = visitor.request("POST", "/tables", json=settings)
        if answer.status_code == 400:  # these options contradict each other
            continue
        visitor.table_id = ok(answer)["id"]
        for _ in range(20):  # the opening throw, and a first play if it is the visitor's
            if not (command := visitor.due(visitor.look())):
                break
            visitor.do(**command)
        if (opened := opened + 1) == count:
            break
    assert opened == count


@contextlib.contextmanager
def rollouts(server, visitor, size, abandoned=False):
    body = json.dumps(
        {"variant": "long", "position": "24:13 20 18 / 24:13 20 18", "dice": "21", "games": 5184}
    )
    head = "POST /api/rollout HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
    head += f"Authorization: Bearer {visitor.token}\r\nContent-Length: {len(body)}\r\n"
    with contextlib.ExitStack() as connections:
        for _ in range(4):
            connection = socket.create_connection(("127.0.0.1", server.port))
            connections.enter_context(connection).sendall(f"{head}\r\n{body}".encode())
        time.sleep(0.5)
        if abandoned:
            connections.close()
        yield


def abandoned_rollouts(server, visitor, size):
    return rollouts(server, visitor, size, abandoned=True)


@contextlib.contextmanager
def long_upload(server, visitor, size):
    """The probes run while it is read, and then while it is analysed."""
    text = write_match(random_match(1, games=size(120)), ".mat")
    with ThreadPoolExecutor(1) as pool:
        sent = pool.submit(send_file, visitor, text, "long.mat", level="master")
        yield
        ok(visitor.request("DELETE", f"/library/matches/{ok(sent.result())['id']}"))


@contextlib.contextmanager
def exports(server, visitor, size):
    """One export after another, of a library of copies of an analysed match."""
    match_id = upload(visitor, random_match(2, games=2))["id"]
    analysed(visitor, match_id)
    fill_library(visitor, size(200))
    done = threading.Event()

    def export_until_done():
        while not done.is_set():
            visitor.request("GET", "/library/export").raise_for_status()

    with ThreadPoolExecutor(1) as pool:
        exporting = pool.submit(export_until_done)
        try:
            yield
        finally:
            done.set()
        exporting.result()


def fill_library(visitor, count):
    """By restoring an export that lists its one match as played at many tables."""
    file = io.BytesIO(visitor.request("GET", "/library/export").content)
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(made := io.BytesIO(), "w", 8) as new:
        index = json.loads(old.read("library.json"))
        index["matches"] = [index["matches"][0] | {"table": f"{n:x}"} for n in range(count)]
        for name in old.namelist():
            new.writestr(name, json.dumps(index) if name == "library.json" else old.read(name))
    # A server that cannot restore exports keeps its one match.
    send_file(visitor, made.getvalue(), "library.zip")


LOADS = {
    "none": no_load,
    "20 tables to 64 points": long_tables,
    "four rollouts": rollouts,
    "four abandoned rollouts": abandoned_rollouts,
    "a 120-game upload": long_upload,
    "exports of 200 matches": exports,
}


def waits(client, seconds):
    """Each probe's waits, with all of them running side by side for so many seconds."""

    def repeat(probe):
        visitor, found, end = Visitor(client), [], time.monotonic() + seconds
        while not found or time.monotonic() < end:
            started = time.monotonic()
            try:
                probe(visitor)
            except (AssertionError, httpx.TimeoutException) as error:
                print(f"{probe.__name__}: {str(error)[:100]}", file=sys.stderr)
                return [*found, float("inf")]
            found.append(time.monotonic() - started)
            time.sleep(1)
        return found

    with ThreadPoolExecutor(len(PROBES)) as pool:
        return dict(zip(PROBES, pool.map(repeat, PROBES.values()), strict=True))


def shown(found):
    if max(found) == float("inf"):
        return "refused or timed out"
    return f"{max(found):.2f}" + (f" ({Estimate.of(found):.2f})" if len(found) > 1 else "")


def main():
    flags = parser(__doc__)
    flags.add_argument("--source", type=Path, help="the src folder of the server to measure")
    given = flags.parse_args()
    seconds = 1 if given.quick else 10
    size = (lambda full: full // 10) if given.quick else int
    env = os.environ | ({"PYTHONPATH": str(given.source)} if given.source else {})
    rows, missed = [], []
    for name, load in LOADS.items():
        with contextlib.ExitStack() as stack:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            server = stack.enter_context(ServerProcess(Path(folder, "nardi.sqlite"), env=env))
            client = stack.enter_context(httpx.Client(base_url=server.url, timeout=PATIENCE))
            waits(client, 0)  # so that the engine is loaded, as on a server that has been in use
            heavy = stack.enter_context(httpx.Client(base_url=server.url, timeout=LOAD_PATIENCE))
            with load(server, Visitor(heavy), size):
                found = waits(client, seconds)
        rows.append([name, *map(shown, found.values())])
        missed += [f"{probe} under {name}" for probe in LIMITS if max(found[probe]) > LIMITS[probe]]
    print("The longest wait in seconds, and in brackets the mean with its 95% interval.\n")
    print(table(["load", *(f"{probe} (≤ {limit} s)" for probe, limit in LIMITS.items())], rows))
    print(f"\nOver the limit: {'; '.join(missed)}." if missed else "\nAll within their limits.")
    sys.exit(bool(missed) and not given.quick)


if __name__ == "__main__":
    main()
