"""A mixed match is played for the match: each game by its network, for what the score makes it."""

from functools import cache

import numpy as np
import pytest

from nardi import Engine, Match, Moment, NardiError, load_rules
from nardi.engine.cube import rotation_equity
from nardi.engine.cube.match_equity import match_equities
from nardi.engine.cube.outcome_rates import estimated_rates, outcome_rates
from nardi.engine.cube.pricing import stakes_at
from nardi.engine.cube.rotation_equity import RotationEquities
from nardi.engine.evaluation.registry import network_path

TAVLI = load_rules("tavli")
# For the starter, from a lost mars to a won one. They are far apart, so that a mix-up shows.
RATES = {
    "portes": [0.0, 0.3, 0.0, 0.7, 0.0],
    "plakoto": [0.3, 0.05, 0.2, 0.05, 0.4],
    "fevga": [0.1, 0.5, 0.0, 0.2, 0.2],
}


@pytest.fixture
def made_up_rates(monkeypatch):
    monkeypatch.setattr(rotation_equity, "outcome_rates", lambda game: np.array(RATES[game.id]))


@cache
def by_recursion(mine, theirs, place, starts, winner_starts):
    if min(mine, theirs) <= 0:
        return float(mine <= 0)
    if starts is None:
        return sum(by_recursion(mine, theirs, place, s, winner_starts) for s in (True, False)) / 2
    rates, total = RATES[TAVLI.rotation[place].id][:: 1 if starts else -1], 0
    for points, rate in enumerate(rates, -2):
        following = points > 0 if points and winner_starts else None
        needs = mine - max(points, 0), theirs + min(points, 0)
        total += rate and rate * by_recursion(*needs, (place + 1) % 3, following, winner_starts)
    return total


@pytest.mark.usefixtures("made_up_rates")
@pytest.mark.parametrize("winner_starts", [True, False])
@pytest.mark.parametrize("place", range(3))
def test_the_table_knows_which_game_is_next_and_who_starts_it(place, winner_starts):
    table = RotationEquities(TAVLI.replace(winner_starts=winner_starts), place)
    for mine, theirs in np.ndindex(5, 5):
        for starts in (True, False, None):
            expected = by_recursion(mine + 1, theirs + 1, place, starts, winner_starts)
            assert table.chance(mine + 1, theirs + 1, starts=starts) == pytest.approx(expected)


@pytest.mark.usefixtures("made_up_rates")
def test_a_game_pays_the_score_and_the_start_that_follow_it():
    # Both need 2 in fevga, and portes is next: no mars there, and its starter wins 70%.
    # Winning 1, I win portes, or else lose it and then win the plakoto that the opponent starts.
    # That is 35%, and half of its 20% of draws.
    won = 0.7 + 0.3 * (0.35 + 0.2 / 2)
    payoffs = RotationEquities(TAVLI, place=2).payoffs(2, 2, 1)[0]
    assert payoffs == pytest.approx([0, 1 - won, 0.5, won, 1])


@pytest.mark.parametrize("name", ["portes", "gul-bara", "plakoto", "fevga"])
def test_the_measured_rates_are_near_the_networks_own(name):
    measured, estimated = outcome_rates(load_rules(name)), estimated_rates(load_rules(name))
    assert 0 < abs(measured - estimated).max() < 0.04


def test_a_lead_is_safer_before_a_game_with_few_marses():
    network = Engine("portes").network
    portes, plakoto = (match_equities(TAVLI, network, place).chance(1, 2) for place in (0, 1))
    assert portes > plakoto + 0.02


def test_a_mars_is_worth_nothing_to_a_player_who_needs_one_point():
    moment = Moment.start(TAVLI, 5, (4, 2), place=1, starter=0)
    lost_two, lost, drawn, won, won_two = stakes_at(moment, Engine("plakoto").network).final
    assert (lost, won, won_two) == pytest.approx((-1, 1, 1))
    assert lost_two < lost < drawn < won


@pytest.mark.parametrize("score", [(0, 0), (0, 9990), (9998, 0), (9000, 9990), (9930, 9936)])
def test_winning_is_better_than_losing_at_any_score_of_the_longest_match(score):
    moment = Moment.start(TAVLI, 9999, score, place=1, starter=0)
    stakes = stakes_at(moment, Engine("plakoto").network)
    assert stakes.match_scale[1] > 0
    assert np.diff(np.delete(stakes.final, stakes.draw)).min() >= 0


def test_a_draw_that_scores_nothing_is_played_again():
    rules = load_rules("long", scoring="flat", last_roll=True, draw_score="none")
    # Draws aside, each game is a coin toss.
    assert match_equities(rules, Engine(rules).network).chance(2, 1) == pytest.approx(0.25, 1e-3)


@pytest.mark.parametrize("name", ["tabla", "tavli"])
def test_one_engine_plays_each_game_as_that_games_own_would(name):
    match, engine = Match(name, 7, seed=3), Engine(name, "expert")
    own = {game: Engine(game, "expert") for game in match.rules.rotation}
    while len(match.games) <= 3:
        action = engine.choose(match)
        assert action == own[match.moment.rules].choose(match)
        match.apply(action)
    assert len({game.rules for game in match.games}) == 3


def test_games_with_different_results_are_judged_in_one_batch():
    rules = TAVLI.replace(rotation=[load_rules("backgammon"), load_rules("plakoto")])
    engine = Engine(rules, "expert")
    moments = [Moment.start(rules, 5, place=place, starter=0) for place in (0, 1)]
    found = engine.evaluate_many(moments)
    assert found.equities == pytest.approx([engine.evaluate(m).equity for m in moments], abs=1e-6)
    assert found.chances[1] == pytest.approx([0, *engine.evaluate(moments[1]).chances.by_result, 0])


def test_a_mixed_engine_refuses_other_games_and_a_single_network():
    with pytest.raises(NardiError, match="this engine plays tavli"):
        Engine("tavli").evaluate(Moment.start("kush"))
    with pytest.raises(NardiError, match="match of several games"):
        Engine("tavli", weights=network_path(load_rules("portes")))
