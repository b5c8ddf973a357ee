"""An ID is found in whatever is pasted, and a state that our rules lack is named."""

from urllib.parse import quote

import pytest
from support.moments import random_game
from support.xg_files import AFTER_31, OPENING, START, cube, game_header, match_header, xg_file

from benchmarks._gnubg import Gnubg
from nardi import (
    Cube,
    FileError,
    Forfeit,
    PositionError,
    gnubg_id,
    load_rules,
    nardi_id,
    ogid,
    read_moment,
    xgid,
)
from nardi.formats.ids.reading import MAX_PASTED, read_pasted
from nardi.formats.matches.sources import MatchFile
from nardi.formats.position_files import read_position

XGID = "XGID=aa----E-C---eE---c-e----B-:1:-1:-1:52:3:1:0:7:10"
MOMENT = read_moment(XGID)
POSITION, MATCH = gnubg_id(MOMENT).split(":")
RULES = load_rules()


@pytest.mark.parametrize("word", [XGID, XGID[5:], nardi_id(MOMENT), gnubg_id(MOMENT), ogid(MOMENT)])
@pytest.mark.parametrize(
    "around",
    [
        "Congratulation! What would you play in {}? Particularly at 3:1.",
        "({}).",
        "[code]{}[/code]",
        "> Позиция: «{}»\r\n\r\n1. 4-ply  bar/20 13/11  eq:+0.123\n" + "analysis " * 500,
        "{0}, I repeat, **{0}**",
    ],
    ids=range(5),
)
def test_every_kind_of_id_is_found_in_other_text(word, around):
    assert read_moment(around.format(word)) == MOMENT


@pytest.mark.parametrize(
    "text",
    [
        f"{MATCH}:{POSITION}",
        f"Match ID: {MATCH}\nPosition ID: {POSITION}",
        f" GNU Backgammon  ID позиции: {POSITION}\n    ID матча  : {MATCH}\n +13-14-15-16-+",
        f"{POSITION} {MATCH}",
        f"{XGID}\nGNUBGID {POSITION}:{MATCH}",
        f"https://example.org/board?id={quote(XGID)}&size=2",
        XGID[:20] + "\n" + XGID[20:],
        XGID.replace("--", "—"),
        XGID.replace("---", "—").replace("--", "–"),
        nardi_id(MOMENT).replace("_", "\\_"),
    ],
)
def test_an_id_is_read_as_programs_and_forums_change_it(text):
    assert read_moment(text) == MOMENT


def test_a_word_after_a_position_id_is_not_taken_for_a_match_id():
    assert read_moment(f"Look at {POSITION} particularly") == read_moment(POSITION)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{XGID} or {XGID.replace(':52:', ':61:')}", "several positions"),
        (f"{XGID} or 4HPwATDgc/ABMA", "several positions"),
        (f"See {XGID[:-12]} here", "the XGID is damaged"),
        (f"See {XGID}x here", "the XGID is damaged"),
        (f"See {POSITION}:{MATCH[:-1]} here", "match part"),
        (f"Position ID: {POSITION} Match ID: {MATCH[:-1]}", "match part"),
        (ogid(MOMENT).replace(":7:", ":seven:"), "the OGID .* is damaged"),
        ("Should I play 24/18 or 13/7? Congratulation!", "expected start"),
        (" " * MAX_PASTED + XGID, "at most 100000 characters"),
        (XGID.replace(":52:", ":R:"), "a raccoon waits"),
        (gnubg_id(MOMENT.after(Forfeit(0))), "the game is over"),
        (ogid(MOMENT.after(Forfeit(0))), "the game is over"),
        (XGID.replace(":52:", ":00:").replace(":10", ":1"), "at its limit of 2"),
    ],
    ids=range(13),
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(PositionError, match=cause):
        read_moment(text)


def test_a_cube_limit_is_reported_where_it_matters_and_dice_can_still_be_played():
    limited = XGID.replace(":10", ":1")
    assert read_moment(limited.replace(":52:", ":00:"), dice="5-2") == MOMENT
    assert "limited to 2" in str(read_pasted(limited, RULES).notes[0])
    assert read_pasted(XGID.replace(":10", ":3"), RULES).notes == ()


@pytest.mark.parametrize("write", [xgid, ogid])
def test_a_game_without_a_cube_keeps_that_in_an_id(write):
    moment = read_moment("start", load_rules(cube="none"))
    assert read_moment(write(moment)) == moment


@pytest.mark.parametrize("variant", ["backgammon", "hypergammon"])
def test_an_ogid_holds_everything_but_who_started(variant):
    for moment, _ in list(random_game(variant, seed=1).history())[2:]:
        moment = moment.replace(match_length=2000, score=(5, 2))
        if moment.cube.value <= 64:
            assert read_moment(ogid(moment)).replace(colour=moment.colour) == moment


@pytest.mark.needs("gnubg")
def test_the_board_that_gnubg_prints_is_read():
    with Gnubg() as gnubg:
        gnubg.command("set confirm default no")
        gnubg.command(f"set gnubgid {gnubg_id(MOMENT)}")
        assert read_moment(gnubg.command("show board")) == MOMENT


SET_UP = b"(;GM[6];PL[B]AE[a:y]AW[f][b]AB[x][w];CV[2];CP[b]"


@pytest.mark.parametrize(
    ("data", "due", "held"),
    [
        (SET_UP + b")", "roll", Cube(2, 1)),
        (SET_UP + b";PL[B]DI[21])", "play", Cube(2, 1)),
        (SET_UP + b";B[21wzxz])", "play", Cube(2, 1)),
        (SET_UP + b";B[double])", "take", Cube(2, 1)),
        (SET_UP + b";B[double];W[drop])", "roll", Cube(2, 1)),
        (xg_file(match_header(), game_header(), cube(START, 1), OPENING), "play", Cube()),
        (xg_file(match_header(), game_header(), cube(AFTER_31, -1, code=1)), "roll", Cube(2, 0)),
        (f"My notes\r\n{XGID}\r\n".encode("utf-16"), "play", Cube(2, 1)),
    ],
    ids=range(8),
)
def test_a_position_file_gives_the_decision_that_was_saved(data, due, held):
    moment = read_position(MatchFile("saved", data), RULES).moment
    assert (moment.due.kind.value, moment.cube) == (due, held)


def test_a_whole_match_is_no_position_file():
    with pytest.raises(FileError, match=r"^a\.sgf: this is a match, not one position"):
        read_position(MatchFile("a.sgf", b"(;GM[6];W[31hefe];B[42qusu])"), RULES)
