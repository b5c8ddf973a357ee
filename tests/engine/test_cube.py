from functools import cache

import numpy as np
import pytest
from support import cube_oracle

from nardi import Beaver, Cube, Double, Engine, Game, Moment, Pass, Position, Roll, Take, load_rules
from nardi.engine.cube import model
from nardi.engine.cube.pricing import stakes_at
from nardi.engine.evaluation.evaluator import Evaluator
from nardi.engine.kernels.cube import FULL_EFFICIENCY

ROLLS = [
    ((high, low), (2 - (high == low)) / 36) for high in range(1, 7) for low in range(1, high + 1)
]


def advice(text, rules="backgammon", plies=2, **details):
    return Engine(rules, plies=plies).cube(Moment.from_position(rules, text, **details))


@cache
def perfect(moment, may_double=True):
    """Player 0's money with perfect plays and cube actions, through the game's own rules."""
    if moment.is_over:
        return moment.result.net(0)
    best, worst = (min, max) if moment.player else (max, min)
    value = 0
    for dice, chance in ROLLS:
        rolled = moment.after(Roll(dice))
        value += chance * best(perfect(rolled.after(play)) for play in rolled.legal_plays)
    if may_double and moment.can_double:
        doubled = moment.after(Double())
        value = best(value, worst(perfect(doubled.after(Pass())), perfect(doubled.after(Take()))))
    return value


@pytest.mark.parametrize("text", ["6 / 6", "5 2 / 6", "1:6 / 1:6", "3 2 1 / 4 3"])
@pytest.mark.parametrize("cube", [Cube(), Cube(2, 0)])
@pytest.mark.parametrize("kind", ["geometric", "arithmetic"])
def test_short_bear_offs_match_perfect_cube_play(text, cube, kind):
    moment = Moment.from_position(load_rules("long-doubling", cube=kind), text, cube=cube)
    taken = moment.after(Double()).after(Take())
    found = Engine(moment.rules, plies=4 if kind == "arithmetic" else 1).cube(moment)
    assert found.no_double == pytest.approx(perfect(moment, False) / cube.value, abs=0.002)
    assert found.double_take == pytest.approx(perfect(taken) / cube.value, abs=0.002)


def test_three_rolls_each_is_a_pass_and_four_is_a_take():
    assert str(advice("1:6 / 1:6").verdict) == "Double, pass"
    assert str(advice("1:8 / 1:8").verdict) == "Double, take"


def test_the_jacoby_paradox_is_a_double_but_no_redouble():
    assert advice("5 2 / 6").double
    assert not advice("5 2 / 6", cube=Cube(2, 0)).double


def test_a_certain_gammon_is_too_good_unless_gammons_need_the_cube():
    plain = advice("1:2 / 6:15")
    assert (plain.no_double, plain.too_good, plain.double) == (pytest.approx(2), True, False)
    jacoby = advice("1:2 / 6:15", load_rules("backgammon", jacoby=True))
    assert (jacoby.no_double, jacoby.double, jacoby.take) == (pytest.approx(1), True, False)


def test_a_bad_double_is_beavered_where_that_is_allowed():
    rules = load_rules("backgammon", beavers=True)
    doubled = Moment.from_position(rules, "6 5 / 1", doubled=True)
    found = Engine(rules).cube(doubled)
    assert found.double_beaver == pytest.approx(4 * (6 - 30) / 36)
    assert Engine(rules).choose(doubled) == Beaver()
    assert Engine().choose(Moment.from_position("backgammon", "6 5 / 1", doubled=True)) == Take()


def test_a_draw_is_not_multiplied_and_nobody_doubles_before_the_last_roll():
    found = advice("1 / 6", load_rules("long-doubling", last_roll=True), colour=0)
    assert (found.no_double, found.double_take) == pytest.approx((0.25, 0.5))


