import numpy as np
import pytest

from nardi.engine.evaluation import context
from nardi.engine.evaluation.context import inputs_of
from nardi.engine.evaluation.evaluator import Evaluator
from nardi.engine.kernels.choice import settle_each
from nardi.engine.kernels.inputs import BOARD_INPUTS
from nardi.formats.ids.reading import read_moment
from nardi.game.kernels.chance import set_roll_of_each
from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.rolls import ROLL_CHANCES
from nardi.game.kernels.state import OVER, ROLL, STATE, WHITE, start_states
from nardi.game.moves.options import options_of
from nardi.game.rules.files import game_ids, load_rules
from nardi.game.turn.packing import as_states
from nardi.training.fitting import forward

BACKGAMMON = load_rules("backgammon")
SHOTS = BOARD_INPUTS + 8


def played_states(evaluator, games=3):
    random = np.random.default_rng(1)
    states, seen = start_states(evaluator.rules.start, games), []
    while len(states):
        seen.append(states.copy())
        set_roll_of_each(pack(evaluator.rules), states, random.integers(1, 7, (len(states), 2)))
        states = evaluator.settle(states)[0]
        states = states[states["phase"] == ROLL]
    return np.concatenate(seen).view(STATE)


def state(position, dice=None, rules=BACKGAMMON):
    return read_moment(position, rules, dice).state


@pytest.mark.parametrize("variant", game_ids())
def test_every_roll_settles_into_chances_that_sum_to_one(variant):
    evaluator = Evaluator(load_rules(variant))
    after, chances = evaluator.replies(played_states(evaluator, 1))
    assert np.isin(after["phase"], (ROLL, OVER)).all()
    assert chances.min() >= -1e-6
    np.testing.assert_allclose(chances.sum(-1), 1, atol=1e-4)


def test_the_sparse_kernel_agrees_with_plain_matrix_products():
    evaluator = Evaluator(BACKGAMMON)
    states = played_states(evaluator)
    states = states[(states["mover"][:, 0] == 0) & (states["opponent"][:, 0] == 0)]
    states = states[states["mover"][:, 7:].any(1) & (states["colour"] == WHITE)]
    odds = np.exp(forward(evaluator.network.layers, inputs_of(evaluator.network, states))[-1])
    odds[:, BACKGAMMON.max_points] = 0
    assert len(states) > 30
    np.testing.assert_allclose(evaluator.evaluate(states), odds / odds.sum(1)[:, None], atol=1e-4)


@pytest.mark.parametrize("variant", ["backgammon", "long"])
def test_an_evaluation_does_not_depend_on_what_came_before(variant):
    evaluator = Evaluator(load_rules(variant))
    states = played_states(evaluator)
    backwards = Evaluator(evaluator.rules).evaluate(states[::-1])
    np.testing.assert_array_equal(evaluator.evaluate(states), backwards[::-1])


@pytest.mark.parametrize("variant", ["backgammon", "kush"])
def test_the_cache_changes_no_answer(variant, monkeypatch):
    evaluator = Evaluator(load_rules(variant))
    states = played_states(evaluator, 1)
    monkeypatch.setattr(context, "CACHE_SLOTS", 1)
    forgetful = Evaluator(evaluator.rules).replies(states)[1]
    for _ in range(2):
        np.testing.assert_array_equal(evaluator.replies(states)[1], forgetful)


def test_a_state_seen_before_does_not_need_the_network():
    evaluator, start = Evaluator(BACKGAMMON), state("start")
    first = evaluator.evaluate(start)
    evaluator._context.net.sums[:] = 0
    np.testing.assert_array_equal(evaluator.evaluate(start), first)


