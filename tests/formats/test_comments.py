"""Comments are read with a match, stay beside their action, and are written again."""

import pytest
from hypothesis import given, settings, strategies as st
from support.matches import random_match

from nardi import read_match, write_match

RECORD = """\
# Club final
Variant: backgammon

Game 1
# A slow start
A 3-1: 8/5 6/5  # Of course; [best]
B 4-2: 8/4 6/4
# Two lines,
#   the second: ?
A doubles
B passes # Too early

Game 2
B 6-1: 13/7 8/7 # Анна смеётся
"""
COMMENTS = [
    {0: "A slow start", 2: "Of course; [best]", 4: "Two lines,\n  the second: ?", 6: "Too early"},
    {2: "Анна смеётся"},
]


def through(match, *suffixes):
    for suffix in suffixes:
        match = read_match(write_match(match, suffix).encode())
    return match


@pytest.mark.parametrize("suffixes", [(), (".nardi",), (".sgf",), (".sgf", ".nardi", ".sgf")])
def test_comments_survive_conversion(suffixes):
    match = through(read_match(RECORD.encode()), *suffixes)
    assert [game.comments for game in match.games] == COMMENTS
    assert match.metadata == {"comment": "Club final"}


def test_a_comment_between_a_beaver_and_its_take_does_not_part_them():
    match = read_match(b"(;GM[6];W[31hefe];B[double]C[Bold];W[double]C[Bolder];B[take])")
    assert (match.game.moment.cube.value, match.game.comments) == (4, {3: "Bold", 4: "Bolder"})


def test_a_comment_goes_with_the_action_that_is_taken_back_but_stays_in_a_copy():
    match = read_match(RECORD.encode())
    copy = match.copy()
    match.pop()
    assert (match.game.comments, copy.game.comments) == ({}, COMMENTS[1])


@settings(max_examples=30)
@given(
    st.integers(0, 99), st.dictionaries(st.integers(0, 30), st.text('aB #:?;\n"]\\', min_size=1))
)
def test_no_comment_changes_the_actions_of_a_record(seed, comments):
    match = random_match("matador", 3, seed, actions=30, odd=0.1)
    game = match.games[0]
    game.comments = {count: text for count, text in comments.items() if count <= len(game.actions)}
    again = through(match, ".nardi")
    assert again.actions == match.actions
    words = [
        {n: text.split() for n, text in g.comments.items() if text.strip()}
        for g in (game, again.games[0])
    ]
    assert words[0] == words[1]
