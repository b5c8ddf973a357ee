import contextlib
import json
import random
import re
import zlib
from pathlib import Path

import pytest
from hypothesis import given, strategies as st
from support.moments import at, due, random_game

from benchmarks._gnubg import Gnubg, board
from nardi import (
    Cube,
    Double,
    Forfeit,
    Moment,
    NardiError,
    PositionError,
    Resign,
    gnubg_id,
    load_rules,
    nardi_id,
    read_moment,
    variant_ids,
    xgid,
)

OPENING = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


def signed(body):
    return f"{body}_{zlib.crc32(body.encode()) & 0xFFFF:04x}"


def assert_round_trip(moment):
    word = nardi_id(moment)
    assert re.fullmatch(r"[A-Za-z0-9_-]+", word)
    assert read_moment(word) == moment


@pytest.mark.parametrize("variant", variant_ids())
def test_a_nardi_id_holds_every_moment_of_a_game(variant):
    game = random_game(variant, seed=3)
    for moment, _ in game.history():
        assert_round_trip(moment)
    assert_round_trip(game.moment)


def test_a_nardi_id_holds_house_rules_halves_offers_and_endings():
    rules = load_rules("long-doubling", last_roll=True, start="24:3 20", cube="arithmetic")
    moment = at(rules, "2 / 1", player=1, match_length=7, score=(2.5, 0.5), cube=Cube(3, 1))
    last_roll = at(rules, "1 / -", "2-1")
    for each in (
        moment.after(Double()).after(Resign(0, 1)),
        moment.after(Forfeit(0, 4016, "time")),
        last_roll,
        last_roll.after(last_roll.legal_plays[0]),
        Moment.start(rules, 7, (6, 2), crawford=True),
    ):
        assert_round_trip(each)


def test_nardi_ids_of_the_first_release_keep_their_meaning():
    stored = Path(__file__).parents[1] / "fixtures" / "v1" / "nardi-ids.jsonl"
    cases = [json.loads(line) for line in stored.read_text().splitlines()]
    assert {case["moment"]["rules"]["id"] for case in cases} >= {"long", "crazy", "backgammon"}
    for case in cases:
        assert read_moment(case["id"]) == Moment.from_dict(case["moment"])


def test_any_one_wrong_character_in_a_nardi_id_is_noticed():
    word = nardi_id(at("long", "24:14 13 / 24:15", "6-5"))
    for index in range(len(word)):
        with pytest.raises(PositionError):
            read_moment(word[:index] + ("2" if word[index] != "2" else "3") + word[index + 1 :])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("N2_long_1O11o12_w0_roll_1_0-0-0", "newer release"),
        ("N1_long_1O11o11_w0_roll_1_0-0-0", "25 cells"),
        ("N1_long_1OA10o12_w0_roll_1_0-0-0", "16 checkers"),
        ("N1_long_1O11o12_w0_name_1_0-0-0", "cannot arise"),
        ("N1_long_1O11o12_w0_play654_1_0-0-0", "cannot arise"),
        ("N1_long_1O11o12_w0_play66-handed_1_0-0-0", "cannot arise"),
        ("N1_long_1O11o12_w0_play6666-ladder_1_0-0-0", "cannot arise"),
        ("N1_long_1O11o12_w0_take_1_0-0-0", "without a cube"),
        ("N1_long_1O11o12_w0_over_1_0-0-0", "no result"),
    ],
)
def test_a_well_signed_but_impossible_nardi_id_is_refused(body, cause):
    with pytest.raises(PositionError, match=cause):
        read_moment(signed(body))


@pytest.mark.parametrize(
    "text",
    [
        OPENING,
        OPENING.removeprefix("XGID="),
        f' "{OPENING.lower()[:5]}{OPENING[5:]}"\u00a0\n',
        OPENING.removesuffix(":10"),
        "4HPwATDgc/ABMA:cIkFAAAAAAAE",
        "GNUBgID 4HPwATDgc/ABMA:cIkFAAAAAAAE",
        "Position ID: 4HPwATDgc/ABMA\nMatch ID: cIkFAAAAAAAE",
    ],
)
def test_ids_are_read_as_people_paste_them(text):
    assert read_moment(text) == read_moment("start", dice="3-1")


