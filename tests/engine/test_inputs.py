"""Weights are trained for one version of the inputs, so a version's numbers never change."""

import hashlib
import random

import numpy as np
import pytest

from nardi import Game, Moment, load_rules
from nardi.engine.kernels.inputs import INPUT_COUNTS, encode_each, v2, v5
from nardi.game.kernels.packed_rules import pack

# What the encoders gave when weights were first shipped for them.
DIGESTS = {
    (1, "backgammon"): "8aa4c1eb880db041",
    (1, "long"): "5bedc01b77070fe7",
    (1, "matador"): "4c6594cc007f63a6",
    (1, "gul-bara"): "d286d10e75109953",
    (2, "long"): "095fb39f0a82963e",
    (2, "crazy"): "7b17a968f20ad71a",
    (3, "fevga"): "e36efb441b2a7d8b",
    (4, "plakoto"): "e47e5c989db7af8c",
    (5, "long"): "973d0ecdd2da84c6",
    (5, "crazy"): "b8d5f9ae6528713e",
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


def movers_inputs(position, version, first):
    state = Moment.from_position("long", position).state
    inputs = np.zeros((1, INPUT_COUNTS[version]), np.float32)
    encode_each(pack(load_rules("long")), version, state, inputs)
    return inputs[0, first:]


def by_point(inputs, group):
    return {point: value for point, value in enumerate(inputs[group : group + 24], 1) if value}


@pytest.mark.parametrize(("version", "variant"), DIGESTS)
def test_a_version_keeps_its_numbers(version, variant):
    inputs = encoded(random_game(variant), version)
    inputs[:, INPUT_COUNTS[1] :] += 0  # the sign of a zero may depend on the processor
    assert hashlib.sha256(inputs.tobytes()).hexdigest()[:16] == DIGESTS[version, variant]


@pytest.mark.parametrize("variant", ["long", "crazy", "gul-bara", "fevga", "backgammon"])
@pytest.mark.parametrize(("earlier", "later"), [(1, 2), (2, 3), (3, 5)])
def test_a_version_adds_to_the_last_in_multiples_of_a_thirty_second(variant, earlier, later):
    game = random_game(variant)
    first, second = encoded(game, earlier), encoded(game, later)
    assert (second[:, : first.shape[1]] == first).all()
    assert not (second * 32 % 1).any()


def test_version_2_sees_which_numbers_play_and_which_leave_the_head():
    # The opponent holds my 18 and 12. My checker on 16 blocks, and one of the two on 10 is spare.
    mine = movers_inputs("24:12 16 10:2 / 24:14 6", 2, INPUT_COUNTS[1])
    assert (mine[v2.HEAD : v2.HEAD + 6] > 0).tolist() == [False] * 5 + [True]
    assert (mine[v2.SPARE_STEPS : v2.SPARE_STEPS + 6] * 8).tolist() == [4, 4, 3, 2, 1, 1]
    assert mine[v2.TIMING + 1] * 32 == 4


def test_version_5_counts_the_rolls_that_take_a_point():
    # The opponent's head, my 12, stops 6-6 and any double that passes through it.
    reach = by_point(movers_inputs("24:15 / 24:15", 5, INPUT_COUNTS[3]), v5.REACH)
    rolls = [11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2]
    assert {24 - point: 32 * share for point, share in reach.items()} == {
        **dict(enumerate(rolls, 1)),
        15: 1,
        20: 1,
    }


def test_version_5_values_the_gap_in_a_block_and_the_number_that_fills_it():
    # I hold five of the six points ahead of the opponent's head. Only a 5 fills my 9, from 14.
    mine = movers_inputs("24:8 14:2 11 10 8 7 6 / 24:14 3", 5, INPUT_COUNTS[3])
    worth = by_point(mine, v5.WORTH)
    assert max(worth, key=worth.get) == 9
    assert mine[v5.GAIN : v5.GAIN + 6].argmax() + 1 == 5
    assert mine[v5.GAIN + 4] == worth[9]


def test_version_5_sees_the_last_way_out_and_the_numbers_that_cost_a_point():
    # The opponent holds my 23 to 19, so only a 6 leaves the head. My 10 stands in its way.
    mine = movers_inputs("24:14 10 / 24:10 11 10 9 8 7", 5, INPUT_COUNTS[3])
    assert (mine[v5.STUCK : v5.STUCK + 6] * 8).tolist() == [14] * 5 + [0]
    assert (mine[v5.LAST_EXITS : v5.LAST_EXITS + 6] > 0).tolist() == [False] * 5 + [True]
    assert set(by_point(mine, v5.RELIEF)) == {19, 20, 21, 22, 23}
    threats = by_point(mine, v5.THREAT)
    assert max(threats, key=threats.get) == 18
