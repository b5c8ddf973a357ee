"""The study tools over HTTP, and the cube in words. Last rolls give exact figures."""

import pytest
from support.moments import at
from support.visitors import friends, position, refusal

import nardi

# Of the 36 throws, 19 bear off these two checkers.
LAST_ROLL = "5 2 / 1"
RACE = "6:3 5:3 4:3 3:2 2:2 1 / 6:3 5:3 4:3 3:2 2:2"
BLITZ = "24:2 13:3 8:2 6:3 5:2 4:2 3 / bar 24 13:5 8:3 6:5"
QUICK = {"level": "expert"}


def cube_action(visitor, **position):
    action = visitor.post("/hint", **position)["cube_action"]
    (best,) = (line["label"] for line in action["lines"] if line["difference"] is None)
    figures = {each["name"]: each["value"] for each in action["figures"]}
    return action | {"best": best, "figures": figures}


@pytest.mark.parametrize(
    ("text", "verdict", "best", "answer"),
    [
        (LAST_ROLL, "Double, take", "Double, take", "Take"),
        ("3 1 / 1", "Double, pass", "Double, pass", "Pass"),
        ("6 5 / 1", "No double, beaver", "No double", "Beaver"),
        ("1:4 / 13:8 12:7", "Too good, pass", "No double", "Pass"),
    ],
)
def test_each_side_gets_the_cubes_verdict_in_its_own_words(anna, text, verdict, best, answer):
    game = {"position": text, "options": {"beavers": True}}
    doubler, taker = cube_action(anna, **game), cube_action(anna, **game, doubled=True)
    assert (doubler["verdict"], doubler["best"]) == (verdict, best)
    assert (taker["verdict"], taker["best"]) == (answer, answer)
    assert [line["label"] for line in taker["lines"]] == ["Take", "Beaver", "Pass"]
    assert [-line["equity"] for line in taker["lines"]] == [
        line["equity"] for line in doubler["lines"][1:]
    ]
    assert taker["chances"]["win"] == pytest.approx(doubler["chances"]["lose"], abs=1e-5)


def test_a_cube_decision_has_its_take_point_its_gammons_and_its_market_losers(anna):
    losers = nardi.study_cube(nardi.Engine(**QUICK), at("backgammon", RACE)).market_losers
    assert cube_action(anna, position=RACE)["figures"] == {
        "Opponent's take point": "20%–25%",
        "Market losers": f"{losers} of 1296",
    }
    taker = cube_action(anna, position=BLITZ, doubled=True)["figures"]
    assert taker["Take point"] == "20%–25%" and int(taker["… counting gammons"][:2]) > 25
    judged = anna.post("/hint", position=LAST_ROLL, action={"type": "roll"})
    assert judged["cube_action"]["verdict"] == "Double, take"


def test_a_position_without_dice_has_its_chances_where_no_cube_can_be_turned(anna):
    for game in ({"variant": "long"}, {"owner": "opponent"}):
        action = cube_action(anna, position=LAST_ROLL, **game)
        assert action["chances"]["win"] == pytest.approx(19 / 36, abs=1e-4)
        assert (action["best"], action["figures"]) == ("Equity", {})
    opening = cube_action(anna, position=nardi.nardi_id(nardi.Moment.start()))
    assert opening["chances"]["win"] == pytest.approx(0.5, abs=1e-4)


def test_the_cube_in_depth_sets_dice_aside(anna):
    study = anna.post("/study/cube", position=RACE, dice="65", **QUICK)
    assert study["take_point"] == pytest.approx({"dead": 0.25, "live": 0.2}, abs=1e-3)
    assert study["window"]["cash_point"] == pytest.approx({"dead": 0.75, "live": 0.8}, abs=1e-3)
    assert study["gammon_value"] == 0.5 and study["market_losers"] > 0
    no_cube = anna.request("POST", "/study/cube", json={"variant": "long"})
    assert "without a cube" in refusal(no_cube, 400)


def test_each_score_leads_to_the_position_that_it_judged(anna):
    scores = anna.post("/study/scores", position=RACE, length=3, **QUICK)["scores"]
    assert [each["away"] for each in scores] == [[m, n] for m in (2, 3) for n in (1, 2, 3)]
    for each in scores:
        assert anna.post("/hint", position=each["id"], **QUICK)["cube"]["text"] == each["text"]
    assert "length" in refusal(anna.request("POST", "/study/scores", json={"length": 12}), 400)


def test_the_rolls_that_bear_off_both_checkers_win(anna):
    answer = anna.post("/study/rolls", position=LAST_ROLL, variant="long", **QUICK)
    winners = {each["dice"] for each in answer["rolls"] if each["equity"] > 0.99}
    assert len(answer["rolls"]) == 21
    assert sum(1 if dice[0] == dice[2] else 2 for dice in winners) == 19
    assert answer["average"] == pytest.approx(2 / 36, abs=1e-4)
    for each in answer["rolls"]:
        assert nardi.read_moment(each["id"]).dice[0] == int(each["dice"][0])


def test_a_race_is_counted_and_match_equities_are_the_engines(anna):
    race = anna.post("/study/race", position="1:2 / 6")
    assert (race["pips"], race["keith"]) == ([2, 6], [7, 8])
    assert race["effective_pips"][0] == pytest.approx(49 / 6, abs=1e-3)
    assert race["text"] == "Keith's rule for money: redouble, pass."
    table = anna.post("/study/equities", length=3)
    expected = nardi.match_equity_table(nardi.Engine(), 3)
    assert table["table"][1][2] == pytest.approx(expected[2, 3], abs=1e-6)
    assert len(table["post_crawford"]) == 3
    assert anna.post("/study/equities", variant="long", length=3)["post_crawford"] is None


def test_the_book_leads_from_a_first_play_to_its_replies(anna):
    firsts = anna.post("/study/book", variant="long")
    assert firsts["variants"] == ["backgammon", "long"]
    replies = anna.post("/study/book", position=firsts["rolls"][-1]["plays"][0]["replies"])
    assert len(replies["rolls"]) == 21 and replies["rolls"][0]["plays"][0]["replies"] is None
    assert anna.post("/study/book", position=RACE)["rolls"] == []


def test_no_tool_helps_in_ones_own_game_against_a_person(anna, boris):
    live = position(RACE)
    friends(anna, boris, position=live, dice="typed")
    for tool in ("cube", "scores", "rolls", "race", "book"):
        asked = anna.request("POST", f"/study/{tool}", json={"position": live})
        assert "both players" in refusal(asked, 403)
