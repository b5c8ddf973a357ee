"""Puzzles are drawn from self-play, and have one right answer."""

import pytest

from nardi import Engine, load_rules
from nardi.analysis.puzzles import draw_puzzle
from nardi.analysis.review.decisions import judge
from nardi.game.rules.files import game_ids


@pytest.mark.parametrize("variant", game_ids())
def test_every_game_has_a_puzzle_whose_other_answers_are_mistakes(variant):
    moment = draw_puzzle(load_rules(variant), seed=1)
    engine = Engine(variant, "master")
    review = judge(engine, moment, engine.choose(moment))
    assert review.loss == 0 and moment.rules.id == variant
    assert min(review.best.equity - other.equity for other in review.choices[1:]) >= 0.04


def test_a_seed_gives_the_same_puzzle_and_another_seed_another():
    drawn = [draw_puzzle(load_rules("backgammon"), seed) for seed in (1, 2, 3, 1)]
    assert drawn[0] == drawn[3] and len(set(drawn)) == 3
