"""Tabla, tavli and pins over HTTP: tables, the editor, match entry, the library and the club."""

import pytest
from support.evenings import Evening
from support.libraries import analysed
from support.visitors import friends, play, position, refusal, wait_for

from nardi import Moment, load_rules, nardi_id, read_match, read_moment
from nardi.game.rules.files import variant_ids
from nardi.i18n import languages

# The mover has left their 24, so 4/1 pins the other side's mother and wins.
MOTHER_IN_REACH = "10:14 4 / 24 20:14"
PIN = "24:14 18p / 24:14 7"


def resign(loser, winner, points=1):
    loser.do("resign", player=loser.look()["you"][0], points=points, stake=points)
    winner.act("accept")


def begin_tavli(anna, boris, **settings):
    friends(anna, boris, **{"variant": "tavli", "length": 7, "dice": "typed", **settings})
    anna.act("roll", dice=[3, 1])


def get_ready(*visitors):
    for visitor in visitors:
        visitor.press("Next game")


def test_the_games_come_in_turn_and_the_winner_starts_without_an_opening_throw(anna, boris):
    begin_tavli(anna, boris)
    table = anna.look()
    assert (table["name"], table["terms"][1]) == ("Tavli", "Portes → Plakoto → Fevga")
    seen = []
    for winner, loser in ((boris, anna), (anna, boris), (boris, anna)):
        resign(loser, winner)
        assert anna.look()["state"]["awaited"] == [0, 1]
        get_ready(loser, winner)
        assert (winner.screen()["prompt"], loser.screen()["input"]) == ("Tap in your roll", None)
        winner.act("roll", dice=[2, 2])
        moment = anna.look()["moment"]
        seen.append((moment["rules"]["id"], moment["mixed"]["next"], moment["player"]))
        assert (moment["due"]["dice"], moment["light"]) == ([2, 2, 2, 2], 0)
    assert seen == [("plakoto", "Fevga", 1), ("fevga", "Portes", 0), ("portes", "Plakoto", 1)]


def test_the_result_names_the_next_game_and_who_starts_it(anna, boris):
    begin_tavli(anna, boris)
    resign(anna, boris, 2)
    assert anna.screen()["result"]["detail"] == (
        "2 points (mars, resigned). Boris leads 2–0. Next game: Plakoto. Boris starts."
    )


def test_the_break_before_the_winners_roll_is_free_of_the_clock_and_of_stakes(anna, boris):
    friends(anna, boris, variant="tavli", length=0, clock={"seconds": 600})
    for visitor in (anna, boris):
        visitor.press("Start")
    play(anna, boris, until=lambda table: table["moment"]["due"]["kind"] == "play")
    resign(anna, boris)
    anna.press("Next game")
    state = anna.look()["state"]
    assert (state["awaited"], state["clock"]["running"]) == ([1], None)
    assert "not begun" in refusal(boris.try_to("resign", player=1, points=1), 400)
    boris.press("End the session")
    assert anna.look()["state"]["score"] == [0, 1]


def test_with_a_cube_the_winner_may_double_before_the_first_roll_but_the_loser_may_not(anna, boris):
    friends(anna, boris, length=0, options={"winner_starts": True})
    play(anna, boris, until=lambda table: table["moment"]["due"]["kind"] == "play")
    resign(anna, boris)
    refusal(anna.try_to("double"), 400)
    get_ready(anna, boris)
    assert (boris.offered(), anna.offered()) == (["Double", "Roll"], [])


@pytest.mark.parametrize("dice", ["fair", "typed"])
def test_the_computer_starts_the_game_after_one_that_it_won(anna, dice):
    start = position("24:15 / 24:15", "tavli", place=1, match_length=5)
    anna.open(position=start, level="beginner", dice=dice)
    anna.do("resign", player=0, points=2, stake=2)
    wait_for(lambda: anna.offered() == ["Next game"])
    anna.press("Next game")
    if dice == "typed":
        wait_for(lambda: anna.screen()["input"])
        anna.act("roll", dice=[2, 1])
    table = play(anna, until=lambda table: table["log"][-1]["action"]["type"] == "play")
    assert [(line["game"], line["player"]) for line in table["log"][-2:]] == [(1, 1), (1, 1)]
    assert table["moment"]["rules"]["id"] == "fevga"


