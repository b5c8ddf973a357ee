"""Pins and mixed matches in IDs and records, and the formats that cannot hold them."""

import zlib

import pytest
from support.matches import random_match
from support.moments import at

from nardi import (
    FileError,
    Forfeit,
    IllegalPlay,
    Match,
    Moment,
    NardiError,
    PositionError,
    RulesError,
    SetUp,
    gnubg_id,
    load_rules,
    nardi_id,
    ogid,
    read_match,
    read_moment,
    write_match,
    xgid,
)

OWN = load_rules(rotation=[load_rules("long", start="24:3", id="Our # 3"), "backgammon", "plakoto"])


def signed(body):
    return f"{body}_{zlib.crc32(body.encode()) & 0xFFFF:04x}"


def through(match):
    return read_match(write_match(match, ".nardi").encode())


def test_an_id_marks_a_pinned_checker_after_those_on_top_of_it():
    moment = at("plakoto", "24:12 18p 16:2 / 24:13 9p 7")
    assert nardi_id(moment) == signed("N1_plakoto_1L5aP1Bp14m1_w0_roll_1_0-0-0")
    assert read_moment(nardi_id(moment)) == moment


@pytest.mark.parametrize(
    ("rules", "tail"),
    [
        (load_rules("tavli"), "tavli"),
        (load_rules("tavli", higher_die=False), "tavli_higher-die-false"),
        (OWN, "mixed_and_long_start-1C24_and_backgammon_cube-none_and_plakoto"),
        (
            load_rules(rotation="long,long,fevga", winner_starts=False),
            "mixed_winner-starts-false_and_long_and_long_and_fevga",
        ),
    ],
)
def test_an_id_holds_the_mixed_match_and_the_place_in_it(rules, tail):
    moment = Moment.start(rules, 5, (2, 1), place=2, starter=1)
    assert nardi_id(moment)[:-5].endswith(f"_w1_roll_1_5-1-2_g3_{tail}")
    assert read_moment(f"Look at {nardi_id(moment)}.") == moment


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("plakoto_1N6P16o1_w0_roll_1_0-0-0", "no checker pins it"),
        ("plakoto_1M5aPP16n1_w0_roll_1_0-0-0", "two checkers are pinned on a point"),
        ("plakoto_1M5AP16o1_w0_roll_1_0-0-0", "only one checker can be pinned"),
        ("plakoto_P1O22o1_w0_roll_1_0-0-0", "cannot be read"),
        ("portes_1N5aP16n1_w0_roll_1_0-0-0", "portes has no pins"),
        ("tavli_1O22o1_w0_roll_1_0-0-0", "a match of several games"),
        ("plakoto_1O22o1_w0_roll_1_0-0-0_g1_tavli", "no game at that place"),
        ("plakoto_1O22o1_w0_roll_1_0-0-0_g0_tabla", "no game at that place"),
        ("plakoto_1O22o1_w0_roll_1_0-0-0_g1_plakoto", "no game at that place"),
        ("plakoto_1O22o1_w0_roll_1_0-0-0_g1_mixed", "rotation is empty"),
        ("plakoto_1O22o1_w0_roll_1_0-0-0_g1_mixed_and_tavli", "itself a rotation"),
        ("plakoto_1O22o1_w0_roll_1_0-0-0_g1_long_and_plakoto", "cannot be read"),
    ],
)
def test_an_impossible_id_is_refused_with_its_cause(body, cause):
    with pytest.raises(NardiError, match=cause):
        read_moment(signed(f"N1_{body}"))


def test_position_text_does_not_say_which_game_of_a_mixed_match_it_is():
    assert read_moment("start", "tavli") == Moment.start("tavli", starter=0)
    with pytest.raises(RulesError, match="choose one of portes, plakoto, fevga"):
        read_moment("24:14 13 / 24:15", "tavli")


@pytest.mark.parametrize("game", ["plakoto", "fevga"])
@pytest.mark.parametrize("write", [xgid, gnubg_id, ogid])
def test_other_programs_ids_say_that_they_cannot_hold_the_game(write, game):
    with pytest.raises(PositionError, match=f"only a Nardi ID can describe {game}"):
        write(Moment.start(game))


@pytest.mark.parametrize("variant", ["portes", "plakoto", "fevga", "tabla", "tavli"])
@pytest.mark.parametrize("suffix", [".mat", ".sgf"])
def test_other_programs_match_files_say_so_too(suffix, variant):
    with pytest.raises(FileError, match=f"cannot hold the rules of {variant}: save .* .nardi"):
        write_match(Match(variant, 5), suffix)


def test_a_record_holds_a_rotation_of_ones_own():
    match = random_match(OWN, length=0, seed=1, actions=300, odd=0.05)
    again = through(match)
    assert len(match.games) > 3
    assert again.rules.to_dict() == OWN.to_dict()
    assert list(again.history()) == list(match.history())


def test_a_record_holds_a_match_that_begins_at_its_third_game():
    match = Match("tavli", 5)
    match.apply(SetUp(Moment.from_position("tavli", "1 / 6", "21", match_length=5, place=2)))
    match.apply("1/off")
    match.apply(Forfeit(1, 1))
    assert [game.rules.id for game in through(match).games] == ["fevga", "portes"]


TYPED = """Variant: tavli
Length: 5
Game 1
B 3-1: 8/5 6/5
A resigns 1
Game 2
6-5: 24/13
6-6: 24/18(2) 24/12*
"""


def test_in_a_typed_record_the_rules_say_which_game_it_is_and_who_starts():
    match = read_match(TYPED.encode())
    assert (match.game.rules.id, match.game.start.player) == ("plakoto", 1)
    assert str(match.moment.position) == "24:14 13p / 24:12 18:2 12"
    with pytest.raises(FileError, match="line 7: it is the turn of 'Player 2'"):
        read_match(TYPED.replace("6-5:", "A 6-5:").encode())
    assert read_match(TYPED.replace("6-5:", "A starts\n6-5:").encode()).moment.white == 0


def test_a_typed_record_may_name_its_games():
    match = read_match(b"Variant: tavli\nLength: 5\nGame 3 (2-1) Fevga\nA 6-5: 24/13")
    assert (match.game.rules.id, match.moment.next_rules.id) == ("fevga", "portes")
    with pytest.raises(FileError, match="line 2: 'long' is not a game of this match"):
        read_match(b"Variant: tavli\nGame 1 long\nA 6-5: 24/13")
    own = read_match(b"Variant: club\nRotation: long\nRules: head_limit=2\nRotation: fevga")
    assert own.rules.rotation == (load_rules("long", head_limit=2), load_rules("fevga"))


def test_an_illegal_play_that_stood_pins_and_frees_as_a_legal_one_does():
    text = "Variant: plakoto\nA position 24:14 18 / 24:13 9 7p\nA 6-5: 18/16"
    match = read_match(text.encode())
    assert match.actions[-1] == IllegalPlay(at("plakoto", "24:14 16 / 24:13 9p 7").position)
    assert through(match).actions == match.actions


@pytest.mark.parametrize("name", ["portes", "plakoto", "tavli"])
def test_house_rules_that_were_saved_under_a_new_games_id_keep_their_meaning(name):
    rules = load_rules("backgammon", cube="none", scoring="classic", id=name)
    match = Match(rules, 5)
    match.apply(Forfeit(1, 1))
    text = write_match(match, ".nardi")
    assert "winner_starts" not in text  # so the first release wrote just this
    assert (through(match).rules, through(match).moment.opening) == (rules, True)
    assert read_moment(nardi_id(match.moment)) == match.moment
