"""The graph that boards play from agrees with the game's own steps."""

import itertools
import random

import pytest

from nardi.game.game import Game
from nardi.game.moves.play import Step
from nardi.game.moves.step_graph import step_graph
from nardi.game.rules.files import game_ids
from nardi.game.state.moment import Moment


def whole_plays(moment):
    """Checks every node against `next_steps`, and returns where the graph's ends lead."""
    graph, _ = step_graph(moment.rules, moment.state)
    paths, ends = {0: []}, []
    for node, edges in enumerate(graph):
        assert {edge[:4] for edge in edges} == set(moment.next_steps(paths[node]))
        for *step, child in edges:
            path = [*paths[node], Step(*step)]
            known = paths.setdefault(child, path)
            assert moment.position_after(known) == moment.position_after(path)
        if not edges:
            ends.append(moment.play_from(paths[node]))
    return set(ends)


@pytest.mark.parametrize("variant", game_ids())
def test_the_graph_holds_exactly_the_legal_steps(variant):
    game, chooser = Game(variant, seed=5), random.Random(5)
    while not game.is_over and len(game.actions) < 400:
        if game.moment.dice and len(game.legal_plays) < 12 and chooser.random() < 0.3:
            assert whole_plays(game.moment) == set(game.legal_actions)
        game.apply(chooser.choice(game.legal_plays or game.legal_actions[:1]))


@pytest.mark.parametrize(
    ("variant", "position", "dice"),
    [
        ("backgammon", "5 / 6:2", "51"),
        ("backgammon", "24 / 7:2 2:2 8:2", "65"),
        ("backgammon", "bar 6 / 6:2 5:2", "65"),
        ("long", "24:9 23 22 21 20 18 17 / 24:15", "51"),
        ("long-federation", "24:10 23 22 21 20 18 / 24:15", "55"),
    ],
)
def test_dead_ends_are_left_out(variant, position, dice):
    moment = Moment.from_position(variant, position, dice)
    assert whole_plays(moment) == set(moment.legal_actions)


@pytest.mark.parametrize("blot", range(19, 25))
def test_the_last_checker_ends_only_in_a_legal_play_when_a_blot_is_in_its_way(blot):
    for point, high, low in itertools.product(range(1, 7), repeat=3):
        if high >= low and point != 25 - blot:
            moment = Moment.from_position("backgammon", f"{point} / {blot} 6:3", (high, low))
            assert set(ends_of(moment)) == {play.after for play in moment.legal_plays}


def ends_of(moment, steps=()):
    if not (onward := moment.next_steps(steps)):
        yield moment.play_from(steps).after
    for step in onward:
        yield from ends_of(moment, (*steps, step))


def test_the_widest_roll_fits():
    moment = Moment.from_position(
        "backgammon", "24 22 20 18 16 14 13 12 11 9 8 6 5 4 3 / 24:2", "11"
    )
    graph, plays = step_graph(moment.rules, moment.state)
    assert plays == sum(not edges for edges in graph) == 2123
