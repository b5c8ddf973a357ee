"""A game as a record of actions."""

import json
import pickle

import pytest
from support.moments import at, due, random_game

from nardi import (
    Double,
    Forfeit,
    Game,
    IllegalActionError,
    IllegalPlay,
    Match,
    Moment,
    NardiError,
    Play,
    Position,
    Resign,
    Roll,
    ScriptedDice,
    SetUp,
    Take,
    load_rules,
    variant_ids,
)
from nardi.game.state.moment import action_from_dict


def through_json(value):
    return json.loads(json.dumps(value.to_dict()))


def test_the_same_seed_gives_the_same_game():
    assert random_game("long", 5).actions == random_game("long", 5).actions
    assert random_game("long", 5).actions != random_game("long", 6).actions


def test_a_refused_action_leaves_the_game_and_its_dice_as_they_were():
    game = Game(dice=ScriptedDice("31", "65"))
    game.apply(Roll())
    before = game.moment
    elsewhere = at("backgammon", "6 / 6", "21").legal_plays[0]
    for action in (Roll(), Double(), Take(), "8/4 6/5", "nonsense", elsewhere, Resign(0, 9), 42):
        with pytest.raises(NardiError):
            game.apply(action)
    assert (game.moment, len(game.actions)) == (before, 1)
    game.apply("8/5 6/5")
    assert game.apply(Roll()) == Roll((6, 5))


def test_a_play_whose_steps_are_wrong_is_recorded_with_right_ones():
    game = Game(at("backgammon", "13 6:14 / 6:15", "21"))
    assert str(game.apply(Play((), game.moment.parse_play("13/10").after))) == "13/10"


def test_pop_takes_back_one_action_even_across_games():
    match = Match("long", 3, seed=1)
    match.apply(Forfeit(0, 1))
    roll = match.apply(Roll())
    assert (match.pop(), len(match.games), match.score) == (roll, 1, (0, 1))
    assert (match.pop(), match.score) == (Forfeit(0, 1), (0, 0))
    with pytest.raises(IllegalActionError, match="no action"):
        match.pop()


def test_a_refused_action_does_not_open_the_next_game():
    match = Match("long", 3)
    match.apply(Forfeit(0, 1))
    with pytest.raises(IllegalActionError):
        match.apply(Take())
    assert len(match.games) == 1


def test_an_illegal_play_that_stood_passes_the_turn():
    moment = at("backgammon", "13 6:14 / 6:15", "21")
    stood = moment.after(IllegalPlay(Position.parse("4 6:14 / 6:15", moment.rules)))
    assert (str(stood.position), due(stood)) == ("6:15 / 6:14 4", "1 roll")


def test_a_set_up_position_must_be_of_the_same_game():
    with pytest.raises(IllegalActionError, match="other rules"):
        Game("long").apply(SetUp(Moment.start("kush")))


@pytest.mark.parametrize("variant", variant_ids())
def test_a_game_is_replayed_from_its_actions_as_json(variant):
    game, copy = random_game(variant, seed=2), Game(variant)
    for moment, action in game.history():
        assert copy.moment == moment == Moment.from_dict(through_json(moment))
        if not moment.opening:
            assert Moment.from_state(moment.rules, moment.state).state == moment.state
        copy.apply(action_from_dict(through_json(action), game.rules))
    assert copy.result == game.result
    assert pickle.loads(pickle.dumps(game)).moment == game.moment


def test_the_actions_of_real_records_survive_json():
    moment = at("long", "6 / 6", "21")
    for action in (
        SetUp(moment),
        IllegalPlay(moment.position),
        Forfeit(1, 9, "time"),
        Resign(1, 2),
    ):
        assert action_from_dict(through_json(action), moment.rules) == action


@pytest.mark.parametrize(
    "data",
    [
        {},
        [],
        {"type": "dance"},
        {"type": "roll", "dice": [7, 1]},
        {"type": "roll", "dice": 5},
        {"type": "play", "steps": [[99, 1, 1]], "after": "6 / 6"},
        {"type": "play", "steps": [], "after": 3},
        {"type": "set_up", "moment": {"rules": {}}},
        {"type": "take", "extra": 1},
    ],
)
def test_a_damaged_action_is_refused(data):
    with pytest.raises(NardiError):
        action_from_dict(data, load_rules("long"))


def test_swapping_the_players_changes_only_their_numbers():
    moment = at("backgammon", "6 / 6", match_length=5, score=(1, 3)).after(Double()).after(Take())
    swapped = moment.with_players_swapped()
    assert (swapped.player, swapped.score, swapped.cube.owner) == (1, (3, 1), 0)
    assert (swapped.position, swapped.colour) == (moment.position, moment.colour)
