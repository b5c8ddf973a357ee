"""Points and results at a table: what is shown is what is booked."""

import random

import pytest
from pydantic import TypeAdapter
from support.visitors import (
    Visitor,
    any_action,
    connect,
    friends,
    position,
    refusal,
    wait_for,
)

from nardi import Cube
from nardi.web.schemas.tables import ServerMessage

START = "24:2 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5"


def exits(visitor):
    return [choice["label"] for choice in visitor.screen()["exits"]]


def win_a_point(anna, boris, **settings):
    friends(anna, boris, position=position("6:5 / 6:9", **settings.pop("moment", {})), **settings)
    anna.act("double")
    boris.act("pass")


def test_a_resignation_is_named_and_priced_with_the_cube(anna, boris):
    friends(anna, boris, position=position(START, cube=Cube(4, 0)))
    anna.act("resign", player=0, points=2)
    assert anna.look()["log"][-1]["text"] == "Offers to resign: gammon, 8 points"
    assert boris.screen()["prompt"] == "Anna offers to resign: gammon, 8 points"
    boris.press("Accept 8 points")
    assert boris.look()["state"]["score"] == [0, 8]
    assert boris.screen()["result"] == {
        "title": "Boris wins the game",
        "detail": "8 points (gammon, resigned). Boris is 8 points up, 8–0.",
    }


def test_long_nardi_resigns_an_oin_or_a_mars(anna):
    anna.open(position=position("24:15 / 24:15", "long"))
    assert exits(anna)[:2] == ["Resign: oin, 1 point", "Resign: mars, 2 points"]


def test_a_resignation_is_refused_once_the_cube_has_changed_its_price(anna, boris):
    friends(anna, boris, position=position(START))
    offer = anna.screen()["exits"][0]["command"]
    anna.act("double")
    boris.act("take")
    assert "now costs 2 points" in refusal(anna.attempt(**offer), 409)


def test_in_a_single_game_the_computer_wants_the_mars_that_is_certain(anna):
    anna.open(position=position("24:15 / 1:2", "long", match_length=1))
    for points, answer in [(1, "decline"), (2, "accept")]:
        anna.act("resign", player=0, points=points)
        wait_for(lambda: anna.look()["state"]["awaited"] != [1])
        assert anna.look()["log"][-1]["action"]["type"] == answer


@pytest.mark.parametrize(("mine", "points"), [("24:15", 2), ("6:14", 1)])
def test_leaving_a_single_game_is_no_cheaper_than_resigning_it(anna, mine, points):
    anna.open(position=position(f"{mine} / 1:2", "long", match_length=1))
    *resignations, leave = anna.screen()["exits"]
    assert leave["points"] == resignations[-1]["points"] == points
    anna.do(**leave["command"])
    assert anna.look()["state"]["score"] == [0, points]


def test_a_money_session_goes_to_whoever_is_ahead_even_if_they_leave(anna, boris):
    friends(anna, boris, position=position("6:5 / 6:9", score=(8, 0)))
    anna.do("leave")
    state = anna.look()["state"]
    assert (state["score"], state["outcome"]) == ([8, 1], {"winner": 0, "reason": "left"})
    assert boris.screen()["result"] == {
        "title": "Anna wins the session by 7 points",
        "detail": "Anna left the table. Last game: 1 point to Boris (forfeit). Final score: 8–1.",
    }


def test_a_money_session_goes_to_whoever_is_ahead_even_if_their_time_runs_out(
    serve, tmp_path, wall
):
    with serve(tmp_path / "db") as client:
        anna, boris = Visitor(client), Visitor(client)
        friends(anna, boris, position=position("6:5 / 6:9", score=(8, 0)), clock={"seconds": 1})
        wall.run(client, 2)
        assert anna.look()["state"]["outcome"] == {"winner": 0, "reason": "time"}


def test_leaving_in_the_middle_of_a_money_game_shows_its_price_and_asks_first(anna, boris):
    friends(anna, boris, position=position(START, cube=Cube(4, 0)))
    leave = anna.screen()["exits"][-1]
    assert (leave["label"], leave["points"]) == ("Leave and lose this game: 12 points", 12)
    assert leave["confirm"] == "Leaving costs 12 points and ends the session. Leave?"
    assert "now costs 12 points" in refusal(anna.attempt("leave", stake=0), 409)
    anna.do(**leave["command"])
    assert anna.look()["state"]["score"] == [0, 12]


@pytest.mark.parametrize("dice", ["fair", "typed"])
def test_one_players_next_game_commits_nobody_and_starts_no_clock(anna, boris, dice):
    win_a_point(anna, boris, clock={"seconds": 60}, dice=dice)
    anna.press("Next game")
    state = anna.look()["state"]
    assert (state["awaited"], state["game"], state["clock"]["running"]) == ([1], 0, None)
    assert anna.screen()["prompt"] == "Waiting for Boris to be ready"
    assert (boris.offered(), boris.screen()["input"]) == (["End the session", "Next game"], None)
    boris.press("End the session")
    assert anna.look()["state"]["score"] == [1, 0]


