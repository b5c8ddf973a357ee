import copy
import pickle

import pytest

from nardi import Game, Match

WAYS = [lambda it: it.copy(), copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))]


def play_on(played, actions):
    for _ in range(actions):
        played.apply(played.legal_actions[0])
    return played.actions


@pytest.mark.parametrize("duplicate", WAYS)
@pytest.mark.parametrize("make", [lambda: Game("long", seed=1), lambda: Match("long", 5, seed=1)])
def test_a_copy_goes_on_by_itself_with_the_same_dice(make, duplicate):
    original = make()
    past = play_on(original, 7)
    twin = duplicate(original)
    future = play_on(twin, 20)
    assert original.actions == past
    assert play_on(original, 20) == future


def test_a_copied_match_has_its_own_details():
    match = Match(metadata={"site": "home"})
    match.copy().metadata["site"] = "club"
    assert match.metadata == {"site": "home"}
