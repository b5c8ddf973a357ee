import math
from dataclasses import replace

import pytest

from nardi import Engine, Moment, NardiError, load_rules
from nardi.engine.engine import search_at
from nardi.engine.levels import find_level
from nardi.engine.rollout import Rollout, candidates, rollout_cube, rollout_plays
from nardi.engine.search.trials import Line, Trials, play_trials
from nardi.parallel import open_executor

MIDDLE_GAME = "24 21 13:4 8:3 6:4 5:2 / 24:2 13:4 11 8:3 6:5"
SHORT_RACE = "9 3 / 8 2"


@pytest.mark.parametrize("details", [{}, {"match_length": 7, "score": (2, 4), "colour": 1}])
def test_a_cubeful_rollout_finds_what_a_search_to_the_end_finds(details):
    moment = Moment.from_position("backgammon", SHORT_RACE, **details)
    exact = Engine(plies=4).cube(moment)
    rolled = rollout_cube(Engine(), moment, Rollout(1296, plies=0, seed=1))
    slack = 4 * rolled.stderr + 0.02  # with no look-ahead, a few plays and doubles are wrong
    assert rolled.advice.no_double == pytest.approx(exact.no_double, abs=slack)
    assert rolled.advice.double_take == pytest.approx(exact.double_take, abs=slack)
    assert rolled.stderr < 0.025


def test_a_bear_off_has_no_variance_left():
    moment = Moment.from_position("backgammon", "3 1:5 / 2 1:5")
    exact, rolled = Engine().cube(moment), rollout_cube(Engine(), moment, Rollout(40, seed=1))
    assert rolled.advice.no_double == pytest.approx(exact.no_double, abs=1e-5)
    assert rolled.advice.double_take == pytest.approx(exact.double_take, abs=1e-5)
    assert rolled.stderr < 1e-5


@pytest.mark.parametrize(
    ("variant", "games", "rolls"), [("long", 1296, 3), ("crazy-gulbar", 36, 2), ("matador", 36, 2)]
)
def test_stratified_dice_make_a_short_rollout_equal_the_search(variant, games, rolls):
    moment = Moment.from_position(variant, "24:2 18 15 / 24:2 20 16", colour=1)
    rolled = rollout_cube(Engine(variant), moment, Rollout(games, truncate=rolls, seed=5))
    searched = Engine(variant, plies=rolls).evaluate(moment)
    assert rolled.advice.no_double == pytest.approx(searched.equity, abs=1e-4)
    assert rolled.advice.chances.win == pytest.approx(searched.chances.win, abs=1e-4)


def test_look_ahead_can_end_before_the_games_do():
    moment = Moment.from_position("backgammon", MIDDLE_GAME)
    line = Line(search_at(Engine(cubeless=True), moment), moment.state.tobytes())
    three_rolls = Trials(line, range(36), 1, find_level("expert", 1).choosing_stages, truncate=3)
    never, first, always = (play_trials(replace(three_rolls, searched_rolls=n)) for n in (0, 1, 3))
    assert (never == play_trials(replace(three_rolls, stages=()))).all()
    assert (always == play_trials(three_rolls)).all()
    assert (first != never).any()
    assert (first != always).any()


def test_the_standard_error_covers_the_spread_between_seeds():
    moment, engine = (
        Moment.from_position("backgammon", "11 9 8 3 / 12 10 7 4"),
        Engine(cubeless=True),
    )
    runs = [rollout_cube(engine, moment, Rollout(20, seed=seed)) for seed in range(40)]
    mean = sum(run.advice.no_double for run in runs) / 40
    spread = math.sqrt(sum((run.advice.no_double - mean) ** 2 for run in runs) / 39)
    stated = math.sqrt(sum(run.no_double_stderr**2 for run in runs) / 40)
    assert 0.4 * stated < spread < 1.4 * stated


@pytest.mark.parametrize("stop_early", [False, True])
def test_a_seed_gives_the_same_result_on_any_number_of_cores(stop_early):
    moment, engine = Moment.from_position("backgammon", MIDDLE_GAME, "4-2"), Engine(level="expert")
    plays = [entry.play for entry in engine.rank(moment)]
    plays, settings = (
        [*plays[:2], plays[-1]],
        Rollout(220, truncate=3, stop_early=stop_early, seed=7),
    )
    alone = rollout_plays(engine, moment, plays, settings)
    with open_executor(3) as pool:
        assert rollout_plays(engine, moment, plays, settings, pool) == alone
    assert rollout_plays(engine, moment, plays, replace(settings, seed=8)) != alone
    assert alone[-1].games == (144 if stop_early else 220)


def test_a_rollout_stops_at_the_standard_error_that_was_asked_for():
    moment, shares = Moment.from_position("backgammon", SHORT_RACE), []
    rolled = rollout_cube(Engine(), moment, Rollout(14400, stderr=0.1, seed=1), None, shares.append)
    assert rolled.games == 144
    assert sum(shares) == pytest.approx(0.01)


@pytest.mark.parametrize("variant", ["backgammon", "matador"])
def test_games_may_be_played_with_look_ahead(variant):
    moment = Moment.from_position(variant, "8 4 3 / 7 5 2")
    rolled = rollout_cube(Engine(variant, cubeless=True), moment, Rollout(72, plies=1, seed=1))
    searched = Engine(variant, plies=4, cubeless=True).evaluate(moment)
    assert rolled.advice.no_double == pytest.approx(searched.equity, abs=4 * rolled.stderr + 0.03)


def test_a_play_that_ends_the_game_is_worth_its_result():
    moment = Moment.from_position(load_rules("backgammon"), "4 1 / 6:15", "4-1", colour=1)
    best = rollout_plays(Engine(), moment, settings=Rollout(4, seed=1))[0]
    assert (best.equity, best.stderr) == (pytest.approx(2), pytest.approx(0, abs=1e-6))


def test_wanted_plays_are_rolled_out_beside_the_engines_choice():
    moment, engine = Moment.from_position("backgammon", MIDDLE_GAME, "4-2"), Engine(level="expert")
    ranked = [entry.play for entry in engine.rank(moment)]
    assert candidates(engine, moment, [str(ranked[-1]), ranked[-1]]) == [ranked[0], ranked[-1]]


@pytest.mark.parametrize(
    "bad", [{"games": 1}, {"games": 10**9}, {"truncate": 0}, {"stderr": math.nan}, {"plies": 9}]
)
def test_impossible_settings_are_refused(bad):
    with pytest.raises(NardiError):
        Rollout(**bad)


def test_chances_at_a_match_score_are_those_of_a_plain_game():
    """At double match point nobody runs from a backgammon, which once counted them all."""
    position, settings = "24:2 23:2 13 6:5 5:5 / 6:3 5:3 4:3 3:3", Rollout(games=36, seed=1)
    for_money = Moment.from_position("backgammon", position)
    at_score = for_money.replace(match_length=1)
    plain = rollout_cube(Engine(cubeless=True), for_money, settings).advice.chances
    assert rollout_cube(Engine(), at_score, settings).advice.chances == plain