def test_a_pinned_mother_ends_the_game_and_the_result_says_so(anna, boris):
    friends(anna, boris, position=position(MOTHER_IN_REACH, "plakoto", dice="3-1"), dice="typed")
    anna.act("play", text="4/1* 10/9")
    table = boris.look()
    assert table["moment"]["pinned"] == [[], [24]]
    assert table["screen"]["result"]["detail"].startswith("2 points (pinned mother).")


def test_two_pinned_mothers_score_nothing_and_bring_a_new_opening_throw(anna, boris):
    start = position("24p 10:13 4 / 24 20:13 1", "tavli", dice="3-1", place=1, match_length=5)
    friends(anna, boris, position=start, dice="typed")
    anna.act("play", text="4/1* 10/9")
    assert anna.screen()["result"] == {
        "title": "The game is drawn",
        "detail": "Both mothers are pinned, and nobody scores. The score is level, 0–0. "
        "Next game: Fevga.",
    }
    get_ready(anna, boris)
    assert anna.screen()["prompt"] == "Opening throw: tap your die"


def test_the_editor_keeps_pins_and_the_mixed_match_until_the_rules_change(anna):
    shown = anna.post("/position", position=position(PIN, "tabla", place=2, player=1))
    assert (shown["pinned"], shown["variant"]) == ([[], [18]], "plakoto")
    draft = {"variant": "plakoto", "player": 1, "match_of": shown["id"]}
    draft |= {"sides": shown["sides"][::-1], "pinned": [[18], []]}
    edited = read_moment(anna.post("/position", **draft)["id"])
    assert (str(edited.position), edited.mixed.id, edited.place) == (PIN, "tabla", 2)
    assert anna.post("/position", **draft, options={"mother": False})["mixed"] is None


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ({"variant": "plakoto", "pinned": [[18], []]}, "pinned goes with sides"),
        ({"variant": "portes", "position": PIN}, "no pins"),
        ({"variant": "tavli", "options": {"rotation": []}}, "rotation is empty"),
        ({"variant": "tavli", "options": {"rotation": ["mine.toml"]}}, "rotation"),
        ({"variant": "tavli", "options": {"cube": "geometric"}}, "without a cube"),
    ],
)
def test_bad_pins_and_rotations_are_refused_with_their_cause(anna, request_, cause):
    assert cause in refusal(anna.request("POST", "/position", json=request_), 400)


def test_a_rotation_of_ones_own_can_be_played_and_its_rules_read(anna):
    rules = load_rules("tavli", rotation=["long", "plakoto"], id="ours", name="Ours")
    table = anna.open(position=nardi_id(Moment.start(rules, 3)), opponent="local")
    assert table["moment"]["mixed"]["next"] == "Plakoto"
    again = anna.post("/position", variant=table["variant"], options=table["options"])
    assert read_moment(again["id"]).mixed == rules


def test_a_mixed_match_offers_only_house_rules_that_suit_all_its_games(anna):
    for option in anna.get("/rules/options", variant="tavli")["options"]:
        for value in option["values"]:
            anna.post("/rules", variant="tavli", options={option["key"]: value["value"]})
    checked = anna.post("/rules/check", variant="tavli", options={"cube": "geometric"})
    assert checked["conflict"]["text"].endswith("cannot be combined with “Games in turn”.")


def test_match_entry_is_told_how_the_next_game_begins(anna):
    actions = [{"type": "roll", "dice": [3, 1]}, {"type": "resign", "player": 0}]
    assert anna.post("/record", variant="tabla", length=5, actions=actions)["next"] is None
    following = anna.post(
        "/record", variant="tabla", length=5, actions=[*actions, {"type": "accept"}]
    )["next"]
    assert (following["rules"]["id"], following["due"]["kind"]) == ("gul-bara", "roll")
    assert following["player"] == 1


