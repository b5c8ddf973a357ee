"""Portes, plakoto and fevga, a sentence of their rules at a time.

In plakoto the opponent's point q is the mover's 25 - q. In fevga it is q + 12 or q - 12.
"""

import pytest
from support.moments import at, due, plays, then

from nardi import (
    Double,
    Ending,
    Game,
    GameBatch,
    IllegalActionError,
    IllegalPlayError,
    Moment,
    Position,
    PositionError,
    Result,
    RulesError,
    Step,
    load_rules,
)

each_game = pytest.mark.parametrize("game", ["portes", "plakoto", "fevga"])


def after(moment, play):
    return str(moment.parse_play(play).after)


def refusal(moment, play):
    with pytest.raises(IllegalPlayError) as raised:
        moment.parse_play(play)
    return str(raised.value)


@each_game
def test_there_is_no_cube(game):
    with pytest.raises(IllegalActionError, match="without a cube"):
        at(game, "6 / 6").after(Double())


@each_game
def test_a_win_is_1_point_and_a_mars_2(game):
    assert then(at(game, "1 / 6:14", "21"), "1/off").result == Result(0, 1, Ending.SINGLE)
    assert then(at(game, "1 / 23 6:14", "21"), "1/off").result == Result(0, 2, Ending.MARS)


@each_game
def test_the_opening_throw_only_decides_who_starts(game):
    assert due(then(Moment.start(game), (2, 5))) == "1 roll"
    assert due(then(Moment.start(game), (2, 5), (3, 3))) == "1 play 3333"


def test_portes_is_otherwise_backgammon():
    assert str(Game("portes").position) == "24:2 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5"
    assert after(at("portes", "bar 6:2 / 3 6:2", "31"), "bar/22* 6/5") == "22 6 5 / bar 6:2"
    assert then(at("portes", "1 / bar 6:14", "21"), "1/off").result.points == 2


def test_in_plakoto_the_sides_move_against_each_other_from_24_without_a_head_rule():
    assert str(Game("plakoto").position) == "24:15 / 24:15"
    # The opponent's fifteen are on my 1, and not on my 12.
    assert {"24/18(4)", "24/18 24/6", "24/12(2)"} <= plays(at("plakoto", "24:15 / 24:15", "66"))
    assert "holds point 1," in refusal(at("plakoto", "24:14 7 / 24:15", "61"), "7/1 24/23")


def test_a_checker_that_lands_on_a_lone_one_pins_it_and_there_is_no_bar():
    moment = at("plakoto", "24:14 18 / 24:14 9", "21")
    assert after(moment, "18/16 24/23") == "24:13 23 16 / 24:14 9p"
    assert str(moment.parse_play("18/16 24/23")) == "24/23 18/16*"
    with pytest.raises(PositionError, match="on the bar, but nothing is hit in plakoto"):
        at("plakoto", "bar 24:14 / 24:15")


def test_a_pin_in_passing_leaves_no_trace():
    moment = at("plakoto", "24:14 18 / 24:14 9", "21")
    play = moment.play_from([Step(18, 16, 2), Step(16, 15, 1)])
    assert (str(play), str(play.after)) == ("18/15", "24:14 15 / 24:14 9")
    assert moment.parse_play("18/16*/15") == play
    assert moment.legal_plays.count(play) == 1


def test_a_pinned_checker_cannot_move():
    moment = at("plakoto", "24:14 9p / 24:14 16", "21")
    assert plays(moment) == {"24/21", "24/23 24/22"}
    assert "That checker is pinned" in refusal(moment, "9/6")


def test_it_is_free_only_once_every_pinning_checker_has_left():
    moment = at("plakoto", "24:13 16:2 / 24:14 9p", "21")
    assert after(moment, "16/13") == "24:13 16 13 / 24:14 9p"
    assert after(moment, "16/15 16/14") == "24:13 15 14 / 24:14 9"
    assert "9/2" in plays(then(moment, "16/15 16/14", (4, 3)))


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ("24:15 / 24:13 7:2", "The opponent holds point 18"),
        ("24:14 18p / 24:14 7", "The opponent pins your checker on 18"),
    ],
)
def test_a_point_is_closed_by_two_opposing_checkers_or_by_one_that_pins(position, reason):
    moment = at("plakoto", position, "61")
    assert plays(moment) == {"24/17"}
    assert reason in refusal(moment, "24/18 24/23")


def test_checkers_may_be_added_to_a_point_where_one_pins():
    moment = at("plakoto", "24:14 18 / 24:14 7p", "61")
    assert after(moment, "24/18 24/23") == "24:12 23 18:2 / 24:14 7p"
    assert "24/23 24/18" in plays(moment)


def test_nobody_bears_off_while_a_checker_of_theirs_is_pinned_even_at_home():
    at_home, outside = at("plakoto", "6:2 3p / 22 6:3", "65"), at("plakoto", "9p 6:2 / 16", "65")
    assert plays(at_home) == plays(outside) == {"6/1"}
    assert "while a checker of yours is pinned" in refusal(at_home, "6/off 6/1")
    assert plays(at("plakoto", "6:2 3 / 6:3", "65")) == {"6/1 6/off"}


