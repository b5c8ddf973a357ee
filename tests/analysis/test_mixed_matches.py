"""A mixed match is reviewed and rated game by game, and pins are respected by the study tools."""

import csv
import io
import json

import pytest
from support.moments import at

from nardi import (
    Engine,
    Match,
    Resign,
    count_race,
    match_equity_table,
    rank_rolls,
    read_match,
    review_match,
    write_match,
)
from nardi.analysis.reports.csv_report import csv_report
from nardi.analysis.reports.html_report import html_report
from nardi.analysis.reports.text_report import text_report
from nardi.analysis.review.phases import phase_of
from nardi.analysis.study.arguments import without_dice
from nardi.game.state.actions import Accept, Roll
from nardi.library.rebuilding import match_review

PLAYED = ["portes", "gul-bara", "plakoto", "portes"]


@pytest.fixture(scope="module")
def match():
    """Four games of tabla, each resigned after a few moves by one player and then the other."""
    match, engine = Match("tabla", 7, ("Ann", "Bob"), seed=1), Engine("tabla", "beginner", seed=1)
    for number in range(len(PLAYED)):
        for _ in range(17):
            match.apply(engine.choose(match))
        match.apply(Resign(number % 2, 1))
        match.apply(Accept())
    return match


@pytest.fixture(scope="module")
def review(match):
    stored = write_match(match, ".nardi").encode()
    return review_match(read_match(stored), "expert", recheck=False)


def test_each_game_is_judged_by_its_own_rules_and_for_the_match(review):
    assert [game.rules.id for game in review.games] == PLAYED
    for game in review.games:
        decision = max((move.decision for move in game.moves), key=lambda each: each.loss)
        best = Engine(game.rules, "expert").rank(decision.moment)[0]
        assert (decision.moment.rules, decision.moment.match_rules.id) == (game.rules, "tabla")
        assert decision.best.equity == pytest.approx(best.equity, abs=1e-5)


def test_the_ratings_of_the_games_add_up_to_those_of_each_kind_and_of_the_match(review):
    data = review.to_dict()
    assert (data["variant"], [game["variant"] for game in data["games"]]) == ("tabla", PLAYED)
    for player, rated in enumerate(data["players"]):
        losses = [
            [
                each["loss"]
                for each in game["decisions"]
                if each["counted"] and each["player"] == player
            ]
            for game in data["games"]
        ]
        in_games = [game["ratings"][player]["pr"] for game in data["games"]]
        assert in_games == pytest.approx([500 * sum(each) / len(each) for each in losses], abs=0.01)
        assert {name: each["decisions"] for name, each in rated["variants"].items()} == {
            "portes": len(losses[0] + losses[3]),
            "gul-bara": len(losses[1]),
            "plakoto": len(losses[2]),
        }
        assert sum(each["loss"] for each in rated["variants"].values()) == pytest.approx(
            rated["loss"], abs=1e-5
        )


@pytest.mark.parametrize("report", [text_report, html_report])
def test_a_report_names_and_rates_each_game(review, report):
    text, (first, second) = report(review), review.games[2].ratings
    assert "Game 3, Plakoto: Bob wins 1" in text
    assert f"PR: Ann {first}, Bob {second}" in text
    assert "PR: Gul bara" in text


def test_a_spreadsheet_names_the_game_of_each_decision(review):
    rows = csv.DictReader(io.StringIO(csv_report([review])))
    assert list({row["game"]: row["variant"] for row in rows}.values()) == PLAYED


def test_a_stored_review_gives_the_same_games_again(match, review):
    rebuilt = match_review(match, json.loads(json.dumps(review.to_dict())))
    assert [game.rules.id for game in rebuilt.games] == PLAYED
    assert "Game 2, Gul bara" in text_report(rebuilt)


def test_setting_the_dice_aside_keeps_the_place_in_the_match():
    before = at("tavli", "24:12 19:2 9 / 24:12 19:2 16p", match_length=5, place=1)
    assert without_dice(before.after(Roll((6, 5)))) == before


def test_a_mixed_match_has_a_table_of_match_equities():
    table = match_equity_table(Engine("tavli", "expert"), 3)
    assert table[3, 3] == pytest.approx(0.5, abs=1e-4)
    assert table[1, 3] > table[2, 3] > 0.5 > table[3, 2]


def test_a_side_that_is_pinned_at_home_is_not_bearing_off():
    moment = at("plakoto", "6:4 5:4 4:3 3:3 2p / 23 6:5 5:5 4:4")
    counts = count_race(moment)
    assert (counts.pips, counts.effective_pips, counts.keith) == ((67, 94), (None, None), None)
    assert phase_of(moment) == "middle"


def test_the_rolls_that_pin_the_mother_are_worth_a_mars():
    moment = at("plakoto", "7:15 / 24 10:14")
    rolls = rank_rolls(Engine("plakoto", "expert"), moment)
    winning = {each.dice for each in rolls if each.play.after.pinned[1]}
    assert winning == {(6, die) for die in range(1, 7)} | {(5, 1), (4, 2), (3, 3), (2, 2)}
    assert [each.equity for each in rolls if each.dice in winning] == pytest.approx([2] * 10)