def test_a_match_that_began_at_a_later_game_is_saved_rated_by_game_and_practised(anna, boris):
    start = position(MOTHER_IN_REACH, "tavli", dice="3-1", place=1, match_length=3)
    friends(anna, boris, position=start, dice="typed")
    anna.act("play", text="10/6")
    resign(boris, anna)
    get_ready(anna, boris)
    anna.act("roll", dice=[6, 5])
    anna.act("play", text="24/13")
    resign(boris, anna, 2)
    record = anna.request("GET", f"/tables/{anna.table_id}/record").content
    assert [game.rules.id for game in read_match(record).games] == ["plakoto", "fevga"]

    match = analysed(anna, anna.post(f"/tables/{anna.table_id}/review")["id"])
    missed, forced = match["analysis"]["games"]
    loss = match["analysis"]["decisions"][0]["loss"]
    assert (match["name"], missed["name"], forced["name"]) == ("Tavli", "Plakoto", "Fevga")
    assert loss > 0.02 and missed["pr"] == [pytest.approx(500 * loss), None]
    assert forced["pr"] == [None, None]
    path = f"/library/matches/{match['id']}"
    assert anna.post(f"{path}/review", level="master")["review"]["status"] == "done"
    assert anna.get(f"{path}/downloads")["file"] == ["html", "nardi"]
    assert anna.post("/record", **anna.get(f"{path}/record"))["over"]
    assert anna.get("/library/decisions", variant="tavli", opposing="1")["total"] == 1
    (card,) = anna.get("/library/practice")["cards"]
    answer = {"type": "play", "text": "4/1* 10/9"}
    assert anna.post(f"/library/practice/{card['id']}", action=answer)["correct"]


def test_a_tournament_of_tabla_seats_its_players_at_it_and_has_its_own_ladder(anna):
    evening = Evening(anna, variant="tabla", length=5)
    ada, bo = evening.join("Ada"), evening.join("Bo")
    evening.do("pair")
    evening.seat(ada, bo)
    assert "Portes → Gul bara → Plakoto" in evening.look()["terms"]
    for player in (ada, bo):
        player.do("chain", anchor=player.chain.anchor)
    play(ada, bo, until=lambda table: any(e["action"]["type"] == "play" for e in table["log"]))
    assert ada.look()["moment"]["mixed"] == {"name": "Tabla", "next": "Gul bara"}
    bo.do("leave")
    rungs = wait_for(lambda: anna.get("/ladder", variant="tabla")["players"])
    assert [rung["name"] for rung in rungs] == ["Ada", "Bo"]
    assert anna.get("/ladder", variant="portes")["players"] == []


def test_a_challenge_names_the_match_and_its_games(anna, boris):
    table = anna.open(variant="tavli", length=5, opponent="friend", listed=True, name="Eleni")
    (listed,) = [each for each in boris.get("/lobby")["challenges"] if each["id"] == table["id"]]
    assert (listed["game"], listed["terms"]) == (
        "Tavli",
        ["Match to 5", "Portes → Plakoto → Fevga"],
    )


def test_the_puzzles_of_a_mixed_match_come_from_each_of_its_games(anna):
    moments = (anna.get("/puzzle", variant="tavli", seed=seed)["moment"] for seed in range(3))
    assert [moment["rules"]["id"] for moment in moments] == ["portes", "plakoto", "fevga"]


@pytest.mark.parametrize("language", languages())
def test_every_game_has_a_name_a_line_and_a_picture_of_its_own(anna, language):
    listed = anna.get("/variants", lang=language)
    assert set(listed["local"]) <= set(variant_ids())
    for part in ("name", "about", "pictures"):
        found = [game[part] for game in listed["variants"]]
        assert all(found) and len(set(map(str, found))) == len(variant_ids())
