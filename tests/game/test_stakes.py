"""Backgammon's scoring, the cube, resigning and matches."""

import pytest
from support.moments import at, due, then

from nardi import (
    Accept,
    Beaver,
    Cube,
    Decline,
    Double,
    Ending,
    Forfeit,
    IllegalActionError,
    Match,
    Moment,
    Pass,
    PositionError,
    Resign,
    Result,
    Roll,
    SetUp,
    Take,
    load_rules,
)

RACE = "6:3 / 6:15"


@pytest.mark.parametrize(
    ("loser", "points"), [("24 6:13", 1), ("18 6:14", 2), ("19 6:14", 3), ("bar 6:14", 3)]
)
def test_a_win_a_gammon_and_a_backgammon_are_multiplied_by_the_cube(loser, points):
    end = then(at("backgammon", f"2 / {loser}", "6-5", cube=Cube(4, 1)), "2/off")
    assert (end.result.winner, end.result.points) == (0, 4 * points)


def test_the_higher_opening_die_plays_both_and_nobody_doubles_first():
    start = Moment.start("backgammon")
    assert start.legal_actions == (Roll(),)
    assert due(then(start, (3, 3), (1, 6))) == "1 play 61"


def test_a_pass_pays_the_old_stake():
    offered = then(at("backgammon", RACE, cube=Cube(2, 0)), Double())
    assert due(offered) == "1 take"
    assert then(offered, Pass()).result == Result(0, 2, Ending.PASS)


def test_the_taker_owns_the_cube_and_the_doubler_rolls():
    taken = then(at("backgammon", RACE), Double(), Take())
    assert (taken.cube, due(taken), taken.can_double) == (Cube(2, 1), "0 roll", False)
    with pytest.raises(IllegalActionError, match="opponent owns"):
        taken.after(Double())


@pytest.mark.parametrize(("kind", "stakes"), [("geometric", [2, 4, 8]), ("arithmetic", [2, 3, 4])])
def test_the_stake_is_raised_in_turn(kind, stakes):
    moment = then(Moment.start(load_rules("long-doubling", cube=kind)), (2, 1))
    for stake in stakes:
        moment = then(moment, Double(), Take(), (2, 1), "24/21")
        assert moment.cube == Cube(stake, moment.player)


def test_the_cube_goes_past_64():
    assert then(at("backgammon", RACE, cube=Cube(64, 0)), Double(), Take()).cube.value == 128


def test_long_nardi_has_no_cube():
    with pytest.raises(IllegalActionError, match="without a cube"):
        at("long", RACE).after(Double())


def test_a_beaver_redoubles_and_keeps_the_cube_in_money_play_that_allows_it():
    assert then(at("backgammon", RACE, beavers=True), Double(), Beaver()).cube == Cube(4, 1)
    for moment in (at("backgammon", RACE), at("backgammon", RACE, beavers=True, match_length=9)):
        with pytest.raises(IllegalActionError, match="Beavers"):
            then(moment, Double(), Beaver())


@pytest.mark.parametrize(
    ("context", "points"), [({}, 1), ({"cube": Cube(2, 1)}, 4), ({"match_length": 5}, 2)]
)
def test_with_jacoby_a_gammon_needs_a_turned_cube_in_money_play(context, points):
    moment = at("backgammon", "1 / 6:15", "2-1", jacoby=True, **context)
    assert then(moment, "1/off").result.points == points


@pytest.mark.parametrize(("length", "cube"), [(0, Cube(4)), (7, Cube(1))])
def test_automatic_doubles_are_limited_and_for_money_only(length, cube):
    start = Moment.start(load_rules("backgammon", automatic_doubles=2), length)
    assert then(start, (1, 1), (2, 2), (3, 3), (2, 1)).cube == cube


def test_a_dead_cube_is_not_offered():
    assert not at("backgammon", RACE, match_length=5, score=(4, 1)).can_double
    assert at("backgammon", RACE, match_length=5, score=(1, 4)).can_double


