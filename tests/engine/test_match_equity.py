from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from nardi import Cube, Engine, Moment, load_rules
from nardi.engine.cube.match_equity import match_equities
from nardi.engine.cube.pricing import stakes_at

PUBLISHED = Path("/usr/share/gnubg/met/Kazaross-XG2.xml")


def table_of(variant, **options):
    rules = load_rules(variant, **options)
    return match_equities(rules, Engine(rules).network)


def square(table, size):
    return np.array([[table.chance(a, b) for b in range(1, size + 1)] for a in range(1, size + 1)])


@pytest.mark.needs("gnubg")
def test_backgammons_table_is_close_to_a_published_one():
    rows = [[float(me.text) for me in row] for row in ElementTree.parse(PUBLISHED).iter("row")]
    table = table_of("backgammon")
    differences = abs(square(table, 25) - [row[:25] for row in rows[:25]])
    assert differences.max() < 0.02
    assert differences.mean() < 0.006
    after_crawford = [table.chance(needs, 1, after_crawford=True) for needs in range(1, 13)]
    assert after_crawford == pytest.approx(rows[-1][:12], abs=0.02)


@pytest.mark.parametrize("variant", ["backgammon", "long", "long-doubling", "khachapuri"])
def test_the_chances_sum_to_one_and_grow_with_the_lead(variant):
    table = square(table_of(variant), 12)
    assert table + table.T == pytest.approx(1)
    assert (np.diff(table, axis=1) > 0).all()


def test_without_a_cube_or_a_mars_a_match_is_a_series_of_coin_tosses():
    table = table_of("long", scoring="flat")
    assert table.chance(2, 1) == pytest.approx(1 / 4)
    assert table.chance(3, 2) == pytest.approx(5 / 16)


def test_the_crawford_game_is_worth_what_the_mars_rate_says():
    mars = Engine("long").evaluate(Moment.start("long")).chances.win_at_least(2)
    assert table_of("long").chance(2, 1) == pytest.approx(0.25 + mars / 2, abs=1e-5)


def test_the_free_drop_and_the_cube_matter_after_crawford():
    table = table_of("backgammon")
    assert 0.46 < table.chance(2, 1, after_crawford=True) < 0.5
    assert table.chance(3, 1, after_crawford=True) > table.chance(3, 1) + 0.04


def test_a_faster_cube_helps_the_trailer():
    trailers = [table_of("long", cube=c).chance(15, 6) for c in ("none", "arithmetic", "geometric")]
    assert trailers[0] < min(trailers[1:])


def test_half_a_point_counts_where_draws_score_a_half():
    table = table_of("long", last_roll=True)
    assert table.chance(2, 2) < table.chance(1.5, 2) < table.chance(1, 2)
    assert table_of("long").chance(1.5, 3) == table_of("long").chance(2, 3)


def test_a_lead_counts_for_less_in_a_very_long_match():
    table = table_of("backgammon")
    assert 0.5 < table.chance(990, 1000) < table.chance(90, 100) < table.chance(20, 30)


@pytest.mark.parametrize("variant", ["backgammon", "long-doubling"])
def test_a_search_plays_to_win_at_every_score_and_cube(variant):
    start, network = Moment.start(variant), Engine(variant).network
    for needs, other_needs, value in product(range(1, 14), range(1, 14), (1, 2, 4)):
        cube, score = Cube(value, 0 if value > 1 else None), (15 - needs, 15 - other_needs)
        moment = Moment.from_position(
            variant, start.position, match_length=15, score=score, cube=cube
        )
        stakes = stakes_at(moment, network)
        assert np.diff(np.delete(stakes.utility, stakes.draw)).min() > -0.001
        assert stakes.utility[stakes.draw + 1] - stakes.utility[stakes.draw - 1] > 1


@pytest.mark.parametrize("leader", [1, 2, 3, 5, 20, 60])
def test_one_more_point_to_win_changes_little_at_the_edge_of_the_table(leader):
    table = table_of("backgammon")
    chances = [table.chance(needs, leader) for needs in (62, 64, 65, 66)]
    assert chances == sorted(chances, reverse=True)
    assert chances[2] > 0.7 * chances[1]
    assert table.chance(leader, 65) == pytest.approx(1 - chances[2])


@pytest.mark.parametrize("score", [(0, 0), (0, 62), (0, 63), (30, 50)])
def test_the_cube_in_a_match_of_65_points_is_much_as_in_one_of_64(score):
    engine, position = Engine(level="expert"), "24:2 13:4 8:2 6:4 5:2 4 / bar 24 13:5 8:3 6:5"
    at_64, at_65 = (
        engine.cube(Moment.from_position("backgammon", position, match_length=n, score=at))
        for n, at in ((64, (score[0], max(score[1] - 1, 0))), (65, score))
    )
    assert at_65.no_double == pytest.approx(at_64.no_double, abs=0.1)


@pytest.mark.parametrize("score", [(0, 0), (0, 5000), (9997, 0), (9000, 9990)])
def test_the_longest_match_has_finite_equities(score):
    moment = Moment.from_position("backgammon", "24 13 / 20 8", match_length=9999, score=score)
    assert abs(Engine(level="expert").cube(moment).no_double) <= 1
