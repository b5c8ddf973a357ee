"""A table's WebSocket."""

import pytest
from starlette.websockets import WebSocketDisconnect
from support.visitors import Visitor, connect, friends, hear, wait_for

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:10"
PLAY = {"do": "act", "key": "k", "ply": 1, "action": {"type": "play", "text": "8/5 6/5"}}


def test_a_play_reaches_everybody_and_is_acknowledged_once_however_often_sent(client, anna, boris):
    friends(anna, boris, position=OPENING)
    with (
        connect(client, anna.table_id, {"token": anna.token}) as player,
        connect(client, anna.table_id, {}) as spectator,
    ):
        assert hear(player, "table")["table"]["you"] == [0]
        assert hear(spectator, "table")["table"]["you"] == []
        assert hear(spectator, "presence")["spectators"] == 1
        spectator.send_json(PLAY)
        assert hear(spectator, "error")["code"] == "forbidden"
        player.send_json(PLAY)
        first = hear(player, "ack")
        [event] = hear(spectator, "update")["events"]
        assert (event["text"], event["moment"]["sides"][0][5]) == ("8/5 6/5", 2)
    with connect(client, anna.table_id, {"token": anna.token}) as again:
        assert hear(again, "table")["table"]["moment"] == event["moment"]
        again.send_json(PLAY)
        assert hear(again, "ack") == first | {"repeated": True}
        again.send_json(PLAY | {"key": "other"})
        assert hear(again, "error")["code"] == "stale"


def test_a_friend_who_joins_is_told_their_seat_and_seen_to_come_and_go(client, anna, boris):
    table = anna.open(opponent="friend")
    with connect(client, table["id"], {"token": anna.token}) as host:
        assert hear(host, "presence")["players"] == [True, False]
        with connect(client, table["id"], {"token": boris.token}) as guest:
            assert hear(guest, "table")["table"]["you"] == []
            guest.send_json({"do": "join", "key": "j", "invite": table["invite"].split("=")[1]})
            assert hear(guest, "table")["table"]["you"] == [1]
            wait_for(lambda: hear(host, "presence")["players"] == [True, True])
        assert hear(host, "presence") == {
            "type": "presence",
            "players": [True, False],
            "spectators": 0,
        }


@pytest.mark.parametrize(
    "text", ["", "{", "[]", '{"do": "fly"}', '{"do": "act", "key": 5}', "[" * 9000]
)
def test_nonsense_gets_an_error_and_the_socket_goes_on(client, anna, text):
    with connect(client, anna.open()["id"], {"token": anna.token}) as socket:
        socket.send_text(text)
        assert hear(socket, "error")["code"] == "invalid"
        socket.send_json({"do": "ping"})
        assert hear(socket, "pong")


def test_an_unknown_table_and_a_bad_hello_close_with_their_codes(client, anna):
    for table_id, hello, code in [("0" * 16, {}, 4404), (anna.open()["id"], {"token": 1}, 4400)]:
        with connect(client, table_id, hello) as socket, pytest.raises(WebSocketDisconnect) as end:
            hear(socket, "table")
        assert end.value.code == code


def test_a_flood_of_messages_is_refused(serve, tmp_path):
    with (
        serve(tmp_path / "db", requests_per_second=2) as client,
        connect(client, Visitor(client).open()["id"], {}) as socket,
    ):
        for _ in range(200):
            socket.send_json({"do": "ping"})
        assert hear(socket, "error")["code"] == "rate"