def test_an_older_clients_roll_between_games_waits_for_the_other_players_next_game(anna, boris):
    win_a_point(anna, boris)
    anna.act("roll")
    anna.do(**anna.due(anna.look()))
    assert (boris.look()["state"]["needs"][1], boris.screen()["need"]) == ("link", None)
    boris.press("Next game")
    assert boris.screen()["need"] == "link"
    boris.do(**boris.due(boris.look()))
    assert anna.look()["state"]["game"] == 1


def test_a_claim_between_money_games_wins_nothing(serve, tmp_path, wall):
    with serve(tmp_path / "db", abandoned_after=2) as client:
        anna, boris = Visitor(client), Visitor(client)
        win_a_point(anna, boris)
        anna.act("roll")
        anna.do(**anna.due(anna.look()))
        wall.run(client, 2)
        anna.do("claim")
        assert anna.look()["state"]["score"] == [1, 0]


def test_a_result_gives_the_winners_score_first_and_how_the_last_game_ended(anna, boris):
    start = position("1 / 8:15", dice="21", player=1, match_length=5, score=(2, 3))
    friends(anna, boris, position=start)
    boris.do(**boris.due(boris.look()))
    assert anna.screen()["result"] == {
        "title": "Boris wins the match, 5–2",
        "detail": "Last game: 2 points to Boris (gammon).",
    }


def test_only_the_leader_is_labelled_crawford_and_only_for_that_game(anna, boris):
    start = position("1 / 6:5", dice="21", match_length=5, score=(3, 4), crawford=True)
    friends(anna, boris, position=start)
    assert anna.screen()["labels"] == [None, "Crawford"]
    anna.do(**anna.due(anna.look()))
    assert (anna.look()["state"]["score"], anna.screen()["labels"]) == ([4, 4], [None, None])


def test_the_cube_house_rule_gives_a_single_game_a_cube(anna):
    anna.open(variant="long", options={"cube": "geometric"}, opponent="local", dice="typed")
    anna.act("roll", dice=[2, 1])
    assert anna.look()["moment"]["can_double"]
    anna.act("double")
    anna.act("take")
    anna.act("resign", player=0, points=1)
    anna.act("accept")
    table = anna.look()
    assert (table["length"], table["terms"][0]) == (1, "Single game with the cube")
    assert table["state"]["outcome"] == {"winner": 1, "reason": "played"}
    assert table["screen"]["result"]["detail"] == "2 points (oin, resigned)."


def use_the_screen(visitor, table, chooser):
    """Do something that the screen offers. Returns the choice, if it was one."""
    screen, state = table["screen"], table["state"]
    due = [choice for choice in screen["choices"] if not choice["after"]]
    if screen["need"]:
        visitor.do(**visitor.due(table))
    elif screen["exits"] and chooser.random() < 0.05:
        due = screen["exits"] if chooser.random() < 0.2 else screen["exits"][:-1]
    elif screen["input"] and (not due or chooser.random() < 0.7):
        action = any_action(table["moment"], chooser)
        if screen["input"]["kind"] == "dice":
            action = {"type": "roll", "dice": [chooser.randint(1, 6), chooser.randint(1, 6)]}
        visitor.do("act", ply=state["ply"], action=action)
        return None
    elif not screen["your_turn"]:
        return None
    if screen["need"] or not due:
        return None
    choice = chooser.choice(due + [each for each in due if each["primary"]] * 5)
    visitor.do(**choice["command"])
    return choice


@pytest.mark.parametrize("seed", range(8))
def test_players_who_follow_their_screens_never_stall_and_are_booked_what_they_saw(
    client, anna, boris, seed
):
    chooser = random.Random(seed)
    variant = ["backgammon", "matador", "long-doubling", "crazy-gulbar"][seed % 4]
    friends(
        anna,
        boris,
        variant=variant,
        length=(0, 5)[seed // 2 % 2],
        dice=("fair", "typed")[seed // 4],
    )
    with connect(client, anna.table_id, {"token": boris.token, "screen": True}) as socket:
        for _ in range(60):
            tables = {visitor: visitor.look() for visitor in (anna, boris)}
            if tables[anna]["state"]["status"] == "over":
                break
            screens = [table["screen"] for table in tables.values()]
            assert any(each["need"] or each["input"] or each["your_turn"] for each in screens)
            visitor = chooser.choice([anna, boris])
            before, choice = (
                tables[visitor]["state"],
                use_the_screen(visitor, tables[visitor], chooser),
            )
            if choice and choice["id"] != "resign":
                booked = sum(anna.look()["state"]["score"]) - sum(before["score"])
                assert booked == (choice["points"] or 0)
        socket.send_json({"do": "ping"})
        messages = TypeAdapter(ServerMessage)
        while (message := socket.receive_json())["type"] != "pong":
            assert messages.dump_python(messages.validate_python(message), mode="json") == message
