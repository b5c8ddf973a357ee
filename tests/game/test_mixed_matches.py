"""Matches that play several games in turn, and rule files that list their own."""

import json
import pickle

import pytest
from support.moments import at, due

from nardi import (
    Forfeit,
    GameBatch,
    IllegalActionError,
    Match,
    Moment,
    PositionError,
    Roll,
    Rules,
    RulesError,
    SetUp,
    explain,
    load_rules,
)
from nardi.engine.evaluation.registry import own_network_path
from nardi.game.rules.files import nearest_built_in, parse_rules
from nardi.game.rules.options import later_options

TABLA, TAVLI = load_rules("tabla"), load_rules("tavli")


def ids(games):
    return [game.id for game in games]


@pytest.mark.parametrize(
    ("variant", "games"),
    [("tabla", ["portes", "gul-bara", "plakoto"]), ("tavli", ["portes", "plakoto", "fevga"])],
)
def test_the_games_are_played_in_turn_to_a_number_of_points(variant, games):
    match = Match(variant, length=5)
    assert ids(map(match.rules_of_game, range(4))) == [*games, "portes"]
    for loser in (0, 1, 1, 1, 1, 1):
        assert not match.is_over
        match.apply(Forfeit(loser, 1))
    assert ids(game.rules for game in match.games) == games * 2
    assert [game.rules for game in match.games[:3]] == [*map(load_rules, games)]
    assert (match.rules.id, match.score, match.winner) == (variant, (5, 1), 0)


def test_every_game_of_them_has_no_cube_a_mars_of_2_and_a_fresh_first_roll():
    for game in (*TABLA.rotation, *TAVLI.rotation):
        assert (game.cube, game.max_points, game.opening_roll) == ("none", 2, "reroll")


@pytest.mark.parametrize("variant", ["portes", "plakoto", "fevga", "tabla", "tavli"])
def test_the_winner_of_a_game_starts_the_next(variant):
    match = Match(variant, length=7)
    assert due(match.moment) == "0 opening_roll"
    for winner in (1, 1, 0, 1):
        match.apply(Forfeit(1 - winner, 1))
        assert (due(match.moment), match.moment.white) == (f"{winner} roll", winner)
    match.apply(Roll((2, 2)))
    assert due(match.moment) == "1 play 2222"


def test_gul_bara_on_its_own_still_has_an_opening_throw_in_every_game():
    for rules in "gul-bara", TABLA.replace(winner_starts=False):
        match = Match(rules, length=7)
        match.apply(Forfeit(0, 1))
        assert match.moment.opening


def test_after_a_draw_the_score_stands_and_the_next_game_has_an_opening_throw():
    match = Match("tavli", length=5)
    match.apply(Forfeit(1, 1))
    match.apply(SetUp(at("plakoto", "24p 7 6:13 / 24 23:13 1", "61", match_length=5, score=(1, 0))))
    match.apply("7/1* 6/5")
    assert (match.score, match.moment.rules.id, match.moment.opening) == ((1, 0), "fevga", True)


def test_taking_back_crosses_into_the_game_before():
    match = Match("tavli", length=5, seed=1)
    match.apply(Forfeit(1, 1))
    match.apply(Roll())
    match.pop()
    match.pop()
    assert match.moment == Moment.start("tavli", 5)


def test_a_match_can_begin_at_any_of_its_games():
    match = Match("tavli", length=5)
    match.apply(SetUp(Moment.from_position("tavli", "1 / 6", "21", match_length=5, place=2)))
    match.apply("1/off")
    assert ids(map(match.rules_of_game, range(3))) == ["fevga", "portes", "plakoto"]
    assert match.moment.rules.id == "portes"
    with pytest.raises(IllegalActionError, match="other rules"):
        match.apply(SetUp(at("fevga", "1 / 6")))


def test_a_moment_knows_its_place_and_keeps_it():
    moment = Moment.start("tabla", 5, (2, 1), place=1, starter=1)
    assert ids([moment.rules, moment.next_rules, moment.match_rules]) == [
        "gul-bara",
        "plakoto",
        "tabla",
    ]
    assert Moment.from_dict(json.loads(json.dumps(moment.to_dict()))) == moment
    assert (
        pickle.loads(pickle.dumps(moment))
        == moment
        != Moment.start("gul-bara", 5, (2, 1), starter=1)
    )
    with pytest.raises(IllegalActionError, match="not possible now"):
        moment.next_game()
    for wrong in {"place": 0}, {"place": 3}, {"place": "1"}, {"mixed": TAVLI}, {"mixed": None}:
        with pytest.raises(PositionError, match="has no game at that place"):
            moment.replace(**wrong)