def test_the_pinning_side_may_bear_off_and_so_frees_the_checker():
    assert after(at("plakoto", "6 3 / 22p 6:3", "31"), "3/off 6/5") == "5 / 22 6:3"


def test_pinning_the_mother_wins_2_points_when_ones_own_24_is_empty():
    moment = at("plakoto", "7 6:14 / 24 23:14", "61")
    assert then(moment, "7/1* 6/5").result == Result(0, 2, Ending.MOTHER)


def test_the_mother_is_only_the_last_checker_on_24():
    assert "holds point 1," in refusal(at("plakoto", "7 6:14 / 24:2 23:13", "61"), "7/1 6/5")
    assert not then(at("plakoto", "8 6:14 / 24:14 23", "61"), "8/2* 6/5").is_over


def test_the_game_goes_on_until_the_pinning_player_has_left_24():
    moment = at("plakoto", "24 7 6:13 / 24 23:14", "61")
    assert then(moment, "7/1* 24/23").result == Result(0, 2, Ending.MOTHER)
    later = then(moment, "7/1* 6/5", (2, 1), "23/21 23/22", (2, 1))
    assert not then(later, "6/3").is_over
    assert then(later, "24/21").result == Result(0, 2, Ending.MOTHER)


def test_the_mother_is_judged_at_the_end_of_a_play():
    moment = at("plakoto", "4 3 / 24 20:14", "31")
    assert due(then(moment, "4/1*/off")) == "1 roll"
    assert then(moment, "4/1* 3/2").result.kind is Ending.MOTHER


def test_both_mothers_pinned_is_a_draw_that_scores_nothing():
    moment = at("plakoto", "24p 7 6:13 / 24 23:13 1", "61")
    assert then(moment, "7/1* 6/5").result == Result(None, 0, Ending.DRAW)


def test_a_position_that_the_mother_has_decided_is_over():
    assert not at("plakoto", "24p 6:14 / 6:14 1", mother=False).is_over
    with pytest.raises(PositionError, match="a pinned mother has decided it"):
        at("plakoto", "24p 6:14 / 6:14 1")


def test_a_batch_shows_a_pin_and_ends_a_game_by_the_mother():
    batch = GameBatch("plakoto", 64, seed=1, restart=False, starts=["24 1 / 24p 18:14"])
    assert str(batch.position(0)) == "24 1 / 24p 18:14"
    assert batch.observe()[0, 26 + 24] == -1
    assert set(batch.finish_at_random().tolist()) == {2}


@pytest.mark.parametrize(
    ("game", "position", "cause"),
    [
        ("plakoto", "24:14 18p / 24:15", "the mover is pinned on 18, but no checker pins it"),
        ("plakoto", "24:15 / 24:14 7p", "the opponent is pinned on 7, but no checker pins it"),
        ("plakoto", "24:13 18p:2 / 24:14 7", "only one checker can be pinned on a point"),
        ("plakoto", "24:14 18p / 24:14 7p", "only one checker can be pinned on a point"),
        ("plakoto", "24:14 18 / 24:14 7", "write p after the point of the lone checker"),
        ("plakoto", "24:14 18p:0 / 24:14 7", "a pin on a place where it has no checker"),
        ("plakoto", "24:14 offp / 24:15", "a pin on a place where it has no checker"),
        ("portes", "24:14 18p / 24:14 7", "a checker is pinned, but portes has no pins"),
        ("fevga", "24:14 18p / 24:14 6", "a checker is pinned, but fevga has no pins"),
    ],
)
def test_an_impossible_pin_is_refused_with_its_cause(game, position, cause):
    with pytest.raises(PositionError, match=cause):
        at(game, position)


def test_no_game_starts_with_a_pin():
    with pytest.raises(RulesError, match="no checker can be pinned here"):
        load_rules("plakoto", start="24p")


def test_a_pin_is_contact_and_belongs_to_its_side():
    rules = load_rules("plakoto")
    position = Position.parse("18p / 7", rules)
    assert position.has_contact(rules)
    assert str(position.swapped()) == "7 / 18p"
    assert position != Position.parse("18 / 7p", rules)


def test_in_fevga_the_sides_move_the_same_way_and_one_checker_holds_a_point():
    assert str(Game("fevga").position) == "24:15 / 24:15"
    assert plays(at("fevga", "24:15 / 24:15", "66")) == {"24/18"}  # their start is my 12
    assert "holds point 8" in refusal(at("fevga", "24:14 10 / 24:14 20", "21"), "10/8 24/23")


def test_fevga_has_neither_the_head_rule_nor_the_block_rule():
    assert "24/22(4)" in plays(at("fevga", "24:14 10 / 24:15", "22"))
    six_in_a_row = "24:9 13 10 9 8 7 6 / 24:14 23"
    assert "13/5" in plays(at("fevga", six_in_a_row, "53"))
    assert "Block rule" in refusal(at("long", six_in_a_row, "53"), "13/5")


