import pytest
from support.matches import FIXTURES, plays, results

from nardi.errors import FileError
from nardi.formats.matches import read_match, write_match
from nardi.game.match import Match
from nardi.game.rules.files import load_rules
from nardi.game.scoring.cube import Cube
from nardi.game.scoring.result import Ending
from nardi.game.state.actions import Forfeit, IllegalPlay, Roll

HEAD = "Variant: long\nPlayer A: Anna Maria\nPlayer B: Борис\n"
CLEAN = HEAD + "A 6-5: 24/13\nB 3-3: 24/15 24/21\nA 4-2: 24/20 13/11\nB 5-1: 24/18\n"


def read(text):
    return read_match(text.encode(), "sheet.nardi")


def test_a_typed_record_needs_only_the_game_and_the_plays():
    match = read(CLEAN)
    assert match.players == ("Anna Maria", "Борис")
    assert str(match.game.position) == "24:13 20 11 / 24:12 21 18 15"
    assert [a.dice for a in match.actions if isinstance(a, Roll)] == [
        (6, 5),
        (3, 3),
        (4, 2),
        (5, 1),
    ]


@pytest.mark.parametrize(
    "body",
    [
        "1. 65: 24/13   33: 24/15 24/21\n2. 42: 24/20 13/11   51: 24/18",
        "1) 6-5 24/13\t3-3 24/15 24/21\n2) 4-2 24/20 13/11\t5-1 24/18",
        "6:5 24-13\n3:3 24-15, 24-21\n4:2 24-20 13-11\n5:1 24-19-18",
        "Anna Maria: 65 24/13\nборис 33 24/15 24/21\nA: 4-2: 13/11 24/20\nБ 5-1 24/18 # hm",
        "Game 1\n\n6–5: 24/18/13\n# slow\n3–3: 24/21(2) 21/15\n4–2: 24/20 13/11\n5–1: 24/18",
        "Numbering: white\n65: 24/13\n33: 12/3 12/9\n42: 24/20 13/11\n51: 12/6",
        '65: 24/13;;\n"33: 24/15, 24/21";;\n42: 24/20 13/11,\n51: 24/18\t',
    ],
)
def test_a_scoresheet_may_be_typed_in_many_ways(body):
    assert read(HEAD + body).actions == read(CLEAN).actions


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_record_saved_by_windows_reads_the_same(encoding):
    match = read_match(CLEAN.replace("\n", "\r\n").encode(encoding))
    assert (match.players, match.actions) == (read(CLEAN).players, read(CLEAN).actions)


def test_house_rules_and_the_cube_are_typed_in_words():
    match = read(
        "variant: Long\nRules: cube=arithmetic, first-turn = doubles\nLength: 5 points\n"
        "B 65: 24/13\nA doubles\nB takes\nA 21: 24/21\nB doubles\nA passes\n"
        "Game 2\nA 65: 24/13\nB resigns 2\n"
    )
    assert match.rules == load_rules("long", cube="arithmetic", first_turn="doubles")
    assert match.games[0].moment.cube == Cube(2, 1)
    assert results(match) == [(1, 2), (0, 2)]


def test_rungs_and_named_doubles_are_written_like_rolls():
    ladder = read("Variant: crazy\nA position 24:14 23 / 24:15\n55: 24/9 23/18\n66: 24/18 9/3")
    assert [dice for _, dice, *_ in plays(ladder)] == [(5,) * 4, (6,) * 4]
    assert sum(isinstance(action, Roll) for action in ladder.actions) == 1
    matador = read("Variant: matador\n43: 24/17\n11: 24/20\n21: 24/21")
    assert [player for player, *_ in plays(matador)] == [0, 0, 0]


def test_a_play_against_the_head_rule_stands_with_the_reason():
    match = read(HEAD + "65: 24/18 24/19\n21: 24/21")
    assert isinstance(match.actions[2], IllegalPlay)
    assert "line 4" in match.metadata["notes"] and "Head rule" in match.metadata["notes"]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("Nardi record 2\nVariant: long", "line 1: this record is of version 2"),
        ("Variant: lang", "unknown game 'lang': did you mean long"),
        ("Variant: ../house.toml", "unknown game"),
        ("Variant: long\nLenght: 5", "line 2: unknown heading 'lenght': did you mean length"),
        ("Variant: long\nRules: first_turn=dubles", "first_turn cannot be 'dubles'"),
        (HEAD + "A 65: 24/13\nA 21: 24/21", "line 5: it is the turn of 'Борис'"),
        (HEAD + "65: 24/13\n21: 23/20", "line 5: '23/20' cannot be played"),
        (HEAD + "65: 24/13\ndoubles", "line 5: This game is played without a cube"),
        (HEAD + "65: 24/13\nresigns", "line 5: say who resigns"),
        (HEAD + "65: 24/13\nGame 2\n21: 24/21", "line 5: .* the one before it has no result"),
    ],
)
def test_a_mistake_in_typing_is_named_with_its_line(text, error):
    with pytest.raises(FileError, match=f"^sheet.nardi: {error}"):
        read(text)


def test_a_record_of_version_1_still_opens():
    match = read_match(FIXTURES / "v1" / "match.nardi")
    assert match.rules == load_rules("matador", cube="arithmetic", scoring="amateur")
    assert (match.players, match.length) == (("Анна", " Boris #2"), 7)
    assert results(match) == [(0, 2), (1, 6), (0, 1), (1, 2)]
    assert [game.result.kind for game in match.games[1::2]] == [Ending.KOKS, Ending.TIME]
    assert match.metadata == {"date": "2026-01-15", "table": "3"}
    assert read(write_match(match, ".nardi")).actions == match.actions


def test_a_forfeit_with_a_long_reason_reads_back():
    match = Match()
    match.apply(Forfeit(0, 1, "ушёл\t" * 40))
    assert read_match(write_match(match, ".nardi").encode()).actions == match.actions


def test_a_player_may_have_the_name_of_a_heading():
    match = Match(players=("Site", "note"), metadata={"site": "Club", "notes": "Mended."})
    again = read_match(write_match(match, ".nardi").encode())
    assert (again.players, again.metadata) == (match.players, match.metadata)
