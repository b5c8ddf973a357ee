"""What is stored survives, and is applied once: on SQLite and on PostgreSQL alike."""

import contextlib
import json
import multiprocessing
import random
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from support.serving import ServerProcess, postgres_database
from support.visitors import Visitor, friends, next_command, ok, play, refusal, wait_for
from websockets.sync.client import connect

from nardi.errors import NardiError
from nardi.game.committed_dice import verify_proof
from nardi.storage import journal, schema
from nardi.storage.database import Database
from nardi.web import serving
from nardi.web.config import Config

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:10"
PLAYS = ["8/5 6/5", "24/20", "13/9", "24/23 13/10", "24/21 6/5", "8/4"]
KILLS = 20


def test_the_migrations_build_the_schema_that_the_code_uses(database):
    with contextlib.closing(Database(database)) as opened:
        compare = lambda c: compare_metadata(MigrationContext.configure(c), schema.metadata)  # noqa: E731
        assert opened.read_now(compare) == []


def test_sqlite_syncs_every_commit(tmp_path):
    with contextlib.closing(Database(str(tmp_path / "db"))) as opened:
        assert opened.read_now(lambda c: c.exec_driver_sql("PRAGMA synchronous").scalar()) == 2
        assert opened.read_now(lambda c: c.exec_driver_sql("PRAGMA fullfsync").scalar()) == 1


def test_a_database_of_a_newer_release_is_left_alone(database):
    with contextlib.closing(Database(database)) as opened:
        opened.write_now(lambda c: c.exec_driver_sql("UPDATE alembic_version SET version_num='99'"))
    with pytest.raises(NardiError, match="newer release"):
        Database(database)


def test_a_table_is_the_same_after_a_restart(serve, database, wall):
    with serve(database) as client:
        anna, boris = Visitor(client), Visitor(client)
        friends(anna, boris, variant="matador", length=3)
        play(anna, boris, until=lambda table: table["state"]["ply"] == 15)
        wall.run(client, 3)
        before = anna.look()
    wall.now += 60_000
    with serve(database) as anna.client:
        after = anna.look()
    assert after["state"]["claim_in"] == 297_000
    assert before == after


@pytest.mark.parametrize("repeated", [True, False], ids=["one action, repeated", "rival actions"])
def test_of_actions_that_race_through_two_servers_one_is_applied(serve, database, repeated):
    with serve(database) as first, serve(database) as second, ThreadPoolExecutor(6) as pool:
        for _ in range(5):
            anna = Visitor(first)
            anna.open(opponent="local", position=OPENING)
            ok(second.get(f"/api/tables/{anna.table_id}"))
            together = threading.Barrier(6)

            def send(n, anna=anna, together=together):
                tab = Visitor((first, second)[n % 2], anna.token)
                tab.table_id, n = anna.table_id, 0 if repeated else n
                together.wait()
                return tab.attempt(
                    "act", key=str(n), ply=1, action={"type": "play", "text": PLAYS[n]}
                )

            answers = list(pool.map(send, range(6)))
            [winner] = [n for n, a in enumerate(answers) if a.json().get("repeated") is False]
            assert sorted(a.status_code for a in answers) == [200] + [200 if repeated else 409] * 5
            for anna.client in (first, second):
                [_, line] = anna.look()["log"]
                assert line["text"] == PLAYS[0 if repeated else winner]


def test_an_action_that_cannot_be_stored_is_refused_and_never_seen(serve, database, monkeypatch):
    def disk_is_full(*_):
        raise sa.exc.OperationalError("INSERT", {}, OSError("disk full"))

    with serve(database) as client:
        anna = Visitor(client)
        before = anna.open(opponent="local", position=OPENING)
        with monkeypatch.context() as patch:
            patch.setattr(journal, "_insert", disk_is_full)
            assert "database" in refusal(anna.try_to("play", text=PLAYS[0]), 503)
        assert anna.look() == before
        assert anna.act("play", text=PLAYS[1]) == {"seq": 1, "repeated": False}


