"""Weights are trained for one version of the inputs, so a version's numbers never change."""

import hashlib
import random

import numpy as np
import pytest

from nardi import Game
from nardi.engine.kernels.inputs import INPUT_COUNTS, encode_each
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
