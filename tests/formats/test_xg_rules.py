"""What an .xg file says about its rules, its cube and its comments."""

import pytest
from support.matches import plays, results
from support.xg_files import (
    AFTER_31,
    OPENING,
    START,
    cube,
    game_footer,
    game_header,
    match_header,
    move,
    xg_file,
)

from nardi import Cube, FileError, read_match


def test_the_variation_is_obeyed_even_from_a_set_up_position():
    board = [0, 0, -1, *[0] * 18, 1, 0, 0, 0, 0]
    match = read_match(xg_file(match_header(variation=2), game_header(board), cube(board, 1)))
    assert (match.rules.id, str(match.moment.position)) == ("hypergammon", "21 / 23")
    assert read_match(xg_file(match_header(variation=3), game_header())).rules.start[24] == 15
    with pytest.raises(FileError, match="the variation '7'"):
        read_match(xg_file(match_header(variation=7), game_header()))


@pytest.mark.parametrize(("answer", "expected"), [(1, Cube(4, 0)), (2, Cube(8, 1))])
def test_a_beaver_and_a_raccoon_raise_the_cube(answer, expected):
    doubled = cube(AFTER_31, -1, doubled=1, take=2, beaver=answer)
    assert (
        read_match(xg_file(match_header(), game_header(), OPENING, doubled)).moment.cube == expected
    )


def test_a_beaver_that_is_passed_costs_the_doubled_stake():
    doubled = cube(AFTER_31, -1, doubled=1, take=2, beaver=0)
    data = xg_file(match_header(), game_header(), OPENING, doubled, game_footer((2, 0), 1, 2))
    assert results(read_match(data)) == [(0, 2)]


def test_automatic_doubles_raise_the_stake():
    start = match_header(automatic=3), game_header(automatic=2), OPENING
    passed = cube(AFTER_31, -1, doubled=1, take=0), game_footer((0, 4), -1, 1)
    match = read_match(xg_file(*start, *passed))
    assert (match.rules.automatic_doubles, plays(match)[0][2]) == (3, Cube(4))
    assert (results(match), match.metadata) == ([(1, 4)], {})


def test_a_cube_limit_is_reported():
    match = read_match(xg_file(match_header(cube_limit=2), game_header(), OPENING))
    assert "limited to 4" in match.metadata["notes"]


def test_a_comment_is_decoded_by_its_font_and_a_link_keeps_its_text():
    fonts = r"{\fonttbl{\f0\fnil\fcharset0 Arial;}{\f1\fnil\fcharset204 Arial;}}"
    link = r'{\field{\*\fldinst{HYPERLINK "x"}}{\fldrslt{link}}}'
    comment = r"{\rtf1\ansi\ansicpg1252" + fonts + r"\f0\'e4 \f1\'e4 " + link + "}"
    endless = r"{\rtf1{\fonttbl" + r"\f1\fcharset0" * 1000
    data = xg_file(match_header(comment=0), game_header(), comments=[comment, endless])
    assert read_match(data).metadata == {"comment": "ä д link"}


def test_comments_come_in_as_plain_text():
    comments = [
        "Final",
        r"{\rtf1\ansi\ansicpg1251 {\b Best}\par" "\x01\x02" r"\'e4\'e0 \u-10179?\u-8704?}",
    ]
    records = match_header(comment=0), game_header(), move(START, AFTER_31, 1, (3, 1), comment=1)
    data = xg_file(*records, comments=comments)
    match = read_match(data)
    assert (match.metadata, match.game.comments) == ({"comment": "Final"}, {2: "Best\nда 😀"})
    assert "comments could not be read" in read_match(data[:-20]).metadata["notes"]
