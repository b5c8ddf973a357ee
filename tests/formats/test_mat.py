import re

import pytest
from support.matches import SHORT_MAT, plays, results

from nardi.errors import FileError
from nardi.formats.matches import MAX_BYTES, read_match, write_match
from nardi.game.match import Match
from nardi.game.scoring.cube import Cube
from nardi.game.scoring.result import Ending
from nardi.game.state.actions import IllegalPlay


def read(text):
    return read_match(text.encode(), "club.mat")


def one_game(*lines, length=0, score=(0, 0)):
    head = f"{length} point match\n\nGame 1\nAnna : {score[0]}      Boris : {score[1]}\n"
    return read(head + "\n".join(lines))


def test_a_match_is_read_with_its_names_details_and_results():
    match = read(SHORT_MAT)
    assert match.players == ("Анна Петрова", "Boris")
    assert match.metadata == {"site": "Club", "date": "2025-03-09"}
    assert results(match) == [(0, 2), (1, 1)]
    assert match.game.moment.crawford
    final = "18:2 13 11 9 8:2 7:2 6:4 5:2 / 23 21 13:3 9 8:4 6:3 5:2"
    assert str(match.games[0].position) == final


SAVED_AGAIN = {
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "Windows-1251": lambda text: text.encode("cp1251"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "tabs for runs of spaces": lambda text: re.sub(" {8}", "\t", text).encode(),
    "a tab between columns": lambda text: re.sub(" {10,}", "\t", text).encode(),
    "double spacing": lambda text: text.replace("\n", " \n\n").encode(),
    "a code fence": lambda text: f"Here it is:\n```text\n{text}```\n".encode(),
    "a spreadsheet's padding": lambda text: text.replace("\n", ",,\n").encode(),
    "bar for 25": lambda text: text.replace("25/", "Bar/").encode(),
    "no stars": lambda text: text.replace("*", "").encode(),
    "the match is won": lambda text: text.replace("2 points", "2 point and the match").encode(),
    "a header names the other column": lambda text: f'; [Player 1 "Boris"]\n{text}'.encode(),
}


@pytest.mark.parametrize("way", SAVED_AGAIN)
def test_a_file_saved_again_reads_like_the_clean_one(way):
    clean, again = read(SHORT_MAT), read_match(SAVED_AGAIN[way](SHORT_MAT))
    assert (again.players, again.actions) == (clean.players, clean.actions)


def test_text_that_lost_its_columns_is_read_unless_the_winner_cannot_be_told():
    squeezed = re.sub(" +", " ", SHORT_MAT)
    unfinished = read(squeezed.replace("Wins 1 point", ""))
    assert plays(unfinished) == plays(read(SHORT_MAT))
    assert results(unfinished) == [(0, 2), None]
    with pytest.raises(FileError, match="line 19: cannot tell who wins"):
        read(squeezed)


def test_a_missing_result_is_taken_from_the_next_score():
    assert results(read(SHORT_MAT.replace("Wins 2 points", ""))) == [(0, 2), (1, 1)]


def test_an_illegal_play_is_reported_and_the_match_goes_on():
    match = read(SHORT_MAT.replace("8/5 6/5  ", "8/5 6/3  "))
    assert sum(isinstance(action, IllegalPlay) for action in match.actions) == 1
    assert match.metadata["notes"].startswith("line 9: the illegal play '8/5 6/3' stood.")
    assert results(match) == [(0, 2), (1, 1)]


def dump(*board):
    return f"Illegal play (3;0;1;0;1;Wins 2;Boris;0;0;0;1;0;{';'.join(map(str, board))};6;4;)"


@pytest.mark.parametrize("turned", [False, True])
def test_an_illegal_play_that_is_written_as_a_board_is_read_from_either_side(turned):
    board = [0, -1, -1, 0, 0, 1, 5, 0, 2, 0, 0, 0, -4, 5, 0, 0, -1, -3, 0, -5, 0, 0, 0, 0, 2, 0]
    board = [-count for count in reversed(board)] if turned else board
    match = one_game("1)                 41: 13/9 24/23", f"2) 31: {dump(*board)} 64: 24/14")
    assert str(match.actions[3].after) == "24:2 13:5 8:2 6:5 5 / 24 23 13:4 9 8:3 6:5"
    assert isinstance(match.actions[3], IllegalPlay)
    assert len(plays(match)) == 3


def test_a_first_illegal_play_that_lays_out_nackgammon_names_the_game():
    board = [0, -2, -2, 0, 0, 0, 4, 0, 3, 0, 0, 0, -4, 4, 0, 0, 0, -3, 0, -4, 0, 0, 0, 2, 2, 0]
    match = one_game(f"1) 12: {dump(*board)} 51: 24/23 23/18", "2) 54: 24/20 23/18")
    assert match.rules.id == "nackgammon"
    assert [(player, dice) for player, dice, *_ in plays(match)] == [(1, (5, 1)), (0, (5, 4))]


@pytest.mark.parametrize("unplayed", ["53: ????", "53: ???", "53:"])
def test_a_roll_may_be_left_unplayed(unplayed):
    match = one_game(f"1) 31: 8/5 6/5          {unplayed}", "   Wins 1 point")
    assert len(plays(match)) == 1
    assert match.game.moment.dice == (5, 3)
    assert match.game.result.kind is Ending.RESIGNATION


def test_a_beaver_and_a_raccoon_are_read_without_a_header():
    start = ["1) 31: 8/5 6/5            Doubles => 2"]
    beaver = one_game(*start, "2)  Beavers => 4          65: 24/13")
    assert beaver.game.moment.cube == Cube(4, 0)
    raccoon = one_game(*start, "2)  Beavers => 4          Raccoons => 8", "3)     65: 24/13")
    assert raccoon.game.moment.cube == Cube(8, 1)


def test_a_file_may_begin_in_the_middle_of_a_match():
    crawford = one_game("1) 31: 8/5 6/5", length=5, score=(4, 2))
    assert (crawford.score, crawford.game.moment.crawford) == ((4, 2), True)
    later = one_game("1) 31: 8/5 6/5      Doubles => 2", "2) Takes", length=5, score=(4, 2))
    assert later.game.moment.cube == Cube(2, 0)


def test_a_double_in_the_crawford_game_shows_that_the_rule_was_off():
    doubled = SHORT_MAT.replace("53: 8/3 6/3", "Doubles => 2\n  2)  Takes          53: 8/3 6/3")
    match = read(doubled.replace("2) 21:", "3) 21:"))
    assert not match.rules.crawford
    assert "without the Crawford rule" in match.metadata["notes"]


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [
        ("31: 8/5 6/5", "31: 8/5 6/x", r"line 9: Cannot read '6/x'"),
        ("31: 8/5 6/5", "71: 8/5 6/5", "line 9: A die shows 1 to 6"),
        ("31: 8/5 6/5", "31: 9/6 6/5", "line 9: .* cannot be played. You have no checker on 9"),
        ("  2) 31: 8/5 6/5                 64: 24/14\n", "", "line 9: move 2 is missing"),
        ("Takes", "Shrugs", "line 11: cannot read 'Shrugs'"),
        (" 3 point match", " 2 point match", "line 15: another game begins, but the match is"),
        (" Анна Петрова : 2               Boris : 0\n", "", "line 16: expected the players"),
        (" 3 point match", "", "not a match"),
    ],
)
def test_a_damaged_file_gets_its_name_line_and_cause(old, new, error):
    with pytest.raises(FileError, match=f"^club.mat: {error}"):
        read(SHORT_MAT.replace(old, new))


