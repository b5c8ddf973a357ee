import numpy as np
import pytest

from nardi import Moment, Position, load_rules
from nardi.engine.evaluation.evaluator import Evaluator
from nardi.game.kernels.state import start_states
from nardi.training import starts
from nardi.training.trainer import adapted


@pytest.mark.parametrize("family", [starts.prime, starts.containment, starts.back_game])
def test_every_hard_start_is_a_game_in_progress_with_contact(family):
    random = np.random.default_rng(1)
    for _ in range(300):
        holder, runner = (tuple(side.tolist()) for side in family(random))
        moment = Moment.from_position("backgammon", Position(holder, runner))
        assert not moment.is_over
        assert moment.position.has_contact(moment.rules)


@pytest.mark.parametrize(
    ("variant", "share"), [("backgammon", 0.25), ("long", 0), ("hypergammon", 0)]
)
def test_only_full_games_with_hitting_get_hard_starts(variant, share):
    rules = load_rules(variant)
    states = starts.self_play_starts(rules, np.random.default_rng(1))
    assert (states["mover"] != start_states(rules.start)["mover"]).any(axis=1).mean() == share


def test_a_network_that_gains_inputs_plays_as_before(request):
    rules = load_rules("long")
    first = Evaluator(rules, request.config.rootpath / "benchmarks/baselines/long-first.npz")
    second = Evaluator(rules, adapted(first.network, rules))
    assert (first.network.inputs_version, second.network.inputs_version) == (1, 5)
    start = start_states(rules.start)
    assert (first.replies(start)[1] == second.replies(start)[1]).all()