def test_an_xgid_brings_its_dice_cube_and_score():
    moment = read_moment("XGID=aa----E-C---eE---c-e----B-:2:-1:-1:52:3:1:0:7:10")
    assert str(moment.position) == "bar 24 13:5 8:3 6:5 / 24:2 13:5 8:3 6:5"
    assert (due(moment), moment.cube, moment.score) == ("1 play 52", Cube(4, 1), (3, 1))


def test_an_xgid_for_money_brings_jacoby_and_beavers():
    rules = read_moment(OPENING.replace(":0:0:10", ":3:0:10")).rules
    assert (rules.jacoby, rules.beavers) == (True, True)


def test_given_dice_take_the_place_of_those_in_an_id():
    assert read_moment(OPENING, dice="6-6").dice == (6, 6, 6, 6)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (OPENING.replace("-b--", "-b-"), "its board cannot be"),
        (OPENING.replace(":31:", ":71:"), "its dice cannot be '71'"),
        (OPENING[:40], "fields"),
        (OPENING.replace("eE", "eF"), "16 checkers"),
        ("4HPwATDgc/ABM", "GNU Backgammon ID"),
        ("//////////////", "does not hold two sides"),
        ("4HPwATDgc/ABMA:////////////", "match part"),
    ],
)
def test_a_damaged_id_is_refused_with_its_cause(text, cause):
    with pytest.raises(PositionError, match=cause):
        read_moment(text)


@given(
    st.sampled_from([OPENING, "4HPwATDgc/ABMA:cIkFAAAAAAAE", "24:2 bar / 6:5"]),
    st.integers(0, 50),
    st.text("AaPp019-:/+D _", max_size=3),
)
def test_a_mangled_id_is_read_or_refused_but_never_crashes(text, index, insert):
    with contextlib.suppress(NardiError):
        assert_round_trip(read_moment(text[:index] + insert + text[index + 1 :]))


def test_long_nardi_has_no_xgid():
    with pytest.raises(PositionError, match="only a Nardi ID"):
        xgid(Moment.start("long"))


def backgammon_moments():
    chooser = random.Random(4)
    for seed in range(2):
        for moment, _ in list(random_game("backgammon", seed).history())[2:]:
            length = chooser.choice([0, 11, 25])
            score = (chooser.randrange(length), chooser.randrange(length)) if length else (0, 0)
            crawford = max(score) == length - 1 and moment.cube.value == 1 and not moment.doubled
            rules = moment.rules.replace(jacoby=not length and chooser.random() < 0.5)
            yield moment.replace(rules=rules, match_length=length, score=score, crawford=crawford)


def test_xgids_and_gnu_ids_hold_everything_but_who_started():
    for moment in backgammon_moments():
        for text in (xgid(moment), gnubg_id(moment)):
            assert read_moment(text).replace(colour=moment.colour) == moment


@pytest.mark.needs("gnubg")
def test_gnu_backgammon_reads_our_ids_as_we_mean_them():
    moments = list(backgammon_moments())[::3]
    with Gnubg() as gnubg:
        gnubg.command("set confirm default no")  # do not swap the players
        for moment in moments:
            gnubg.command(f"set gnubgid {gnubg_id(moment)}")
            position, cube = moment.position, gnubg.call("cubeinfo")
            assert list(map(list, gnubg.call("board"))) == board(position.mover, position.opponent)
            assert (cube["cube"], cube["matchto"]) == (moment.cube.value, moment.match_length)
            assert cube["score"][cube["move"]] == moment.score[moment.player]
            assert (cube["cubeowner"] == cube["move"]) == (moment.cube.owner == moment.player)

            gnubg.command(f"set xgid {xgid(moment)}")
            theirs = read_moment(gnubg.call("gnubgid")).replace(colour=moment.colour)
            assert theirs == moment, xgid(moment)
