import pytest

from nardi import DiceError, Position, PositionError, ScriptedDice, SeededDice, load_rules
from nardi.game.dice import parse_dice

BACKGAMMON, LONG = load_rules("backgammon"), load_rules("long")


def test_output_runs_from_the_bar_down_and_what_is_missing_is_off():
    position = Position.parse(" 6:1, 13 : 5  BAR:2/-", BACKGAMMON)
    assert str(position) == "bar:2 13:5 6 / -"
    assert (position.mover[0], position.opponent[0]) == (7, 15)


def test_positions_are_values():
    start = Position.parse("24:2 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5", BACKGAMMON)
    assert {start: "known"}[Position.start(BACKGAMMON).swapped()] == "known"
    assert start.pips == (167, 167)


@pytest.mark.parametrize(
    ("rules", "text", "cause"),
    [
        (LONG, "24:16 / 24:15", "the mover has 16 checkers"),
        (LONG, "24:15 / 24:9999", "the opponent has 9999 checkers"),
        (LONG, "24:14 12 / 24:15", "the mover's 12 is the opponent's 24"),
        (BACKGAMMON, "6 / 19", "both sides are on one point"),
        (LONG, "bar / 24", "nothing is hit"),
        (load_rules("crossed"), "20 / 18", "starts from 18"),
        (LONG, "25 / 24", "no point 25"),
        (LONG, "6 6 / 24", "listed twice"),
        (LONG, "6:x / 24", "cannot read '6:x'"),
        (LONG, "24:15", "MOVER / OPPONENT"),
        (LONG, "24:15 /", "a side is empty"),
        (LONG, "- / -", "both sides have borne off"),
        (LONG, "1 " * 1000, "at most 1000 characters"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(rules, text, cause):
    with pytest.raises(PositionError, match=cause):
        Position.parse(text, rules)


@pytest.mark.parametrize(
    ("rules", "text", "contact"),
    [
        (BACKGAMMON, "13 / 13", True),
        (BACKGAMMON, "12 / 12", False),
        (LONG, "11 / 12", False),
        (LONG, "3 / 16", True),
    ],
)
def test_contact(rules, text, contact):
    assert Position.parse(text, rules).has_contact(rules) == contact


@pytest.mark.parametrize("text", ["6-5", "65", "6 5", "6:5", "6,5", " 6 – 5 ", "6, 5"])
def test_dice_are_read_as_people_write_them(text):
    assert parse_dice(text) == (6, 5)


@pytest.mark.parametrize(
    ("dice", "cause"),
    [
        ("7-1", "not 7"),
        ("60", "not 0"),
        ("6", "write two"),
        ("655", "write two"),
        ((1, 9), "not 9"),
    ],
)
def test_bad_dice_are_refused(dice, cause):
    with pytest.raises(DiceError, match=cause):
        parse_dice(dice)


def test_seeded_dice_repeat_and_throw_everything():
    first, second = SeededDice(1), SeededDice(1)
    throws = [first.roll() for _ in range(500)]
    assert throws == [second.roll() for _ in range(500)]
    assert set(throws) == {(a, b) for a in range(1, 7) for b in range(1, 7)}


def test_scripted_dice_run_out():
    dice = ScriptedDice("6-5", (2, 1), "33")
    assert [dice.roll() for _ in range(3)] == [(6, 5), (2, 1), (3, 3)]
    with pytest.raises(DiceError, match="run out"):
        dice.roll()