class Pair:
    """Two people who play as fast as they can, and remember what the server acknowledged."""

    def __init__(self, client):
        self.visitors = Visitor(client), Visitor(client)
        friends(*self.visitors, variant="long", length=0)
        self.acknowledged, self.unanswered, self.log, self.sent = [], None, [], 0

    def play_until_the_server_dies(self):
        with contextlib.suppress(httpx.TransportError):
            while True:
                for visitor in self.visitors:
                    table = visitor.look()
                    self.log = table["log"]
                    if command := visitor.due(table):
                        self.sent += 1
                        self.send(visitor, command | {"key": str(self.sent)})

    def send(self, visitor, command):
        self.unanswered = visitor, command
        self.acknowledged.append((visitor, command, visitor.do(**command)["seq"]))
        self.unanswered = None

    def check_and_resume(self):
        table = self.visitors[0].look()
        assert table["log"][: len(self.log)] == self.log
        for visitor, command, seq in self.acknowledged[-3:]:
            assert table["state"]["seq"] >= seq
            assert visitor.do(**command) == {"seq": seq, "repeated": True}
        if self.unanswered:
            self.send(*self.unanswered)


@contextlib.contextmanager
def doomed_server(database):
    """A server process that ends by SIGKILL. It is forked with its imports made, to save time."""
    forking = multiprocessing.get_context("forkserver")
    forking.set_forkserver_preload(["nardi.web.serving"])
    with serving.listen("127.0.0.1", 0) as listener:
        config = Config(database=database, requests_per_second=10_000)
        process = forking.Process(target=serving.serve, args=(config, listener, str))
        process.start()
        port = listener.getsockname()[1]
    try:
        yield f"http://127.0.0.1:{port}"
    finally:
        process.kill()
        process.join()
    assert process.exitcode == -signal.SIGKILL


def test_killed_twenty_times_in_play_the_server_keeps_every_acknowledged_action(database):
    chooser, pairs = random.Random(3), []
    with httpx.Client(timeout=60) as client, ThreadPoolExecutor(3) as pool:
        for _ in range(KILLS):
            with doomed_server(database) as client.base_url:
                pairs = pairs or [Pair(client) for _ in range(3)]
                for pair in pairs:
                    pair.check_and_resume()
                goal = len(pairs[0].acknowledged) + 3
                playing = [pool.submit(pair.play_until_the_server_dies) for pair in pairs]
                wait_for(lambda: len(pairs[0].acknowledged) >= goal or playing[0].done())  # noqa: B023
                time.sleep(chooser.random() / 50)
            assert [each.result() for each in playing] == [None] * 3
        with doomed_server(database) as client.base_url:
            for pair in pairs:
                pair.check_and_resume()
    with contextlib.closing(Database(database)) as opened:
        for pair in pairs:
            stored = opened.read_now(journal.read_entries, pair.visitors[0].table_id)[3:]
            expected = [(seq, command["key"]) for _, command, seq in pair.acknowledged]
            assert [(entry.seq, entry.key.split(":")[1]) for entry in stored] == expected


def play_by_socket(server, visitor, player):
    """Acts only on what the socket pushes, so it stalls unless the other process's moves arrive."""
    with connect(server.socket_url(visitor.table_id), proxy=None) as socket:
        socket.send(json.dumps({"token": visitor.token}))
        state = moment = sent = company = None
        while not state or state["status"] != "over":
            message = json.loads(socket.recv(timeout=10))
            assert message["type"] != "error" or message["code"] == "stale", message
            if message["type"] == "presence":
                company = company or all(message["players"])
            elif message["type"] in ("table", "update"):
                told = message.get("table", message)
                state = told["state"]
                moment = (told.get("events") or [told])[-1].get("moment", moment)
                command = next_command(state, moment, player, visitor.chain, visitor.chooser)
                key = command and str(command.get("ply", command.get("link")))[:30]
                if command and key != sent:
                    socket.send(json.dumps(command | {"key": (sent := key)}))
        return state, company


@pytest.mark.needs("postgres")
def test_two_players_on_different_server_processes_finish_a_game():
    with contextlib.ExitStack() as stack:
        url = stack.enter_context(postgres_database())
        pool = stack.enter_context(ThreadPoolExecutor(2))
        servers = [stack.enter_context(each) for each in pool.map(ServerProcess, [url, url])]
        clients = [stack.enter_context(httpx.Client(base_url=s.url, timeout=60)) for s in servers]
        anna, boris = map(Visitor, clients)
        friends(anna, boris, variant="long")
        first, second = pool.map(play_by_socket, servers, (anna, boris), (0, 1))
        assert first == second and first[0]["outcome"]["reason"] == "played"
        assert first[1], "each should have been told that the other was present"
        assert anna.look()["log"] == boris.look()["log"]
        assert verify_proof(boris.look()["proof"]).valid
