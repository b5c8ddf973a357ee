"""What each viewer is told at a table: whose turn it is, and what they can do."""

import threading

import pytest
from support.visitors import Visitor, connect, friends, hear, play, position, refusal, wait_for

from nardi import Engine
from nardi.parallel import stop_if_abandoned

MID_GAME = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:3:10"


def watching(client, table_id):
    spectator = Visitor(client)
    spectator.table_id = table_id
    return spectator


def notes(screen, kind):
    found = (note for note in screen["notes"] if note["kind"] == kind)
    return [(note["text"], note["after"], note["countdown"]) for note in found]


def test_each_viewer_is_told_whose_move_it_is(client, anna, boris):
    friends(anna, boris, position=MID_GAME)
    mine, theirs, watched = anna.screen(), boris.screen(), watching(client, anna.table_id).screen()
    assert (mine["prompt"], mine["your_turn"], mine["input"]["kind"]) == (
        "Your move: 3-1",
        True,
        "play",
    )
    assert (theirs["prompt"], theirs["your_turn"], theirs["input"]) == (
        "Anna to play 3-1",
        False,
        None,
    )
    assert (watched["prompt"], watched["choices"], watched["exits"]) == ("Anna to play 3-1", [], [])
    assert anna.get(f"/tables/{anna.table_id}", lang="ru")["screen"]["prompt"] == "Ваш ход: 3-1"


def test_only_a_socket_that_asks_for_screens_gets_them(client, anna, boris):
    friends(anna, boris, position=MID_GAME)
    with (
        connect(client, anna.table_id, {"token": boris.token, "screen": True}) as new,
        connect(client, anna.table_id, {"token": boris.token}) as old,
    ):
        hear(new, "table"), hear(old, "table")
        anna.act("play", text="8/5 6/5")
        update = hear(new, "update")
        assert update["screen"]["prompt"] == "Your roll"
        assert update["events"][0]["caption"] == "Boris to roll"
        assert hear(old, "update") == {key: update[key] for key in update if key != "screen"}


def test_with_screens_a_commands_update_acknowledges_it_to_its_sender_alone(client, anna, boris):
    friends(anna, boris, position=MID_GAME)
    hello = {"token": anna.token, "screen": True}
    play = {"do": "act", "ply": anna.look()["state"]["ply"], "key": "k"}
    play["action"] = {"type": "play", "text": "8/5 6/5"}
    with (
        connect(client, anna.table_id, hello) as sender,
        connect(client, anna.table_id, hello) as other_device,
    ):
        hear(sender, "table"), hear(other_device, "table")
        sender.send_json(play)
        assert hear(sender, "update")["ack"] == "k"
        assert "ack" not in hear(other_device, "update")
        sender.send_json(play)
        assert hear(sender, "ack")["repeated"]


def test_with_typed_dice_the_player_is_asked_for_the_computers_roll(anna):
    anna.open(dice="typed", name="Anna")
    assert anna.screen()["input"]["prompts"] == [
        "Opening throw: tap your die",
        "Opening throw: tap the die of Computer · Expert",
    ]
    anna.act("roll", dice=[3, 1])
    anna.act("play", text="8/5 6/5")
    wait_for(lambda: anna.look()["state"]["throwing"])
    screen = anna.screen()
    assert (screen["prompt"], screen["your_turn"]) == ("Tap in the roll of Computer · Expert", True)
    assert (screen["input"]["kind"], screen["input"]["player"]) == ("dice", 1)


def test_the_note_on_another_roll_speaks_to_the_one_who_rolls(anna, boris):
    friends(anna, boris, position=position("20:15 / 24:15", "matador", dice="11"))
    anna.act("play", text="20/19(4)")
    assert anna.screen()["occasion"]["text"] == "The double was played in full, so roll again."
    assert (
        boris.screen()["occasion"]["text"] == "The double was played in full, so Anna rolls again."
    )