def test_files_past_the_limits_are_refused(tmp_path):
    with (path := tmp_path / "huge.mat").open("wb") as file:
        file.truncate(100 * MAX_BYTES)
    with pytest.raises(FileError, match="larger than the limit"):
        read_match(path)
    with pytest.raises(FileError, match="longer than the limit"):
        read(SHORT_MAT + "\n" * 100_000)


@pytest.mark.parametrize("suffix", [".mat", ".sgf"])
def test_other_programs_formats_refuse_long_nardi(suffix):
    with pytest.raises(
        FileError, match=r"cannot hold the rules of long: save the match as \.nardi"
    ):
        write_match(Match("long"), suffix)


@pytest.mark.parametrize("suffix", [".mat", ".sgf"])
@pytest.mark.parametrize(
    ("names", "written"),
    [
        (("", "Boris"), ("Player 1", "Boris")),
        (("a]b\\c", "x : 1\nGame 2"), ("a]b\\c", "x 1 Game 2")),
        (("; Anna", "[Boris]"), ("; Anna", "[Boris]")),
    ],
)
def test_a_name_cannot_break_an_export(suffix, names, written):
    match = read(SHORT_MAT)
    match.players = names
    again = read(write_match(match, suffix))
    assert (again.players, plays(again)) == (written, plays(match))
