"""What follows a person's token: their tables, their name, their library and the ban on help."""

import pytest
from support.visitors import Visitor, friends, ok, position, refusal, wait_for

from nardi.web.tables import hub, store

MID_GAME = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:10"
LIVE = position("24 23 13:4 9 8:3 6:5 / 24:2 13:5 8:3 6:5", dice="31", match_length=3)


def library(visitor):
    return visitor.get("/library")["matches"]


def win_in_one_play(anna, boris, loser="6:5"):
    friends(anna, boris, position=position(f"1 / {loser}", dice="21", match_length=1))
    anna.do(**anna.due(anna.look()))


def test_all_my_tables_are_listed_page_by_page_without_replaying_them(serve, database, monkeypatch):
    with serve(database) as client:
        anna, boris = Visitor(client), Visitor(client)
        win_in_one_play(anna, boris)
        wait_for(lambda: library(anna))
        opened = {anna.open(opponent="local")["id"] for _ in range(14)}
        assert {table["id"] for table in anna.get("/tables")["tables"]} == opened
    monkeypatch.setattr(store, "_load", None)
    with serve(database) as anna.client:
        first = anna.get("/tables", status="all", limit=10)
        second = anna.get("/tables", status="all", limit=10, before=first["next"])
        *unfinished, finished = first["tables"] + second["tables"]
        assert (sorted(table["id"] for table in unfinished), second["next"]) == (
            sorted(opened),
            None,
        )
        assert (finished["winner"], finished["result"]) == (0, "Anna wins the game")
        assert anna.get("/tables", status="over")["tables"] == [finished]


def test_my_name_reaches_my_other_device(client, anna, boris):
    friends(anna, boris)
    phones = [Visitor(client, each.token) for each in (anna, boris)]
    assert [phone.get("/profile")["name"] for phone in phones] == ["Anna", "Boris"]
    ok(phones[1].request("PUT", "/profile", json={"name": "Борис"}))
    boris.do("help", agree=True)
    assert boris.get("/profile")["name"] == "Борис"


@pytest.mark.parametrize("ending", ["time", "claim"])
def test_a_match_lost_before_any_play_reaches_both_libraries(serve, tmp_path, wall, ending):
    with serve(tmp_path / "db", abandoned_after=2) as client:
        anna, boris = Visitor(client), Visitor(client)
        friends(anna, boris, position=MID_GAME, clock={"seconds": 1} if ending == "time" else None)
        wall.run(client, 2)
        if ending == "claim":
            boris.do("claim")
        for visitor in (anna, boris):
            [match] = wait_for(lambda visitor=visitor: library(visitor), 20)
            assert (match["score"], match["table"]) == ([0, 3], anna.table_id)


def test_a_clock_that_nobody_watches_runs_out_after_a_restart(serve, database, wall, monkeypatch):
    monkeypatch.setattr(hub, "_SWEEP_SECONDS", 0.05)
    with serve(database) as client:
        anna, boris = Visitor(client), Visitor(client)
        friends(anna, boris, position=MID_GAME, clock={"seconds": 1})
    with serve(database) as anna.client:
        wall.run(anna.client, 2)
        assert wait_for(lambda: library(anna))[0]["score"] == [0, 3]


def test_a_table_that_ended_just_before_a_kill_is_filed_without_being_opened(
    serve, database, monkeypatch
):
    async def killed(*_):
        pass

    with monkeypatch.context() as patch, serve(database) as client:
        patch.setattr(hub, "end_once", killed)
        anna = Visitor(client)
        win_in_one_play(anna, Visitor(client))
        assert library(anna) == []
    with serve(database) as anna.client:
        assert len(wait_for(lambda: library(anna))) == 1


def test_two_tables_with_the_same_plays_stay_two_matches(anna, boris):
    for _ in range(2):
        win_in_one_play(anna, boris)
        anna.post(f"/tables/{anna.table_id}/review")
    assert len(library(anna)) == 2


def test_a_deleted_match_stays_deleted_when_its_table_is_opened_after_a_restart(serve, database):
    with serve(database) as client:
        anna, boris = Visitor(client), Visitor(client)
        win_in_one_play(anna, boris)
        wait_for(lambda: library(boris))
        [match] = wait_for(lambda: library(anna))
        ok(anna.request("DELETE", f"/library/matches/{match['id']}"))
    with serve(database) as client:
        anna.client = boris.client = client
        anna.look()
        win_in_one_play(boris, Visitor(client), loser="5:5")
        wait_for(lambda: len(library(boris)) == 2, 20)
        assert library(anna) == []


def test_the_ban_on_help_holds_on_a_process_that_has_never_seen_the_table(serve, database):
    with serve(database) as first, serve(database) as second:
        anna, boris = Visitor(first), Visitor(first)
        friends(anna, boris, position=LIVE)
        elsewhere = Visitor(second, anna.token)
        for path in ("/hint", "/rollout"):
            assert "both players" in refusal(
                elsewhere.request("POST", path, json={"position": LIVE}), 403
            )
        anna.do("leave")
        assert elsewhere.post("/hint", position=LIVE, level="expert")["plays"]


def test_the_ban_on_help_holds_for_a_copy_of_the_position(client, anna, boris):
    friends(anna, boris, position=LIVE)
    copy = anna.post("/tables", opponent="local", position=LIVE)["id"]
    after_a_play = "24:2 13:5 8:3 6:5 / 24 23 13:4 9 8:2 6:4 5:2"
    entered = [{"type": "set_up", "id": LIVE}, {"type": "play", "text": "8/5 6/5"}]
    for path, body in [
        (f"/tables/{copy}/hint", {}),
        ("/tables", {"opponent": "engine", "position": LIVE}),
        ("/hint", {"position": after_a_play}),
        ("/library/matches", {"length": 3, "actions": entered}),
    ]:
        assert "both players" in refusal(anna.request("POST", path, json=body), 403)
    assert Visitor(client).post("/hint", position=LIVE, level="expert")["plays"]
