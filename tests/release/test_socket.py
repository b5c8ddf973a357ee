"""A table's socket, in a short game in which every command is sent and every message heard."""

import contextlib
import secrets
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.websockets import WebSocketDisconnect
from support.visitors import Visitor, wait_for

from release.records import released, shape_changes
from release.server import serve

# The mover bears off with any roll, so the game has the same course whatever the dice are.
LAST_ROLL = "2 / 6:4"


class Connection:
    """A visitor's socket. It keeps every message that it hears, by its type."""

    def __init__(self, visitor, socket, heard):
        self.visitor, self.socket, self.heard = visitor, socket, heard

    def hear(self, *kinds):
        def listen():
            while True:
                message = self.socket.receive_json()
                self.heard[message["type"]].append(message)
                if message["type"] in kinds:
                    return message

        # The test client's socket has no time limit of its own.
        waiter = ThreadPoolExecutor(1)
        try:
            return waiter.submit(listen).result(timeout=60)
        finally:
            waiter.shutdown(wait=False)

    def attempt(self, do, **fields):
        self.socket.send_json({"do": do, "key": secrets.token_hex(8), **fields})
        return self.hear("ack", "error", "pong")

    def do(self, do, **fields):
        answer = self.attempt(do, **fields)
        assert answer["type"] == "ack", answer

    def act(self, kind, **fields):
        self.do("act", ply=self.visitor.look()["state"]["ply"], action={"type": kind, **fields})

    def link(self, player):
        return self.visitor.chain.link_for[self.visitor.look()["state"]["heads"][player]]


@contextlib.contextmanager
def connect(visitor, table_id, heard, hello=None):
    visitor.table_id = table_id
    with visitor.client.websocket_connect(f"ws://127.0.0.1/api/tables/{table_id}/socket") as socket:
        socket.send_json({"token": visitor.token} if hello is None else hello)
        yield Connection(visitor, socket, heard)


@contextlib.contextmanager
def seated(client, heard, **settings):
    anna, boris = Visitor(client), Visitor(client)
    table = anna.open(opponent="friend", name="Anna", position=LAST_ROLL, **settings)
    with connect(anna, table["id"], heard) as host, connect(boris, table["id"], heard) as guest:
        host.hear("table")
        guest.do("join", invite=table["invite"].rpartition("=")[2], name="Boris", help=False)
        yield host, guest


def conversation(client):
    heard = defaultdict(list)
    with seated(client, heard, clock={"seconds": 600, "delay": 10}) as (host, guest):
        for each in (host, guest):
            each.do("chain", anchor=each.visitor.chain.anchor)
        host.do("help", agree=True)
        guest.act("resign", player=1, points=1)
        host.act("decline")
        host.act("double")
        guest.act("take")
        host.do("act", ply=host.visitor.look()["state"]["ply"], action={"type": "roll"})
        host.do("link", link=host.link(0))
        guest.do("link", link=guest.link(1))
        host.act("play", text="2/off")
        assert host.attempt("act", ply=0, action={"type": "roll"})["code"] == "stale"
        host.do("leave")
        for each in (host, guest):
            each.do("rematch")
        host.socket.send_json({"do": "ping"})
        host.hear("pong")
        with connect(Visitor(client), host.visitor.table_id, heard, hello={}) as spectator:
            spectator.hear("presence")
    with seated(client, heard, dice="typed") as (host, guest):
        wait_for(lambda: guest.visitor.look()["state"]["claim_in"] == 0)
        guest.do("claim")
    return heard


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with serve(tmp_path_factory.mktemp("socket") / "nardi.sqlite", abandoned_after=0.01) as client:
        yield client


@pytest.fixture(scope="module")
def heard(client):
    return conversation(client)


@pytest.mark.parametrize("kind", released("socket"))
def test_every_command_is_obeyed_and_a_message_keeps_its_fields_and_their_types(kind, heard):
    assert shape_changes(released("socket")[kind], heard[kind]) == []


def test_an_unknown_table_and_a_bad_first_message_keep_their_close_codes(client):
    anna = Visitor(client)
    for table_id, hello, code in [("0" * 16, {}, 4404), (anna.open()["id"], {"token": 1}, 4400)]:
        with (
            connect(anna, table_id, defaultdict(list), hello) as connection,
            pytest.raises(WebSocketDisconnect) as end,
        ):
            connection.hear("table")
        assert end.value.code == code
