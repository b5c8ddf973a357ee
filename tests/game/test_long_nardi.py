"""Long nardi, with each answer worked out from the rules. My p is the opponent's p ± 12."""

import pytest
from support.moments import at, due, plays, then

from nardi import Cube, Double, Ending, IllegalActionError, Moment, Result, Roll, load_rules

AFTER_FIVES = "24:15 / 24:14 4"  # White's 5-5 has ended on Black's 16


def test_the_higher_opening_die_is_white_and_throws_afresh():
    start = Moment.start("long")
    assert due(then(start, (4, 4))) == "0 opening_roll"
    assert due(then(start, (2, 5))) == "1 roll"
    assert then(start, (2, 5)).white == 1


def test_with_the_opening_roll_kept_white_plays_those_numbers():
    assert due(then(Moment.start("long-federation"), (2, 5))) == "1 play 52"


def test_one_checker_a_turn_leaves_the_head():
    assert plays(at("long", "24:15 / 24:15", "2-1")) == {"24/21"}
    assert plays(at("long", "24:14 20 / 24:15", "2-1")) == {
        "24/21",
        "24/22 20/19",
        "24/23 20/18",
        "20/17",
    }


@pytest.mark.parametrize(
    ("dice", "expected"),
    [
        ("6-6", {"24/18(2)"}),
        ("4-4", {"24/16(2)"}),
        ("3-3", {"24/21 24/15", "24/18(2)"}),
        ("5-5", {"24/4"}),
        ("2-2", {"24/16"}),
    ],
)
@pytest.mark.parametrize("first_turn", ["blocked", "doubles", "strict"])
def test_the_opposing_head_releases_a_second_checker(first_turn, dice, expected):
    assert plays(at("long", "24:15 / 24:15", dice, first_turn=first_turn)) == expected


@pytest.mark.parametrize(
    ("first_turn", "dice", "expected"),
    [
        ("blocked", "6-2", {"24/22 24/18"}),
        ("doubles", "6-2", {"24/18"}),
        ("blocked", "2-2", {"24/22 24/18", "24/20(2)"}),
        ("doubles", "2-2", {"24/18"}),
        ("doubles", "4-4", {"24/20(2)"}),
        ("strict", "4-4", {"24/20"}),
    ],
)
def test_clubs_differ_on_a_first_turn_stopped_by_a_runner(first_turn, dice, expected):
    assert plays(at("long", AFTER_FIVES, dice, first_turn=first_turn)) == expected


def test_a_single_checker_holds_a_point():
    # The opponent's 6 and 7 are my 18 and 19.
    assert plays(at("long", "24:15 / 24:13 7 6", "6-5")) == set()


def test_six_in_a_row_are_forbidden_until_an_opposing_checker_is_past():
    mine = "24:8 13 11:2 10 9 8 7"
    assert "13/6" not in plays(at("long", f"{mine} / 24:15", "4-3"))
    assert "13/6" in plays(at("long", f"{mine} / 24:14 17", "4-3"))


def test_my_1_and_my_24_are_neighbours_in_a_block():
    assert "6/1" not in plays(at("long", "24:10 23 22 6 3 2 / 24:15", "4-1"))


def test_my_13_and_my_12_are_not_neighbours_in_a_block():
    # The opponent has left the head for its 21, my 9, and has passed nothing else.
    assert "20/15" in plays(at("long", "24:9 20 14 13 12 11 10 / 21:15", "4-1"))


def test_a_block_in_passing_is_forbidden_only_when_every_step_is_checked():
    # The spare on 11 can reach 1 only by way of 6, where it makes six in a row for a moment.
    # The other two fives are the head's.
    position = "24:9 11:2 10 9 8 7 / 24:15"
    passing = [(11, 6), (6, 1), (24, 19), (19, 14)]
    assert at("long", position, "5-5", block_check="turn").why_illegal(passing) is None
    assert "Block rule" in str(at("long", position, "5-5", block_check="step").why_illegal(passing))


def test_plays_that_break_the_block_rule_do_not_count_as_using_dice():
    # Only the runner can play a 3, and it has four: to 16, 13, 10 and 7. The last closes 7 to 2.
    assert plays(at("crazy", "19 6 5 4 3 2:10 / 24:15", "3-3")) == {"19/10"}
    # 18 faces the opposing head. The runner closes 7 to 2 with one 6, and 6 to 1 with two.
    assert plays(at("long", "18 13 6 5 4 3 2:9 / 24:15", "6-6")) == set()


def test_the_higher_die_must_be_played_unless_the_option_is_off():
    # 24/18 and 24/19 are open, but 13 is not, and the other checkers are stuck on 1.
    position = "24 1:14 / 24:14 1"
    assert plays(at("long", position, "6-5")) == {"24/18"}
    assert plays(at("long", position, "6-5", higher_die=False)) == {"24/18", "24/19"}


def test_the_last_checker_may_play_either_die_first():
    moment = at("long", "5 / 6:15", "5-1")
    assert moment.parse_play("5/4/off") == moment.parse_play("5/off") == moment.legal_plays[0]
    assert {step.target for step in moment.next_steps()} == {0, 4}


@pytest.mark.parametrize(
    ("scoring", "loser", "points", "kind"),
    [
        ("classic", "6:14", 1, Ending.OIN),
        ("classic", "24 6:14", 2, Ending.MARS),
        ("classic", "6:15", 2, Ending.MARS),
        ("amateur", "6:14", 1, Ending.OIN),
        ("amateur", "18 6:14", 2, Ending.MARS),
        ("amateur", "19 6:14", 3, Ending.KOKS),
        ("amateur", "6:15", 4, Ending.HOME_MARS),
        ("flat", "24:15", 1, Ending.SINGLE),
    ],
)
def test_scoring(scoring, loser, points, kind):
    end = then(at("long", f"1 / {loser}", "2-1", scoring=scoring), "1/off")
    assert end.result == Result(0, points, kind)


@pytest.mark.parametrize(("draw_score", "share"), [("half", 0.5), ("one", 1)])
def test_black_draws_with_the_last_roll_and_the_cube_does_not_count(draw_score, share):
    moment = at(
        "long-doubling", "1 / 2 1", "2-1", last_roll=True, draw_score=draw_score, cube=Cube(4, 1)
    )
    last = then(moment, "1/off")
    assert due(last) == "1 roll last_roll"
    assert not last.can_double
    with pytest.raises(IllegalActionError, match="Nobody doubles"):
        last.after(Double())
    assert then(last, (2, 1), "2/off 1/off").result == Result(None, share, Ending.DRAW)


def test_the_result_is_read_after_the_last_roll():
    last = then(at("long", "1 / 6:15", "2-1", last_roll=True), "1/off")
    assert then(last, (6, 5), "6/off 6/1").result == Result(0, 1, Ending.OIN)
    assert then(last, (2, 1), "6/3").result == Result(0, 2, Ending.MARS)


def test_white_has_no_last_roll():
    end = then(at("long", "1 / 1", "2-1", last_roll=True, colour=1), "1/off")
    assert end.result == Result(0, 1, Ending.OIN)


def test_the_federation_rules_are_three_options():
    options = {"opening_roll": "keep", "first_turn": "doubles", "block_check": "step"}
    assert load_rules("long-federation").differences(load_rules("long")) == options


def test_black_may_write_in_whites_numbers():
    moment = at("long", "24:15 / 24:14 13", colour=1).after(Roll((6, 2)))
    play = moment.parse_play("12/4", numbering="white")
    assert str(play) == "24/16"
    assert play.notation(moment.renumber("white")) == "12/4"
