"""One visitor's heavy work never holds up another's. No test here measures time."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from support.libraries import analysed, random_match, short_match, upload
from support.serving import ServerProcess
from support.visitors import Visitor, ok, play, wait_for

from nardi.engine.engine import Engine
from nardi.library import reviews

RACE = {"position": "6:2 5 / 6:2 4", "dice": "21"}
LONG_ROLLOUT = {"variant": "long", "dice": "65", "games": 5184, "plays": ["24/13"]}


@pytest.fixture
def held():
    """Work that waits on this event stands for work that takes very long."""
    event = threading.Event()
    yield event
    event.set()


def send_and_leave_open(server, visitor, path, body):
    data = json.dumps(body)
    connection = socket.create_connection(("127.0.0.1", server.port))
    head = f"POST /api{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
    head += f"Authorization: Bearer {visitor.token}\r\nContent-Length: {len(data)}\r\n"
    connection.sendall(f"{head}\r\n{data}".encode())
    return connection


def test_rollouts_hold_up_nobody_else_and_end_when_their_client_leaves(tmp_path):
    with ServerProcess(tmp_path / "db") as server, httpx.Client(timeout=100) as client:
        client.base_url = server.url
        anna, boris = Visitor(client), Visitor(client)
        body = LONG_ROLLOUT | {"position": "24:13 20 18 / 24:13 20 18", "plays": []}
        open_ones = [send_and_leave_open(server, anna, "/rollout", body) for _ in range(4)]
        assert boris.post("/rollout", **RACE, games=2)["games"] == 2
        assert anna.request("POST", "/rollout", json=RACE).status_code == 503
        for connection in open_ones:
            connection.close()
        # The four would take minutes if they ran on.
        assert boris.post("/rollout", **RACE, games=2)["games"] == 2
        assert anna.post("/rollout", **RACE, games=2)["games"] == 2


def test_a_short_analysis_ends_while_another_visitors_long_ones_go_on(serve, tmp_path):
    with serve(tmp_path / "db") as client:
        anna, boris = Visitor(client), Visitor(client)
        long = [upload(anna, random_match(seed, 8), level="master")["id"] for seed in range(3)]

        def statuses():
            return sorted(each["review"]["status"] for each in anna.get("/library")["matches"])

        wait_for(lambda: "running" in statuses())
        analysed(boris, upload(boris, short_match())["id"])
        assert statuses() == ["queued", "running", "running"]
        for match_id in long:
            ok(anna.request("DELETE", f"/library/matches/{match_id}"))
        analysed(anna, upload(anna, short_match())["id"])


def test_an_export_holds_up_neither_match_entry_nor_uploads(anna, boris, held, monkeypatch):
    upload(anna, short_match())
    exporting = threading.Event()
    monkeypatch.setattr(reviews, "finished", lambda *_: exporting.set() or (held.wait(100) and []))
    with ThreadPoolExecutor(1) as pool:
        export = pool.submit(anna.request, "GET", "/library/export")
        assert exporting.wait(100)
        assert boris.post("/record", actions=[{"type": "roll", "dice": [3, 1]}])["misfit"] is None
        assert upload(boris, short_match())["added"] and not export.done()
        held.set()
        assert export.result().status_code == 200


def test_twenty_slow_tables_do_not_stop_another_visitors_opponent(anna, boris, held, monkeypatch):
    choose, thinking = Engine.choose, threading.Event()

    def slow_at_64_points(engine, moment):
        if moment.match_length == 64:
            thinking.set()
            held.wait(100)
            held.set()  # so that a failure takes that long only once
        return choose(engine, moment)

    monkeypatch.setattr(Engine, "choose", slow_at_64_points)
    engine_to_play = "XGID=-b----E-C---eE---c-e----B-:0:0:-1:31:0:0:0:{}:10"
    settings = {"opponent": "engine", "level": "expert"}
    for _ in range(20):
        anna.open(position=engine_to_play.format(64), **settings)
    assert thinking.wait(100)
    boris.open(position=engine_to_play.format(3), **settings)
    play(boris, until=lambda table: table["state"]["ply"] >= 4)
    assert not held.is_set() and anna.look()["state"]["ply"] == 1
