"""Writing plays, reading them, making them a step at a time, and saying why not."""

import contextlib
import random

import pytest
from hypothesis import given, strategies as st
from support.moments import at, plays, random_game

from nardi import AmbiguousPlayError, IllegalPlayError, NardiError, NotationError, Play, Step

START = "24:2 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5"
BLOT_ON_18 = "24 6:14 / 7 6:5"


@pytest.mark.parametrize(
    ("position", "dice", "typed", "written"),
    [
        (START, "3-1", "6/5, 8/5", "8/5 6/5"),
        (START, "3-1", "8-5; 6–5.", "8/5 6/5"),
        (START, "6-5", "18/13 24/18", "24/13"),
        (START, "6-5", "24 / 18 / 13", "24/13"),
        (START, "3-3", "13/10 8/5 13/10 8/5", "13/10(2) 8/5(2)"),
        (START, "3-3", "13/7 (2)", "13/7(2)"),
        (START, "3-3", "13/7x2", "13/7(2)"),
        ("bar 6:14 / 3 6:5", "3-1", "6/5 25/22", "bar/22* 6/5"),
        ("bar:2 6:13 / 3 6:5", "3-3", "BAR/22(2)* 6/3(2)", "bar/22*(2) 6/3(2)"),
        ("6:3 / 6:5", "6-6", "6/0 6/off(2)", "6/off(3)"),
        (BLOT_ON_18, "6-4", "24/18/14", "24/18*/14"),
        (BLOT_ON_18, "6-4", "24/14*", "24/18*/14"),
        (BLOT_ON_18, "6-4", "24/14", "24/14"),
        (BLOT_ON_18, "6-5", "24/13", "24/18*/13"),  # 19 is held, so there is no other way
        ("bar 6:14 / 6:2", "6-6", "", "no play"),
    ],
)
def test_a_play_is_read_as_people_write_it(position, dice, typed, written):
    assert str(at("backgammon", position, dice).parse_play(typed)) == written


def test_a_move_that_must_hit_one_of_two_blots_is_ambiguous():
    with pytest.raises(AmbiguousPlayError, match=r"24/18\*/14 or 24/20\*/14"):
        at("backgammon", "24 6:14 / 7 5", "6-4").parse_play("24/14")


@pytest.mark.parametrize("text", ["24", "24/x", "26/20", "8/5(9)", "8/5 " * 100])
def test_what_is_not_notation_is_a_different_error(text):
    with pytest.raises(NotationError):
        at("backgammon", START, "3-1").parse_play(text)


@pytest.mark.parametrize(
    ("variant", "position", "dice", "text", "reason"),
    [
        ("backgammon", START, "3-1", "9/6 6/5", "no checker on 9"),
        ("backgammon", START, "3-1", "bar/22 6/5", "no checker on the bar"),
        ("backgammon", "13 8:2 / 6:2", "6-2", "13/11 13/7", "not have enough checkers on 13"),
        ("backgammon", "bar 8:2 / 6:2", "3-1", "bar/22 bar/24", "enough checkers on the bar"),
        ("backgammon", START, "3-1", "8/11", "only forwards"),
        ("backgammon", START, "3-1", "13/8", "5 long, which 3-1 cannot make"),
        ("backgammon", START, "3-1", "13/12 8/5", "holds point 12"),
        ("backgammon", START, "6-5", "24/19/13", "holds point 19"),
        ("backgammon", START, "5-5", "24/14(2)", "holds point 19"),
        ("backgammon", START, "3-1", "8/5", "not finished: 1 left"),
        ("backgammon", START, "3-1", "", "not finished: 3-1 left"),
        ("backgammon", START, "3-1", "8/5 6/5 6/5", "All the dice"),
        ("backgammon", "bar 6:14 / 6:5", "3-1", "6/3 6/5", "must enter first"),
        ("backgammon", "8 6:14 / 6:5", "6-1", "8/7 6/off", "all your checkers are home"),
        ("backgammon", "6 3 / 6:5", "5-1", "6/5 3/off", "highest point"),
        ("backgammon", "24 1:14 / 12:2", "6-5", "24/19", "must be the higher"),
        # The only 6 is 24/18, and after 24/23 it is gone, as 17 is held.
        ("backgammon", "24 6:14 / 8:2", "6-1", "24/23", "Both dice"),
        ("long", "24:15 / 24:15", "6-5", "24/18 24/19", "Head rule: only one"),
        ("long", "24:15 / 24:15", "3-3", "24/21(2) 24/18", "Head rule: at most 2"),
        ("long", "24:8 13 11:2 10 9 8 7 / 24:15", "4-3", "13/6", "Block rule"),
        ("long-federation", "24:9 11:2 10 9 8 7 / 24:15", "5-5", "24/14 11/1", "even in passing"),
        ("crazy", "10 6:14 / 6:15", "2-1", "10/8 6/5", "home does not move"),
    ],
)
def test_an_illegal_play_is_told_its_cause(variant, position, dice, text, reason):
    with pytest.raises(IllegalPlayError, match=reason):
        at(variant, position, dice).parse_play(text)


def test_a_step_into_a_dead_end_is_not_offered():
    moment = at("backgammon", "24 6:14 / 8:2", "6-1")
    assert set(moment.next_steps()) == {Step(24, 18, 6), Step(6, 5, 1)}
    assert plays(moment) == {"24/18 6/5"}


def test_steps_keep_their_order_and_must_be_whole():
    moment = at("backgammon", START, "3-1")
    steps = (Step(6, 5, 1), Step(8, 5, 3))
    assert moment.play_from(steps).steps == steps
    assert str(moment.position_after(steps[:1])).startswith("24:2 13:5 8:3 6:4 5 /")
    with pytest.raises(IllegalPlayError, match="not finished"):
        moment.play_from(steps[:1])
    with pytest.raises(IllegalPlayError, match="another die"):
        moment.play_from([Step(8, 4, 4)])


@pytest.mark.parametrize("variant", ["backgammon", "long", "long-federation", "crazy"])
def test_in_played_games_notation_and_single_steps_lead_to_the_legal_plays(variant):
    chooser = random.Random(1)
    for moment, action in random_game(variant, seed=11).history():
        if not isinstance(action, Play):
            continue
        for play in moment.legal_plays[:20]:
            assert moment.parse_play(str(play)) == play
            assert moment.why_illegal(play.steps) is None
        steps = []
        while choices := moment.next_steps(steps):
            steps.append(chooser.choice(choices))
        assert moment.play_from(steps) in moment.legal_actions


@given(st.lists(st.tuples(st.integers(0, 25), st.integers(0, 25)), max_size=5), st.booleans())
def test_any_moves_at_all_are_either_a_legal_play_or_refused_in_words(moves, is_long):
    moment = (
        at("long", "24:9 11:2 10 9 8 7 / 24:15", "55") if is_long else at("backgammon", START, "31")
    )
    with contextlib.suppress(NardiError):
        play = moment.parse_play(" ".join(f"{source}/{target}" for source, target in moves))
        assert play in moment.legal_plays
    if moment.why_illegal(moves) is None:
        assert sum(source - target for source, target in moves) == sum(moment.dice)
