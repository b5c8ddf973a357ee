import numpy as np
import pytest

import nardi
from nardi.errors import IllegalActionError
from nardi.game.rules.files import variant_ids

pytestmark = pytest.mark.needs("pettingzoo")


# PettingZoo warns of every observation that is a dictionary, though masks need one.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy|space for each agent probably)")
@pytest.mark.parametrize("variant", variant_ids())
def test_pettingzoo_accepts_the_environment(variant):
    from pettingzoo.test import api_test, seed_test

    api_test(nardi.make_env(variant), num_cycles=300)
    seed_test(lambda: nardi.make_env(variant), num_cycles=100)


@pytest.mark.parametrize(("variant", "sign"), [("khachapuri", 1), ("giveaway", -1)])
def test_the_side_that_is_off_gets_its_points(variant, sign):
    env, totals = nardi.make_env(variant), {}
    env.reset(seed=3)
    for agent in env.agent_iter():
        seen, reward, over, _, _ = env.last()
        totals[agent] = (reward, seen["observation"][0], seen["observation"][26])
        env.step(None if over else np.flatnonzero(seen["action_mask"])[0])
    (reward,), (paid,) = (
        [(r, theirs) for r, mine, theirs in totals.values() if mine == 15],
        [r for r, mine, _ in totals.values() if mine < 15],
    )
    points = 15 - reward[1] if variant == "khachapuri" else 1
    assert reward[0] == -paid == sign * points


def test_the_episodes_of_a_mixed_match_take_its_games_in_turn():
    env, games = nardi.make_env("tavli"), []
    for seed in (1, None, None, None, None, 1):
        env.reset(seed)
        games.append(env.last()[4]["game"])
    assert games == ["portes", "plakoto", "fevga", "portes", "plakoto", "portes"]


def test_a_pinned_checker_is_within_the_observation_space():
    env, lowest = nardi.make_env("plakoto"), 0
    env.reset(seed=1)
    for agent in env.agent_iter():
        seen, _, over, _, _ = env.last()
        assert env.observation_space(agent).contains(seen)
        lowest = min(lowest, seen["observation"].min())
        env.step(None if over else np.flatnonzero(seen["action_mask"])[0])
    assert lowest == -1


def test_the_waiting_agent_has_no_actions_and_an_illegal_one_changes_nothing():
    env = nardi.make_env("long", render_mode="ansi")
    env.reset(seed=1)
    before = env.render()
    assert before.startswith("player_0\t24:15 / 24:15\t")
    assert not env.observe("player_1")["action_mask"].any()
    with pytest.raises(IllegalActionError):
        env.step(0)
    assert env.render() == before
