import pytest
from support.matches import plays, results

from nardi.errors import FileError
from nardi.formats.matches import read_match, write_match
from nardi.game.match import Match
from nardi.game.scoring.cube import Cube
from nardi.game.state.moment import Moment, SetUp

ROOT = "(;FF[4]GM[6]MI[length:0][game:0][ws:0][bs:0]PW[Anna]PB[Boris]"


def read(text):
    return read_match(text.encode())


def test_white_and_black_letter_the_points_from_opposite_ends():
    match = read(f"{ROOT}\n;B[41lpab]\n;W[31fehe])")
    assert [str(action) for action in match.actions[1::2]] == ["24/23 13/9", "8/5 6/5"]
    assert [player for player, *_ in plays(match)] == [1, 0]


def test_side_variations_are_passed_over():
    match = read(f"{ROOT};W[31fehe]C[a \\] ;B[(] (;B[41lpab];W[65xrrm])(;B[65aggl]))")
    assert [dice for _, dice, *_ in plays(match)] == [(3, 1), (4, 1), (6, 5)]


def test_a_double_that_answers_a_double_is_a_beaver():
    match = read(f"{ROOT}RE[B+8R];W[31hefe];B[double];W[double];B[take];B[65aggl])")
    assert match.game.moment.cube == Cube(4, 0)
    assert results(match) == [(1, 8)]


def test_a_board_and_cube_that_are_set_up_make_one_action():
    match = read(f"{ROOT};PL[W]AE[a:y]AW[f][f][y]AB[x][s];CV[8];CP[w];PL[B]DI[21])")
    moment = match.game.moment
    assert (str(moment.position), moment.player) == ("6 1 / bar 6:2", 1)
    assert (moment.cube, moment.dice) == (Cube(8, 0), (2, 1))
    assert len(match.actions) == 2


def test_a_set_up_is_written_to_sgf_and_to_mat_at_the_start_of_a_game():
    match = Match("backgammon", 5)
    moment = Moment.from_position(
        "backgammon",
        "bar 6:2 / 6 3",
        "4-1",
        player=1,
        cube=Cube(2, 1),
        match_length=5,
        score=(1, 2),
    )
    match.apply(SetUp(moment))
    match.apply("bar/21 6/5")
    assert plays(read(write_match(match, ".sgf"))) == plays(match)
    assert plays(read(write_match(match, ".mat"))) == plays(match)
    match.apply(SetUp(moment))
    with pytest.raises(FileError, match="cannot hold a position that was set up"):
        write_match(match, ".mat")


def test_a_gammon_scored_as_one_point_shows_the_jacoby_rule():
    match = read(f"{ROOT}RE[W+1];PL[W]AE[a:y]AW[a]AB{'[q]' * 15};W[21az])")
    assert match.rules.jacoby
    assert results(match) == [(0, 1)]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("(;GM[1];B[aa])", "not of backgammon"),
        (f"{ROOT}\n;W[31fehe]\n;B[41lp", "line 3: cannot read"),
        (f"{ROOT}\n;W[31fehe]", "line 2: the file ends in the middle"),
        (f"{ROOT}\n;W[31fehe]\n;B[4lpab])", "line 3: cannot read the move"),
        (f"{ROOT}\n;W[31fehe]\n;W[65xrrm])", "line 3: it is the turn of 'Boris'"),
    ],
)
def test_damage_is_named_with_its_line(text, error):
    with pytest.raises(FileError, match=error):
        read(text)
