import numpy as np
import pytest

from nardi.errors import IllegalActionError
from nardi.game.batch import ACTIONS, OBSERVATION_SIZE, GameBatch
from nardi.game.dice import FACES
from nardi.game.position import Position
from nardi.game.rules.files import game_ids, load_rules
from nardi.game.state.moment import Moment
from nardi.game.turn.due import Decision

HOUSE_RULES = [
    load_rules("long", higher_die=False),
    load_rules("long", last_roll=True, scoring="amateur"),
    load_rules("backgammon", higher_die=False),
]


def random_actions(batch, rng):
    slots = (rng.random(len(batch)) * batch.legal_counts).astype(int)
    return batch.legal_actions[np.arange(len(batch)), slots]


def action_of(step):
    return 6 * (step.source - 1) + step.die - 1


def moment_in(batch):
    return Moment.from_state(batch.rules, batch._games.states)


@pytest.mark.parametrize("variant", [*game_ids(), *HOUSE_RULES], ids=str)
def test_the_actions_are_the_steps_that_the_game_allows(variant):
    rng = np.random.default_rng(1)
    for seed in range(4):
        batch = GameBatch(variant, 1, seed, restart=False)
        while batch.legal_counts[0]:
            moment, made = moment_in(batch), []
            if moment.due.kind is Decision.NAME_DOUBLE:
                assert set(np.flatnonzero(batch.action_mask())) == {149 + die for die in FACES}
                batch.step(random_actions(batch, rng))
                continue
            assert moment.legal_plays
            while steps := {action_of(step): step for step in moment.next_steps(made)}:
                assert set(np.flatnonzero(batch.action_mask())) == set(steps)
                action = random_actions(batch, rng)
                made.append(steps[action[0]])
                points, over = batch.step(action)
            result = moment.after(moment.play_from(made)).result
            if result:
                assert over[0]
                assert points[0] == {0: result.points, 1: -result.points, None: 0}[result.winner]


def test_the_first_observation_of_long_nardi_shows_the_heads_and_the_dice():
    batch = GameBatch("long", 200, seed=1)
    seen = batch.observe()
    assert seen.shape == (200, OBSERVATION_SIZE)
    assert batch.action_mask().shape == (200, ACTIONS)
    assert (seen[:, [24, 50]] == 15).all()
    assert set(seen[:, 52:58].sum(axis=1)) == {2, 4}
    two_may_leave = (seen[:, [54, 55, 57]] == 4).any(axis=1)  # 3-3, 4-4 and 6-6
    assert (seen[:, 59] == 1 + two_may_leave).all()


def test_backgammon_never_opens_with_a_double():
    assert GameBatch("backgammon", 500, seed=1).observe()[:, 52:58].max() == 1


def test_a_finished_game_is_scored_once_and_replaced():
    batch, rng, results = GameBatch("hypergammon", 50, seed=1), np.random.default_rng(1), []
    for _ in range(400):
        points, over = batch.step(random_actions(batch, rng))
        assert ((points != 0) == over).all()
        results += points[over].tolist()
        assert all(batch.position(i) == Position.start(batch.rules) for i in np.flatnonzero(over))
    assert set(results) == {-3, -2, -1, 1, 2, 3}


def test_a_seed_decides_the_games():
    first, again, other = (GameBatch("gulbar", 99, seed).finish_at_random() for seed in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()


def test_a_game_in_which_nobody_can_move_is_drawn():
    # Each last checker runs up against the other side's home, which is full and frozen.
    stuck = load_rules("crazy").replace(start="24 6 5 4 3 2 1", block_check="none")
    assert GameBatch(stuck, 3, seed=1).finish_at_random().tolist() == [0, 0, 0]


@pytest.mark.parametrize("wrong", [0, -1, ACTIONS, 2**40])
def test_an_illegal_action_changes_no_game(wrong):
    batch = GameBatch("long", 3, seed=1)
    before, actions = batch.observe(), batch.legal_actions[:, 0].astype(np.int64)
    actions[2] = wrong
    with pytest.raises(IllegalActionError, match=f"action {wrong} is not legal in game 2"):
        batch.step(actions)
    assert (batch.observe() == before).all()


@pytest.mark.parametrize("actions", [[1, 2], [1.0, 2.0, 3.0], None, [[1, 2, 3]]])
def test_actions_of_the_wrong_shape_are_refused(actions):
    with pytest.raises(IllegalActionError, match="each of 3 games"):
        GameBatch("long", 3).step(actions)