@pytest.mark.parametrize(
    ("variant", "options", "position", "points"),
    [
        ("backgammon", {}, "6:14 / 6:2", [1]),
        ("backgammon", {}, "13 6:14 / 6:2", [1, 2]),
        ("backgammon", {}, "13 6:14 / 20", [1, 2, 3]),
        ("backgammon", {}, "24 6:14 / 2", [1, 2, 3]),
        ("backgammon", {"jacoby": True}, "24 6:14 / 2", [1]),
        ("long", {}, "24:15 / 6", [1, 2]),
        ("long", {"scoring": "amateur"}, "24:15 / 6", [1, 2, 3, 4]),
        ("long", {"scoring": "amateur"}, "13:15 / 6", [1, 2, 4]),
        ("long", {"scoring": "amateur"}, "6:15 / 6", [1, 4]),
        ("khachapuri", {}, "6:3 / 6", [1, 2, 3]),
    ],
)
def test_any_result_that_is_still_possible_may_be_resigned(variant, options, position, points):
    moment = at(variant, position, **options)
    assert [offer.points for offer in moment.resignations(0)] == points
    with pytest.raises(IllegalActionError, match="still possible"):
        moment.after(Resign(0, max(points) + 1))


def test_a_resignation_is_accepted_or_play_goes_on():
    moment = at("backgammon", RACE, "6-5", cube=Cube(2, 0))
    offered = moment.after(Resign(1, 2))
    assert (due(offered), offered.legal_plays) == ("0 resignation", ())
    assert offered.after(Decline()) == moment
    assert offered.after(Accept()).result == Result(0, 4, Ending.RESIGNATION)


def test_a_loss_on_time_ignores_the_cube():
    end = at("backgammon", RACE, cube=Cube(2, 0)).after(Forfeit(0, 7, "time"))
    assert end.result == Result(1, 7, Ending.TIME)


def test_the_crawford_game_comes_once_and_the_match_ends_at_its_length():
    match, crawford = Match("backgammon", 5), []
    for loser, points in ((1, 3), (1, 1), (0, 2), (0, 2), (1, 2)):
        crawford.append(match.moment.crawford)
        match.apply(Forfeit(loser, points))
    assert crawford == [False, False, True, False, False]
    assert (match.score, match.winner, len(match.games)) == ((6, 4), 0, 5)
    with pytest.raises(IllegalActionError, match="over"):
        match.apply(Roll())


def test_nobody_doubles_in_the_crawford_game():
    with pytest.raises(IllegalActionError, match="Crawford"):
        at("backgammon", RACE, match_length=5, score=(1, 4), crawford=True).after(Double())


def draw(match):
    last = at(match.rules, "1 / -", "2-1", match_length=match.length, score=match.score)
    match.apply(SetUp(last))
    match.apply("1/off")


def test_half_a_point_short_counts_as_needing_one_or_less():
    match = Match(load_rules("long-doubling", last_roll=True), 4)
    draw(match)
    assert not match.moment.crawford
    match.apply(Forfeit(1, 3))
    assert (match.score, match.moment.crawford) == ((3.5, 0.5), True)


def test_players_whom_a_draw_brings_to_the_target_play_on_until_one_leads():
    match = Match(load_rules("long", last_roll=True, draw_score="one"), 1)
    draw(match)
    assert (match.score, match.is_over) == ((1, 1), False)
    match.apply(Forfeit(0, 1))
    assert match.winner == 1


@pytest.mark.parametrize(
    ("variant", "context", "cause"),
    [
        ("backgammon", {"cube": Cube(3, 0)}, "cannot show 3"),
        ("long", {"cube": Cube(2, 0)}, "without a cube"),
        ("backgammon", {"match_length": 5, "score": (5, 1)}, "already over at 5-1"),
        ("backgammon", {"match_length": 5, "score": (-1, 1)}, "negative"),
        ("backgammon", {"match_length": 5, "crawford": True}, "1 point from winning"),
        ("backgammon", {"player": 2}, "0 or 1"),
    ],
)
def test_an_impossible_cube_or_score_is_refused(variant, context, cause):
    with pytest.raises(PositionError, match=cause):
        at(variant, RACE, **context)
