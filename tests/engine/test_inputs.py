"""Weights are trained for one version of the inputs, so a version's numbers never change."""

import hashlib
import random

import numpy as np
import pytest

from nardi import Game, Moment, load_rules
from nardi.engine.kernels.inputs import INPUT_COUNTS, encode_each, v2
from nardi.game.kernels.packed_rules import pack

# From the first release's encoder.
VERSION_1 = {
    "backgammon": "8aa4c1eb880db041",
    "long": "5bedc01b77070fe7",
    "matador": "4c6594cc007f63a6",
    "gul-bara": "d286d10e75109953",
}


def random_game(variant):
    game, chooser = Game(variant, seed=1), random.Random(1)
    while not game.is_over:
        game.apply(chooser.choice(game.legal_plays or game.legal_actions[:1]))
    return game


def encoded(game, version):
    states = np.concatenate([moment.state for moment, _ in game.history()])
    inputs = np.zeros((len(states), INPUT_COUNTS[version]), np.float32)
    encode_each(pack(game.rules), version, states, inputs)
    return inputs


@pytest.mark.parametrize("variant", VERSION_1)
def test_version_1_gives_the_released_numbers(variant):
    inputs = encoded(random_game(variant), 1)
    assert hashlib.sha256(inputs.tobytes()).hexdigest()[:16] == VERSION_1[variant]


@pytest.mark.parametrize("variant", ["long", "crazy", "gul-bara"])
def test_version_2_adds_to_version_1_in_multiples_of_a_thirty_second(variant):
    game = random_game(variant)
    first, second = encoded(game, 1), encoded(game, 2)
    assert (second[:, : first.shape[1]] == first).all()
    assert not (second * 32 % 1).any()


def test_version_2_sees_which_numbers_play_and_which_leave_the_head():
    # The opponent holds my 18 and 12. My checker on 16 blocks, and one of the two on 10 is spare.
    state = Moment.from_position("long", "24:12 16 10:2 / 24:14 6").state
    inputs = np.zeros((1, INPUT_COUNTS[2]), np.float32)
    encode_each(pack(load_rules("long")), 2, state, inputs)
    mine = inputs[0, INPUT_COUNTS[1] :]
    assert (mine[v2.HEAD : v2.HEAD + 6] > 0).tolist() == [False] * 5 + [True]
    assert (mine[v2.SPARE_STEPS : v2.SPARE_STEPS + 6] * 8).tolist() == [4, 4, 3, 2, 1, 1]
    assert mine[v2.TIMING + 1] * 32 == 4
