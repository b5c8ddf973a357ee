"""The endpoints that answer a question and remember nothing."""

import pytest
from support.visitors import ok, refusal

from nardi.game.rules.files import variant_ids
from nardi.i18n import languages

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
GAME = [
    {"type": "roll", "dice": [3, 1]},
    {"type": "play", "text": "8/5 6/5"},
    {"type": "roll", "dice": [6, 5]},
    {"type": "play", "text": "24/13"},
]


def test_the_api_describes_itself(client):
    description = ok(client.get("/openapi.json"))
    assert {"/api/moves", "/api/hint", "/api/library/upload"} <= set(description["paths"])
    assert "equity" in description["components"]["schemas"]["PlayView"]["properties"]
    assert '<a href="#HintRequest">' in client.get("/docs").text


def test_every_game_is_listed_and_explained(anna):
    listed = anna.get("/variants")
    assert [variant["id"] for variant in listed["variants"]] == list(variant_ids())
    assert listed["choices"]["block_check"] == ["turn", "step", "none"]
    assert "The head" in [part["title"] for part in anna.post("/rules", variant="long")["sections"]]


@pytest.mark.parametrize(
    ("header", "wanted"),
    [("xx, ru-RU;q=0.8, en;q=0.5", "ru"), ("ru;q=0.1, en", "en"), ("ru;q=0", "en"), ("../", "en")],
)
def test_the_browser_chooses_the_language(client, header, wanted):
    answer = ok(client.get("/api/catalogue", headers={"Accept-Language": header}))
    assert answer["language"] == (wanted if wanted in languages() else "en")


def test_a_position_gives_its_ids_and_reads_back_from_each(anna):
    view = anna.post("/position", position=OPENING)
    assert (view["pips"], view["due"]["dice"]) == ([167, 167], [3, 1])
    for name in ("id", "xgid", "gnubg_id"):
        assert anna.post("/position", position=view[name])["id"] == view["id"]
    assert anna.post("/position", variant="long")["xgid"] is None


def test_the_editor_sets_checkers_cube_and_score_from_the_movers_side(anna):
    mover, opponent = [0] * 26, [0] * 26
    mover[6], opponent[4] = 2, 3
    details = {"player": 1, "match_length": 7, "score": [5, 1], "owner": "opponent"}
    view = anna.post("/position", sides=[mover, opponent], **details)
    assert (view["text"], view["score"], view["pips"]) == ("6:2 / 4:3", [1, 5], [12, 12])
    assert (view["cube"], view["sides"][1][0]) == ({"value": 2, "owner": 0}, 13)
    mover[6] = 16
    answer = anna.request("POST", "/position", json={"sides": [mover, opponent]})
    assert "16 checkers" in refusal(answer, 400)


def test_a_ladder_says_which_rungs_are_to_come(anna):
    due = anna.post("/position", variant="crazy", position="20:15 / 24:15", dice="44")["due"]
    assert (due["why"], due["rungs"]) == ("ladder", [5, 6]) and "4-4" in due["text"]


def test_moves_lists_each_result_once(anna):
    assert len(anna.post("/moves", position=OPENING)["plays"]) == 16
    assert anna.post("/moves", position="bar / 6:2 5:2", dice="65")["plays"] == []


def test_an_action_leads_to_the_next_position(anna):
    applied = anna.post("/position/apply", position=OPENING, action=GAME[1])
    assert applied["entry"]["text"] == "8/5 6/5"
    assert applied["moment"]["text"].endswith("/ 24:2 13:5 8:2 6:4 5:2")


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ({"dice": "55", "source": 24}, "holds point 19"),
        ({"dice": "31", "source": 24, "target": 22}, "2 long"),
        ({"dice": "31", "source": 24, "target": 20}, "is allowed"),
        ({"variant": "long", "dice": "21", "steps": [[24, 22, 2]], "source": 24}, "Head rule"),
        (
            {
                "variant": "long-federation",
                "position": "24:10 23 22 21 20 / 24:15",
                "dice": "52",
                "source": 24,
                "target": 19,
            },
            "Block rule",
        ),
    ],
)
def test_an_illegal_move_says_why(anna, question, words):
    assert words in anna.post("/position/why", **question)["text"]


def test_a_hint_ranks_plays_and_judges_mine(anna):
    mine = {"type": "play", "text": "6/2"}
    assert len(anna.post("/hint", position=OPENING, level="expert", limit=3)["plays"]) == 3
    hint = anna.post("/hint", position=OPENING, level="expert", action=mine)
    assert (hint["plays"][0]["play"], hint["plays"][-1]["play"]) == ("8/5 6/5", "6/2")
    assert hint["verdict"]["grade"] == "blunder" and hint["verdict"]["words"]
    assert hint["verdict"]["loss"] == pytest.approx(hint["plays"][-1]["loss"], abs=1e-5)


def test_a_hint_judges_the_cube(anna):
    hint = anna.post("/hint", position="2 1 / 1", level="expert", action={"type": "double"})
    assert hint["kind"] == "cube" and hint["cube"]["chances"]["win"] == pytest.approx(1)
    missed = anna.post("/hint", position="5 2 / 1", action={"type": "roll"})
    assert missed["best"] == {"type": "double"} and missed["cube"]["text"] == "Double, take"
    assert missed["verdict"]["loss"] == pytest.approx(2 / 36, abs=1e-3)


def test_a_rollout_is_repeatable_and_has_a_standard_error(anna):
    question = {"position": "8:2 6:3 / 7:2 6:3", "dice": "41", "games": 36, "seed": 1}
    rolled = anna.post("/rollout", **question)
    assert rolled == anna.post("/rollout", **question)
    assert rolled["games"] == 36 and all("stderr" in play for play in rolled["plays"])
    assert "games" in refusal(anna.request("POST", "/rollout", json={"games": 10**6}), 400)


def test_a_corrected_record_says_which_action_no_longer_fits(anna):
    assert anna.post("/record", actions=GAME)["misfit"] is None
    assert anna.post("/record", actions=GAME, at=1)["moment"]["due"]["dice"] == [3, 1]
    corrected = anna.post("/record", actions=[*GAME[:2], {"type": "roll", "dice": [2, 1]}, GAME[3]])
    assert (corrected["misfit"]["ply"], corrected["moment"]["due"]["dice"]) == (3, [2, 1])


def test_tapped_and_typed_throws_are_judged_alike(anna):
    tapped = anna.post("/dice/test", throws=[6] * 80 + [1, 2, 3, 4, 5] * 8)
    assert (tapped["counts"], tapped["verdict"]) == ([8, 8, 8, 8, 8, 80], "unfair")
    assert anna.post("/dice/test", text="6 " * 80 + "1 2 3 4 5 " * 8)["counts"] == tapped["counts"]
