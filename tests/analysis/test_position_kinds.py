"""Positions that any club player would call by one name."""

import pytest

from nardi import Moment, load_rules
from nardi.analysis.position_kinds import PositionKind, position_kind

BACKGAMMON = [
    ("opening", "24:2 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5"),
    ("opening", "24:2 13:5 8:2 6:4 5:2 / 24 23 13:4 9 8:3 6:5"),
    ("opening", "24:2 13:5 8:3 6:5 / 13:7 8:3 6:5"),
    ("middle_game", "24 21 13:3 11 8:2 6:3 5:2 3:2 / 24 23 13:2 10 8:2 7:2 6:4 5:2"),
    ("blitz", "24:2 13:5 8 6:3 3:2 1:2 / bar 20 13:5 8:3 6:5"),
    ("blitz", "24:2 13 6:2 5:2 4:2 3:2 2:2 1:2 / bar:2 13:5 8:3 6:5"),
    ("back_game", "24:2 22:2 20 13:3 8:3 6:4 / 13:2 8:3 7:2 6:3 4:3 2:2"),
    ("back_game", "23:2 22:2 7:2 6:3 5:2 4:2 3:2 / 7:2 6:5 5:4 4:4"),
    ("prime_against_prime", "23:2 13 8:2 7:2 6:3 5:3 4:2 / 23:2 9:2 8:2 7:2 6:3 5:2 4:2"),
    ("prime", "24 13 9:2 8:2 7:2 6:3 5:2 4:2 / 24:2 13:5 8:3 6:5"),
    ("holding_game", "20:2 13:3 8:2 6:4 5:2 4:2 / 13:3 8:3 7:2 6:3 4:2 3:2"),
    ("holding_game", "18:2 13:2 8:2 6:3 5:2 4:2 3:2 / 13:2 8:3 6:4 5:2 4:2 3:2"),
    ("mutual_holding_game", "20:2 13:4 8:3 6:4 5:2 / 21:2 13:4 8:3 6:4 4:2"),
    ("ace_point_game", "24:2 6:3 5:3 4:3 3:2 2:2 / 6:3 5:3 4:3 3:3 2:3"),
    ("ace_point_game", "24:2 6:3 5:3 4:3 3:2 2:2 / 5:3 4:2 3:2 2:2"),
    ("one_checker_back", "24 13:4 8:3 6:5 5:2 / 13:5 8:3 6:5 4:2"),
    ("containment", "13 10 8:2 7:2 6:3 5:2 4:2 3:2 / bar 2:2 1:3"),
    ("containment", "8:3 6:2 5:2 4:2 3:2 2:2 1:2 / bar 3:2 2:4 1:3"),
    ("bearoff_with_contact", "6:3 5:3 4:3 3:2 2:2 1:2 / bar:2 13:5 8:3 6:5"),
    ("bearoff_with_contact", "5:3 4:3 2:2 1 / 22 17 7 6:3 5:3 4:2 3:2 1:2"),
    ("race", "13:2 8:4 6:5 5:4 / 11:2 8:3 6:4 5:3 4:3"),
    ("saving_gammon", "18 14 10 8:3 6:5 5:4 / 3:2 2:3 1:2"),
    ("bearoff", "6:4 5:4 4:3 3:2 2:2 / 6:3 5:3 4:3 3:2 1"),
]
LONG = [
    ("opening", "24:13 18 13 / 24:14 19"),
    ("fight_for_points", "24:6 23 22 21 18:2 17 11 10 8 / 24:6 21 19:2 18:2 17 8 7 4"),
    ("block", "15:3 11:2 10:2 9:2 8:2 7:2 6:2 / 24:3 14:4 6:4 5:4"),
    ("block_against_block", "24:2 11:2 10:2 9:3 8:3 7:3 / 24:2 11:2 10:2 9:3 8:3 7:3"),
    ("clearing_head", "24:2 17:2 15 9:3 6:3 4:2 2:2 / 19:2 15:2 11:2 8:2 7:2 4:3 2:2"),
    ("coming_home", "21:2 17:2 15 9:3 6:3 4:2 2:2 / 19:2 15:2 11:2 8:2 7:2 4:3 2:2"),
    ("saving_mars", "17 14 10:3 8:3 6:4 5:3 / 4:2 3:2 1:2"),
    ("race", "12:2 9:4 6:5 5:4 / 11:3 8:4 6:4 4:4"),
    ("bearoff", "6:4 5:4 4:3 3:2 2:2 / 6:3 5:3 4:3 3:2 1"),
]
CASES = [
    *(("backgammon", *case) for case in BACKGAMMON),
    *(("long", *case) for case in LONG),
    ("portes", "saving_mars", dict(BACKGAMMON)["saving_gammon"]),
    ("fevga", "first_checker", "24:12 21 20 9 / 24:14 14"),
    ("fevga", "opening", "24:12 21 20 9 / 24:14 11"),
    ("plakoto", "opening", "24:13 19:2 / 24:13 20:2"),
    ("plakoto", "outer_pin", "24:12 19:2 9 / 24:12 19:2 16p"),
    ("plakoto", "deep_pin", "24:10 19:3 9 3 / 24:11 22p 19:2 16p"),
    ("plakoto", "mutual_pins", "18p 15:3 10 6:4 5:3 4:3 / 15p 7 6:4 5:3 4:3 3:3"),
    ("plakoto", "pinned_mother", "24:2 13:2 9:3 7:3 6:2 5:2 1 / 24p 14:2 10:4 8:4 6:4"),
    # Only a pin keeps the sides in contact.
    ("plakoto", "deep_pin", "6:4 5:4 4:3 3:3 2 / 23p 6:5 5:5 4:4"),
    ("plakoto", "outer_pin", "6:4 5:4 4:3 3:3 2p / 23 6:5 5:5 4:4"),
]


def kind_of(rules, text):
    return position_kind(Moment.from_position(rules, text))


@pytest.mark.parametrize(("game", "kind", "text"), CASES)
def test_a_clear_position_has_its_usual_name_whoever_is_on_roll(game, kind, text):
    swapped = " / ".join(reversed(text.split(" / ")))
    assert kind_of(game, text) == kind_of(game, swapped) == kind


def test_every_kind_has_an_example():
    assert {kind for _, kind, _ in CASES} == set(PositionKind)


def test_the_options_choose_the_kinds_and_the_name_of_the_game_does_not():
    renamed = load_rules("long").replace(id="backgammon", name="Backgammon")
    assert [kind_of(renamed, text) for _, text in LONG] == [kind for kind, _ in LONG]
    without_mars = load_rules("long").replace(scoring="flat")
    assert kind_of(without_mars, dict(LONG)["saving_mars"]) == "coming_home"


def test_three_checkers_make_no_structure():
    assert kind_of("hypergammon", "20:2 8 / 13 9 4") == "middle_game"