@pytest.mark.parametrize(
    "details",
    [
        {"cube": Cube(2, 1)},
        {"match_length": 5, "score": (2, 4), "crawford": True},
        {"match_length": 5, "score": (4, 2)},
        {"match_length": 5, "score": (3, 0), "cube": Cube(2, 0)},
    ],
)
def test_a_cube_that_cannot_be_used_is_never_turned(details):
    found = advice("1:6 / 1:6", **details)
    assert not found.available
    assert not found.double


def test_after_crawford_the_trailer_doubles_even_as_the_underdog():
    assert advice("1:8 / 1:6", match_length=7, score=(3, 6)).double


def test_two_away_each_a_take_plays_for_the_match():
    moment = Moment.from_position("backgammon", "1:4 / 1:4", match_length=5, score=(3, 3))
    engine = Engine()
    chance = engine.match_chance(moment, engine.cube(moment).double_take)
    assert chance == pytest.approx(1 - 5 / 36)


def test_gammons_count_only_where_the_score_says_so():
    def equity(score):
        details = {"match_length": 5, "score": score, "crawford": max(score) > min(score)}
        return Engine().evaluate(Moment.from_position("backgammon", "1 / 6:15", **details)).equity

    assert equity((3, 4)) == pytest.approx(3)  # gammon-go: the match, where a win is half of it
    assert equity((4, 3)) == pytest.approx(1)
    assert equity((4, 4)) == pytest.approx(1)


def test_the_model_gives_the_known_take_point_of_a_gammonless_game():
    # Janowski: the taker needs 0.5 / (2 + x / 2), where x is the cube's efficiency.
    moment = Moment.start()
    win = 1 - 0.5 / (2 + FULL_EFFICIENCY / 2)
    chances = np.array([[0, 0, 1 - win, 0, win, 0, 0]], np.float32)
    equities = model.equities(moment.rules, stakes_at(moment, None), moment.state, chances)
    assert equities[model.row_of(1, owner=1), 0] == pytest.approx(1, abs=0.001)


@pytest.mark.parametrize(
    ("variant", "options"),
    [("backgammon", {}), ("long-doubling", {"cube": "arithmetic", "last_roll": True})],
)
def test_equities_stay_in_bounds_at_every_score(variant, options):
    rules = load_rules(variant, **options)
    engine = Engine(rules, "expert")
    scores = [(25, (a, b)) for a in range(25) for b in range(25)]
    for length, score in [*scores, (9999, (0, 9998)), (9999, (9990, 12)), (300, (100, 110))]:
        moment = Moment.from_position(rules, "1:8 / 1:8", match_length=length, score=score)
        found = engine.cube(moment)
        assert abs(found.no_double) <= 1 + 1e-6
        assert 0 <= engine.match_chance(moment, found.double_take) <= 1


@pytest.mark.parametrize(
    ("variant", "options", "details"),
    [
        ("backgammon", {}, {}),
        ("backgammon", {"jacoby": True}, {}),
        ("backgammon", {}, {"cube": Cube(2, 1)}),
        ("backgammon", {}, {"match_length": 5, "score": (1, 3)}),
        ("backgammon", {}, {"match_length": 7, "score": (6, 2), "cube": Cube(2, 1)}),
        ("long-doubling", {"cube": "arithmetic", "last_roll": True}, {"match_length": 9}),
    ],
)
def test_the_kernels_equal_the_plain_model(variant, options, details):
    rules = load_rules(variant, **options)
    game, engine = Game(rules, seed=3), Engine(rules, "expert", cubeless=True)
    while not game.is_over:
        game.apply(engine.choose(game))
    played = np.concatenate([moment.state for moment, _ in game.history()])
    states, chances = Evaluator(rules).settle(played)
    moment = Moment.from_position(rules, Position.start(rules), **details)
    stakes = stakes_at(moment, engine.network)
    undoubled = cube_oracle.equities(rules, stakes, states, chances)
    assert model.equities(rules, stakes, states, chances) == pytest.approx(undoubled, abs=1e-9)
    decided = cube_oracle.after_decision(rules, stakes, states, undoubled)
    assert model.after_decision(rules, stakes, states, undoubled) == pytest.approx(decided)