@pytest.mark.parametrize("variant", ["backgammon", "long"])
def test_pruning_gives_up_almost_nothing(variant):
    evaluator = Evaluator(load_rules(variant))
    states = played_states(evaluator).repeat(5)
    dice = np.random.default_rng(2).integers(1, 7, (len(states), 2))
    set_roll_of_each(pack(evaluator.rules), states, dice)
    lost = (
        evaluator.settle(states, prune=False)[1] - evaluator.settle(states)[1]
    ) @ evaluator.points
    lost *= np.where(states["colour"] == WHITE, 1, -1)
    assert lost.min() >= -1e-6
    assert lost.mean() < 0.003


@pytest.mark.parametrize("variant", ["backgammon", "long", "plakoto"])
def test_pruning_in_integers_keeps_the_plays_that_floats_would(variant):
    evaluator = Evaluator(load_rules(variant))
    network, states = evaluator.network, played_states(evaluator)
    dice = np.random.default_rng(2).integers(1, 7, (len(states), 2))
    set_roll_of_each(pack(evaluator.rules), states, dice)
    states = states.compress(states["mover"][:, 7:].any(1))
    # With no margin, only the pruning network's first choice is evaluated.
    narrow, chosen = context.build_context(evaluator.rules, network, 0.0), states.copy()
    chances = np.zeros((len(states), len(evaluator.points)), np.float32)
    settle_each(narrow, chosen, evaluator.points, True, chances)
    for before, after in zip(states, chosen, strict=True):
        options = options_of(evaluator.rules, as_states(before.tobytes()))
        if len(options.played) > 1:
            scores = forward(network.pruner, inputs_of(network, options.played)[:, :BOARD_INPUTS])
            picked = [each.tobytes() for each in options.following].index(after.tobytes())
            assert scores[-1][picked, 0] > scores[-1].max() - 0.1


def test_pruning_gives_up_as_little_when_gammons_do_not_count():
    evaluator, wins = Evaluator(BACKGAMMON), np.sign(np.arange(-3, 4))
    states = played_states(evaluator, 40).repeat(5)
    set_roll_of_each(
        pack(BACKGAMMON), states, np.random.default_rng(2).integers(1, 7, (len(states), 2))
    )

    def lost(utility):
        whole, pruned = (evaluator.settle(states, utility, prune)[1] for prune in (False, True))
        return abs((whole - pruned) @ utility).mean()

    assert lost(wins) < 2 * lost(evaluator.points)


def test_the_largest_known_choice_of_plays_fits_the_buffers():
    crowded = state("24 22 20 18 16 14 13 12 11 9 8 6 5 4 3 / 24:2", "1-1")
    pips = np.arange(26)
    for prune in (False, True):
        after = Evaluator(BACKGAMMON).settle(crowded, prune=prune)[0]
        assert crowded["mover"] @ pips - after["opponent"] @ pips == 4


def test_a_side_that_has_borne_off_cannot_lose_a_gammon():
    chances = Evaluator(BACKGAMMON).evaluate(state("bar 6:4 5:4 4:5 / 6:3 5:3 4:3 3:2 2:2 1:2"))[0]
    assert chances[:2].tolist() == [0, 0]


def test_the_average_over_rolls_gives_the_chance_of_a_last_double():
    evaluator = Evaluator(BACKGAMMON)
    chances = evaluator.replies(state("1:4 / 1"))[1][0]
    assert ROLL_CHANCES @ chances @ evaluator.points == pytest.approx(1 / 6 - 5 / 6)


@pytest.mark.parametrize(
    ("position", "shots"),
    [
        ("24 / 2", 11),
        ("24 / 7", 17),
        ("24 / 9", 6),
        ("24 / 13", 3),
        ("24 / 9 5:2", 4),  # 4-4 and 2-2 are blocked
        ("bar / 4", 15),
        ("bar:2 / 4", 12),  # any 4, and 2-2 once both are in
    ],
)
def test_the_network_is_told_how_many_rolls_hit(position, shots):
    assert inputs_of(Evaluator(BACKGAMMON).network, state(position))[0, SHOTS] * 16 == shots
