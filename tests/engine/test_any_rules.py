"""Every set of rules that is accepted can be won, and has an opponent."""

import random

import pytest

from nardi import Engine, Game, GameBatch, Moment, Rules, RulesError, load_rules
from nardi.game.rules.options import CHOICES

STARTS = ["24:15", "24:2 13:5 8:3 6:5", "24 23 22", "18:15", "24:4 6:11", "13:3 7:2", "6:4"]


def random_rules(seed):
    chooser = random.Random(seed)
    while True:
        options = {key: chooser.choice(values) for key, values in CHOICES.items()}
        try:
            return load_rules("long", start=chooser.choice(STARTS), **options)
        except RulesError:
            continue


@pytest.mark.parametrize("seed", range(40))
def test_the_engine_plays_random_rules_to_the_end(seed):
    rules = random_rules(seed)
    assert GameBatch(rules, 20, seed).finish_at_random().any()
    game, engine = Game(Moment.start(rules, seed % 3 * 2), seed), Engine(rules, "expert")
    while not game.is_over and len(game.actions) < 5000:
        game.apply(engine.choose(game))
    assert game.is_over


def test_long_nardi_with_the_sides_moving_against_each_other_has_an_opponent():
    rules = load_rules("long", direction="opposite", block_check="none")
    engine, moment = Engine(rules), Moment.from_position(rules, "24:15 / 24:15", "65")
    assert str(engine.choose(moment)) == "24/13"
    assert "no network of their own" in str(engine.notice)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": "24:2 23:2 22:2 21:2 20:2 19:2"}, "breaks the block rule"),
        ({"start": "24 23 22 21 20 19", "block_check": "step"}, "breaks the block rule"),
        ({"start": "24 6 5 4 3 2 1", "frozen_home": True, "block_check": "none"}, "frozen homes"),
    ],
)
def test_a_start_that_locks_both_sides_in_is_refused_but_stored_games_still_open(options, cause):
    with pytest.raises(RulesError, match=cause):
        load_rules("long", **options)
    assert Game(Rules.from_dict(options, load_rules("long"))).rules.start
