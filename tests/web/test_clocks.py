"""Clocks and claims, on a wall clock that the tests move by hand."""

from support.visitors import Visitor, friends, hear, refusal

from nardi.web.tables.clock import Clock

MID_GAME = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:10"


def test_the_delay_is_spent_before_the_reserve_and_comes_back_each_turn():
    clock = Clock(reserve=10_000, delay=2000)
    clock.switch(0, 0, new_turn=True)
    assert clock.view(1500) == {"left": [10_000, 10_000], "running": 0, "delay_left": 500}
    clock.switch(1, 5000, new_turn=False)
    clock.switch(0, 5100, new_turn=False)
    assert clock.view(6100) == {"left": [6000, 10_000], "running": 0, "delay_left": 0}
    clock.switch(0, 6100, new_turn=True)
    assert not clock.has_run_out(14_099) and clock.has_run_out(14_100)


def test_running_out_of_time_loses_the_match(serve, tmp_path, wall):
    with serve(tmp_path / "db") as client:
        anna, boris = Visitor(client), Visitor(client)
        friends(anna, boris, position=MID_GAME, clock={"seconds": 5, "delay": 2})
        wall.run(client, 6)
        assert anna.look()["state"]["clock"]["left"] == [1000, 5000]
        with client.websocket_connect(
            f"ws://127.0.0.1/api/tables/{anna.table_id}/socket"
        ) as socket:
            socket.send_json({})
            assert socket.receive_json()["table"]["state"]["status"] == "playing"
            wall.run(client, 1)
            state = hear(socket, "update")["state"]
        assert (state["outcome"], state["score"]) == ({"winner": 1, "reason": "time"}, [0, 3])
        assert "over" in refusal(anna.try_to("play", text="8/5 6/5"), 409)


def test_clocks_stand_still_while_the_server_is_down(serve, database, wall):
    with serve(database) as client:
        anna, boris = Visitor(client), Visitor(client)
        friends(anna, boris, position=MID_GAME, clock={"seconds": 60})
        wall.run(client, 10)
    wall.now += 3_600_000
    with serve(database) as anna.client:
        wall.run(anna.client, 2)
        assert anna.look()["state"]["clock"] == {
            "left": [48_000, 60_000],
            "running": 0,
            "delay_left": 0,
        }


def test_holding_back_a_link_runs_the_holders_clock(serve, tmp_path, wall):
    with serve(tmp_path / "db") as client:
        anna, boris = Visitor(client), Visitor(client)
        friends(anna, boris, position="13 / 13", clock={"seconds": 60})
        anna.act("roll")
        anna.do(**anna.due(anna.look()))
        wall.run(client, 3)
        assert anna.look()["state"]["clock"]["left"] == [60_000, 57_000]


def test_an_abandoned_game_can_be_claimed_and_its_seed_is_revealed(serve, tmp_path, wall):
    with serve(tmp_path / "db", abandoned_after=5) as client:
        anna, boris = Visitor(client), Visitor(client)
        friends(anna, boris, position=MID_GAME)
        wall.run(client, 4)
        assert boris.look()["state"]["claim_in"] == 1000
        assert "not been abandoned" in refusal(boris.attempt("claim"), 403)
        wall.run(client, 1)
        assert "not been abandoned" in refusal(anna.attempt("claim"), 403)
        boris.do("claim")
        table = anna.look()
        assert table["state"]["outcome"] == {"winner": 1, "reason": "abandoned"}
        assert anna.post("/dice/verify", **table["proof"])["valid"]