def test_only_the_leading_checker_moves_until_it_has_passed_the_opponents_start():
    assert plays(at("fevga", "24:15 / 24:15", "65")) == {"24/13"}
    moment = at("fevga", "24:13 20 16 / 24:15", "21")
    assert plays(moment) == {"16/13"}
    assert "Only your leading checker" in refusal(moment, "20/17")


def test_passed_means_on_11_or_lower_or_off():
    assert plays(at("fevga", "24:14 13 / 23:15", "11")) == {"13/12"}  # they have moved to my 11
    assert "24/21" in plays(at("fevga", "24:14 11 / 24:15", "21"))
    assert plays(at("fevga", "24:14 / 24:15", "21")) == {"24/21", "24/23 24/22"}


def test_the_others_are_free_within_the_same_play():
    assert plays(at("fevga", "24:15 / 24:15", "55")) == {"24/4", "24/19 24/9"}
    moment = at("fevga", "24:14 13 / 24:15", "21")
    assert plays(moment) == {"13/10", "24/23 13/11"}
    assert after(moment, "24/23 13/11") == "24:13 23 11 / 24:15"
    assert moment.next_steps() == (Step(13, 11, 2),)


def test_a_play_may_not_end_with_24_to_19_all_held():
    moment = at("fevga", "24:10 23 22 21 20 5 / 24:15", "51")
    assert "all six points of your starting quarter" in refusal(moment, "24/19 24/23")
    assert {"24/18", "24/19 23/22"} <= plays(moment)
    assert moment.play_from([Step(24, 19, 5), Step(19, 18, 1)])


def test_such_plays_do_not_count_towards_the_dice_that_must_be_used():
    # They hold my 18 to 14. My only 5 is 24/19, and no 4 then opens a point.
    position = "24:3 23:2 22 21 20 1:7 / 6:3 5:3 4:3 3:3 2:3"
    assert plays(at("fevga", position, "54")) == {"24/20"}
    assert "24/20 24/19" in plays(at("fevga", position, "54", open_quarter=False))


def test_an_opponent_who_is_all_on_one_point_may_not_be_shut_in():
    # Their 19 is my 7, so my home is the six points in front of them.
    moment = at("fevga", "24 6 5:3 4:3 3:3 2:2 1:2 / 19:15", "65")
    assert plays(moment) == {"24/18 6/1"}
    assert "you must leave open one of the six points" in refusal(moment, "24/13")
    assert "24/13" in plays(at("fevga", "24 6 5:3 4:3 3:3 2:2 1:2 / 20 19:14", "65"))


def test_the_six_points_follow_the_opponents_way_round_the_corner():
    # From their 15, my 3, they go on to my 2, 1, 24, 23, 22 and 21.
    moment = at("fevga", "24:2 23:2 22:2 21 9:4 2:2 1:2 / 15:15", "43")
    assert "you must leave open" in refusal(moment, "9/2")
    assert "21/14" in plays(moment)


def test_they_may_be_shut_in_if_every_legal_play_does_so():
    assert "24/13" in plays(at("fevga", "24:3 6:2 5:2 4:2 3:2 2:2 1:2 / 19:15", "65"))
    # 6/1 would open a point, but then no 6 can be played, and 13/8/2 uses both dice.
    assert plays(at("fevga", "13 6 5:3 4:3 3:3 2:2 1:2 / 19:15", "65")) == {"13/2"}


@pytest.mark.parametrize(
    ("game", "option", "needs"),
    [
        ("backgammon", "pinning", "hitting=false"),
        ("long", "pinning", "direction=opposite"),
        ("portes", "mother", "pinning=true"),
        ("plakoto", "first_checker", "direction=same"),
        ("plakoto", "open_quarter", "direction=same"),
        ("portes", "unblock", "direction=same"),
    ],
)
def test_an_option_that_does_not_fit_a_game_says_what_it_needs(game, option, needs):
    with pytest.raises(RulesError, match=f"{option}=true contradicts .*: set {needs}"):
        load_rules(game, **{option: True})


@pytest.mark.parametrize(
    ("start", "cause"),
    [
        ("13:15", "can never pass"),
        ("24:5 23:2 22:2 21:2 20:2 19:2", "fills the starting quarter"),
    ],
)
def test_a_start_that_locks_fevga_is_refused(start, cause):
    with pytest.raises(RulesError, match=cause):
        load_rules("fevga", start=start)


def test_a_first_checker_must_have_a_way_past_the_checkers_that_wait():
    load_rules("fevga", start="24:5 23:2 22:2 21:2 20:2 19", open_quarter=False)
    with pytest.raises(RulesError, match="can never pass"):
        load_rules("fevga", start="24:5 23:2 22:2 21:2 20:2 19:2", open_quarter=False)