def test_handed_over_dice_are_called_their_throwers_and_two_sixes_are_not_a_double(anna, boris):
    friends(anna, boris, position=position("24 / 18:5 19:9 22", "handover", dice="66"))
    anna.act("play", text="24/12")
    assert (
        anna.screen()["occasion"]["text"] == "Your unplayed dice are handed over: Boris plays 6, 6."
    )
    assert boris.screen()["prompt"] == "Your move: 6, 6"
    boris.do(**boris.due(boris.look()))
    lines = [(line["dice"], line["mark"]) for line in anna.look()["log"][1:]]
    assert lines == [("6-6", None), ("6, 6", "handed over")]


def test_the_rungs_of_a_ladder_are_marked_in_the_move_list(anna):
    anna.open(
        opponent="local", position=position("20:15 / 24:15", "gul-bara", dice="11", rolls=(3, 3))
    )
    assert anna.screen()["occasion"]["rungs"] == [1, 2, 3, 4, 5, 6]
    anna.act("play", text="20/19(4)")
    anna.act("play", text="20/18(4)")
    assert [(line["dice"], line["mark"]) for line in anna.look()["log"][-1:]] == [("2-2", "rung")]


def test_refusals_and_the_move_list_use_the_viewers_point_numbers(anna):
    black_to_play = position("24:14 13 / 24:14 23", "long", dice="21", colour=1)
    anna.open(opponent="local", position=black_to_play)
    blocked = {
        "do": "act",
        "key": "k",
        "ply": 1,
        "action": {"type": "play", "steps": [[13, 11, 2]]},
    }
    path = f"/tables/{anna.table_id}/commands"
    own = refusal(anna.request("POST", path, json=blocked), 400)
    whites = refusal(anna.request("POST", f"{path}?numbering=white", json=blocked), 400)
    assert "11" in own and "23" in whites and "11" not in whites
    why = anna.post(
        "/position/why", position=black_to_play, source=13, target=11, numbering="white"
    )
    assert why["text"] == whites
    anna.act("play", text="24/21")
    assert anna.get(f"/tables/{anna.table_id}", numbering="white")["log"][-1]["text"] == "12/9"


def test_a_thinking_player_is_warned_of_a_claim_and_may_ask_for_more_time_once(
    serve, tmp_path, wall
):
    with serve(tmp_path / "db", abandoned_after=10) as client:
        anna, boris = Visitor(client), Visitor(client)
        friends(anna, boris, position=MID_GAME)
        assert notes(anna.screen(), "claim") == [
            ("Time until your opponent may claim the win:", 5000, 10_000),
            ("Your opponent may now claim the win.", 10_000, None),
        ]
        wall.run(client, 9)
        anna.press("I am still thinking")
        wall.run(client, 9)
        assert "not been abandoned" in refusal(boris.attempt("claim"), 403)
        assert anna.offered() == [] and "already" in refusal(anna.attempt("more_time"), 403)
        assert [choice["after"] for choice in boris.screen()["choices"]] == [1000]
        wall.run(client, 1)
        boris.press("Claim the match: 3 points")
        assert boris.look()["state"]["score"] == [0, 3]


def test_when_a_friend_goes_away_the_table_says_what_it_waits_for(client, anna, boris):
    friends(anna, boris, position=position("13 / 13", match_length=3))
    with connect(client, anna.table_id, {"token": anna.token, "screen": True}) as socket:
        hear(socket, "screen")
        with connect(client, anna.table_id, {"token": boris.token}):
            assert notes(hear(socket, "screen")["screen"], "away") == []
        assert notes(hear(socket, "screen")["screen"], "away")[0][0] == "Boris is not connected."
        anna.press("Roll")
        anna.do(**anna.due(anna.look()))
    texts = [text for text, *_ in notes(anna.screen(), "away")]
    assert "Waiting for Boris, whose device takes part in each roll." in texts