def test_what_takes_one_game_names_those_of_a_mixed_match():
    with pytest.raises(RulesError, match="choose one of portes, plakoto, fevga"):
        GameBatch("tavli", 1)


def test_a_rule_file_lists_its_own_rotation(tmp_path):
    (tmp_path / "short.toml").write_text('extends = "long"\nstart = "24:5"')
    (tmp_path / "club.toml").write_text(
        'rotation = ["backgammon", "short.toml", { extends = "fevga", unblock = false }]\n'
        "higher_die = false"
    )
    rules = load_rules(tmp_path / "club.toml")
    assert (rules.id, ids(rules.rotation)) == ("club", ["backgammon", "short", "fevga"])
    assert rules.winner_starts
    assert {(game.cube, game.higher_die) for game in rules.rotation} == {("none", False)}
    assert (rules.rotation[1].checkers, rules.rotation[2].unblock) == (5, False)
    assert parse_rules(rules.to_toml()) == Rules.from_dict(rules.to_dict()) == rules
    assert ids(parse_rules(rules.to_toml()).rotation) == ids(rules.rotation)


def test_a_rotation_is_an_option_like_the_others():
    assert load_rules(rotation=["portes", "plakoto", "fevga"]) == TAVLI
    assert load_rules("tavli", rotation="portes, gul-bara, plakoto") == TABLA


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("rotation = []", "rotation is empty"),
        ('rotation = ["portes", "mine.toml"]', "rotation contains itself"),
        ('rotation = ["mine"]', "rotation contains itself"),
        ('rotation = ["other.toml"]', "rotation contains itself"),
        ('rotation = ["tavli"]', "rotation contains tavli, which is itself a rotation"),
        ('rotation = [{ extends = "tabla" }]', "which is itself a rotation"),
        ('rotation = [{ rotation = ["long"] }]', "'rotation' is a table or a list"),
        ('rotation = [["long"]]', "is a table or a list"),
        ('rotation = "portes"', "rotation must be a list of games"),
        ("rotation = [3]", "rotation holds '3'"),
        ('rotation = ["plakato"]', "did you mean plakoto"),
        (f"rotation = {['long'] * 13}", "13 games, and the limit is 12"),
        ('rotation = ["long"]\nextends = "portes"', "list portes in the rotation"),
        ('extends = "tavli"\ncube = "geometric"', "a mixed match is played without a cube"),
        ('extends = "tavli"\nhitting = true', "in plakoto, pinning=true contradicts hitting=true"),
    ],
)
def test_a_bad_rotation_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "mine.toml").write_text(text)
    (tmp_path / "other.toml").write_text('extends = "mine.toml"')
    with pytest.raises(RulesError, match=cause) as raised:
        load_rules(tmp_path / "mine.toml")
    assert "\n" not in str(raised.value)


def test_uploaded_rules_open_no_file_through_their_rotation(tmp_path):
    (tmp_path / "game.toml").write_text('extends = "long"')
    for entry in json.dumps(str(tmp_path / "game.toml")), '{ extends = "game.toml" }':
        with pytest.raises(RulesError, match="unknown game"):
            parse_rules(f"rotation = [{entry}]")
    with pytest.raises(RulesError, match="not a game's rules"):
        TAVLI.replace(rotation=[str(tmp_path / "game.toml")])


def test_the_differences_of_any_two_rules_turn_one_into_the_other():
    some = [TABLA, TAVLI, TAVLI.replace(higher_die=False, winner_starts=False)]
    some += [TAVLI.replace(draw_score="half"), load_rules(rotation=["long"]), load_rules("portes")]
    for one in some:
        for other in some:
            assert other.replace(**json.loads(json.dumps(one.differences(other)))) == one
    assert some[2].differences(TAVLI) == {"higher_die": False, "winner_starts": False}


def test_house_rules_of_the_first_release_keep_their_hashes_whatever_they_are_called():
    plain = load_rules("portes", winner_starts=False, id="tavli")
    assert later_options(plain) == []
    assert nearest_built_in(plain).id == "backgammon"
    assert later_options(load_rules("portes")) == [("winner_starts", True)]
    assert later_options(TAVLI) != later_options(TAVLI.replace(higher_die=False))
    plakoto = load_rules("plakoto")
    assert own_network_path(plakoto) != own_network_path(plakoto.replace(mother=False))


def test_a_mixed_match_is_explained_with_each_of_its_games():
    sections = list(map(str, explain("tabla")))
    assert "Game 2: Gul bara. Game 3: Plakoto. In a match, the winner" in sections[0]
    assert any(text.startswith("Plakoto: The mother: ") for text in sections)
