"""Playing at a table: who may do what, and how a match ends."""

import pytest
from support.visitors import Visitor, friends, play, position, refusal, wait_for

from nardi.formats.matches import read_match
from nardi.game.committed_dice import verify_match
from nardi.game.rules.files import variant_ids


def must(kind):
    return lambda table: (
        table["moment"]["due"]["kind"] == kind and table["state"]["awaited"] == table["you"]
    )


@pytest.mark.parametrize("variant", ["backgammon", "long"])
def test_a_game_against_the_engine_is_played_to_its_result(anna, variant):
    anna.open(variant=variant, level="expert")
    table = play(anna)
    result = table["moment"]["result"]
    assert table["state"]["outcome"] == {"winner": result["winner"], "reason": "played"}
    assert table["moment"]["sides"][result["winner"]][0] == 15
    assert table["state"]["score"][result["winner"]] == result["points"]
    record = read_match(anna.request("GET", f"/tables/{anna.table_id}/record").content)
    assert verify_match(record).valid and list(record.score) == table["state"]["score"]


@pytest.mark.parametrize("variant", variant_ids())
def test_every_game_can_be_played_at_one_screen(anna, variant):
    assert anna.open(variant=variant, opponent="local")["you"] == [0, 1]
    table = play(anna, until=lambda table: table["state"]["ply"] == 16)
    assert table["variant"] == variant
    assert sum(line["action"]["type"] == "play" for line in table["log"]) >= 2


def test_options_reach_the_rules_and_a_bad_one_is_named(anna):
    assert anna.open(variant="long", options={"last_roll": True})["options"] == {"last_roll": True}
    bad = anna.request("POST", "/tables", json={"variant": "long", "options": {"hed_limit": 2}})
    assert "did you mean head_limit" in refusal(bad, 400)