def test_a_second_device_does_not_replace_a_chain_that_the_first_has_just_used(anna, boris):
    friends(anna, boris, position=position("13 / 13"))
    phone = Visitor(anna.client, boris.token)
    phone.table_id = anna.table_id
    anna.act("roll")
    head = boris.look()["state"]["heads"][1]
    boris.do(**boris.due(boris.look()))
    for seen in (head, None):
        assert phone.do("chain", anchor=phone.chain.anchor, replaces=seen)["repeated"]
    assert sum("anchor" in entry for entry in anna.look()["proof"]["log"]) == 2
    phone.do("chain", anchor=phone.chain.anchor, replaces=phone.look()["state"]["heads"][1])
    assert anna.look()["state"]["heads"][1] == phone.chain.anchor


@pytest.mark.parametrize(
    ("settings", "terms"),
    [
        (
            {"length": 0, "options": {"jacoby": True, "beavers": True, "cube": "arithmetic"}},
            ["Money session", "Jacoby rule", "Beavers", "Cube: 2, 3, 4"],
        ),
        (
            {"length": 23, "options": {"jacoby": True, "crawford": False}, "dice": "typed"},
            ["Match to 23", "Crawford rule: No", "Real dice"],
        ),
        (
            {"variant": "long", "options": {"last_roll": True}, "clock": {"seconds": 600}},
            ["Single game", "Black has a last roll to draw", "10 min, 0 s delay"],
        ),
    ],
)
def test_an_invitation_names_every_rule_that_is_in_force(client, anna, settings, terms):
    invited = watching(client, anna.open(opponent="friend", name="Anna", **settings)["id"]).look()
    assert invited["terms"] == terms
    assert invited["screen"]["invitation"] == "Anna invites you to play"


def test_a_used_and_a_cancelled_invitation_are_told_apart(client, anna, boris):
    table = anna.open(opponent="friend")
    anna.do("leave")
    late = watching(client, table["id"])
    answer = late.attempt("join", invite=table["invite"].rpartition("=")[2])
    assert refusal(answer, 403) == "This invitation was cancelled."
    told = late.screen()
    assert (told["prompt"], told["invitation"]) == ("The invitation was cancelled", None)
    friends(anna, boris)
    assert "has been used" in watching(client, anna.table_id).screen()["invitation"]


def test_cancelling_an_invitation_that_was_just_taken_does_not_lose_the_match(anna, boris):
    table = anna.open(opponent="friend", length=7)
    [cancel] = table["screen"]["choices"]
    boris.join(table)
    assert "costs 7 points" in refusal(anna.attempt(**cancel["command"]), 409)


def test_an_engine_that_fails_says_so_at_the_table_until_it_moves(anna, monkeypatch):
    anna.open(position=MID_GAME)
    anna.do("chain", anchor=anna.chain.anchor)
    with monkeypatch.context() as patch:
        patch.setattr(Engine, "choose", lambda *_: 1 / 0)
        anna.act("play", text="8/5 6/5")
        [(text, *_)] = wait_for(lambda: notes(anna.screen(), "engine"))
    assert text.startswith("The computer could not move") and "division" not in text
    wait_for(lambda: anna.look()["state"]["ply"] > 2)
    assert notes(anna.screen(), "engine") == []


def test_a_resignation_is_answered_while_the_computer_is_still_thinking(anna, monkeypatch):
    thinking, choose = threading.Event(), Engine.choose

    def ponder(engine, moment):
        if moment.resignation is None:
            thinking.set()
            wait_for(stop_if_abandoned, seconds=150)
        return choose(engine, moment)

    anna.open(position=MID_GAME)
    anna.do("chain", anchor=anna.chain.anchor)
    monkeypatch.setattr(Engine, "choose", ponder)
    anna.act("play", text="8/5 6/5")
    wait_for(thinking.is_set)
    anna.act("resign", player=0, points=3)
    wait_for(lambda: anna.look()["state"]["score"] == [0, 3])
    assert notes(anna.screen(), "engine") == []


@pytest.mark.parametrize("length", [23, 100, 9999])
def test_the_computer_plays_a_match_of_any_length(anna, length):
    anna.open(position=position("13:2 / 13:2", dice="21", match_length=length))
    play(anna, until=lambda table: table["state"]["ply"] > 3)
    assert anna.screen()["exits"][-1]["points"] == length