def test_a_variant_is_never_read_from_a_path(anna, tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "long"')
    answer = anna.request("POST", "/tables", json={"variant": str(tmp_path / "mine.toml")})
    assert "unknown game" in refusal(answer, 400)


def test_only_the_host_sees_the_invitation_and_it_seats_one_friend(client, anna, boris):
    table = anna.open(opponent="friend")
    boris.table_id = table["id"]
    assert table["local_only"] and boris.look()["invite"] is None
    assert "not for this table" in refusal(boris.attempt("join", invite="wrong"), 403)
    boris.join(table, name="  Борис\n<b> ")
    assert boris.look()["you"] == [1]
    assert boris.look()["state"]["players"][1]["name"] == "Борис <b>"
    late = Visitor(client)
    late.table_id = table["id"]
    answer = late.attempt("join", invite=table["invite"].rpartition("=")[2])
    assert "no longer free" in refusal(answer, 403)


def test_neither_a_spectator_nor_the_waiting_player_can_move(client, anna, boris):
    friends(anna, boris, position=position("13 / 13", dice="21"))
    spectator = Visitor(client)
    spectator.table_id = anna.table_id
    assert "Only the players" in refusal(spectator.try_to("play", text="13/10"), 403)
    assert "Only the players" in refusal(spectator.attempt("leave"), 403)
    assert "not your turn" in refusal(boris.try_to("play", text="13/10"), 403)
    assert "only for yourself" in refusal(boris.try_to("resign", player=0), 403)
    anna.act("play", text="13/10")


def test_an_illegal_play_says_why_and_changes_nothing(anna):
    before = anna.open(
        opponent="local", position=position("24:14 20 / 24:14 23", "long", dice="21")
    )
    answer = anna.try_to("play", steps=[[24, 22, 2], [24, 23, 1]])
    assert "Head rule" in refusal(answer, 400)
    assert anna.look() == before


@pytest.mark.parametrize("kind", ["set_up", "forfeit", "illegal_play"])
def test_what_only_a_record_may_hold_is_refused_at_a_table(anna, kind):
    anna.open()
    assert "action" in refusal(anna.try_to(kind, player=1), 400)


def test_a_passed_double_scores_and_the_next_game_follows(anna, boris):
    friends(anna, boris, position=position("6:5 / 6:9", match_length=5))
    anna.act("double")
    assert boris.look()["moment"]["offered"] == 2
    boris.act("pass")
    assert anna.look()["moment"]["result"]["kind"] == "pass"
    table = play(anna, boris, until=lambda table: table["state"]["game"] == 1)
    assert table["moment"]["score"] == [1, 0]


def test_the_engine_passes_a_hopeless_double(anna):
    anna.open(position=position("1:2 / 6:9", match_length=5))
    anna.act("double")
    assert wait_for(lambda: anna.look()["moment"]["result"])["kind"] == "pass"


def test_a_declined_resignation_cannot_be_offered_over_and_over(anna, boris):
    friends(anna, boris, position=position("24:2 13:13 / 24:2 13:13", match_length=1))
    boris.act("resign", player=1, points=1)
    anna.act("decline")
    assert "just been declined" in refusal(boris.try_to("resign", player=1, points=1), 400)
    boris.act("resign", player=1, points=2)
    anna.act("accept")
    assert anna.look()["state"]["score"] == [2, 0]


def test_typed_dice_are_taken_for_the_engine_too(anna):
    anna.open(dice="typed")
    assert "give their numbers" in refusal(anna.try_to("roll"), 400)
    assert "1 to 6" in refusal(anna.try_to("roll", dice=[7, 1]), 400)
    anna.act("roll", dice=[3, 1])
    anna.act("play", text="8/5 6/5")
    wait_for(lambda: anna.look()["state"]["throwing"])
    anna.act("roll", dice=[6, 1])
    wait_for(lambda: must("roll")(anna.look()))
    assert [line["text"] for line in anna.look()["log"]][-2:] == ["6-1", "13/7 8/7"]


def test_nobody_chooses_the_dice_at_a_fair_table(anna):
    anna.open()
    assert "server throws" in refusal(anna.try_to("roll", dice=[6, 5]), 403)


def test_help_is_off_between_people_until_both_agree(anna, boris):
    start = position("24:2 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5", dice="31")
    friends(anna, boris, position=start, help=True)
    at_the_table = f"/tables/{anna.table_id}/hint"
    assert "both players" in refusal(anna.request("POST", at_the_table, json={}), 403)
    assert "both players" in refusal(anna.request("POST", "/hint", json={"position": start}), 403)
    assert anna.request("POST", f"/tables/{anna.table_id}/review").status_code == 403
    boris.do("help", agree=True)
    assert anna.post(at_the_table, level="expert")["plays"][0]["play"] == "8/5 6/5"


def test_leaving_loses_the_whole_match(anna, boris):
    friends(anna, boris, length=7)
    boris.do("leave")
    state = anna.look()["state"]
    assert (state["outcome"], state["score"]) == ({"winner": 0, "reason": "left"}, [7, 0])


def test_a_money_session_ends_freely_only_between_games(anna, boris):
    friends(anna, boris, position=position("6:5 / 6:9"))
    anna.act("double")
    boris.act("pass")
    boris.do("leave")
    assert (anna.look()["state"]["outcome"]["reason"], anna.look()["state"]["score"]) == (
        "ended",
        [1, 0],
    )
    friends(anna, boris, position=position("24:15 / 24:15"))
    boris.do("leave")
    assert anna.look()["state"]["score"] == [3, 0]


def test_a_rematch_needs_both_and_has_new_dice(anna, boris):
    friends(anna, boris, variant="long", length=3)
    anna.do("leave")
    anna.do("rematch")
    first = anna.look()
    assert first["state"]["rematch"] == {"offers": [True, False], "table": None}
    boris.do("rematch")
    boris.table_id = boris.look()["state"]["rematch"]["table"]
    second = boris.look()
    assert (second["you"], second["variant"], second["length"]) == ([1], "long", 3)
    assert second["commitment"] != first["commitment"]


def test_my_unfinished_tables_are_listed_for_me_alone(anna, boris):
    anna.open(opponent="local")
    anna.do("leave")
    unfinished = anna.open(variant="long")["id"]
    assert [table["id"] for table in anna.get("/tables")["tables"]] == [unfinished]
    assert boris.get("/tables")["tables"] == []
