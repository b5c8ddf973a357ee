"""Whatever we write reads back, and whatever is done to a file gives no error but our own."""

import contextlib
from functools import cache

import pytest
from hypothesis import given, settings, strategies as st
from support.matches import FIXTURES, SHORT_MAT, plays, random_match, results

from nardi.errors import NardiError
from nardi.formats.dice_logs.files import read_throws
from nardi.formats.matches import read_match, write_match
from nardi.game.match import Match
from nardi.game.rules.files import load_rules, variant_ids
from nardi.game.state.moment import SetUp

seeds, lengths = st.integers(0, 10**6), st.sampled_from([0, 1, 3, 7])


def through(match, suffix):
    return read_match(write_match(match, suffix).encode())


@pytest.mark.parametrize("variant", variant_ids())
@settings(max_examples=4)
@given(seeds, lengths)
def test_our_record_keeps_every_action_of_every_game(variant, seed, length):
    match = random_match(variant, length, seed)
    again = through(match, ".nardi")
    assert (again.rules, again.rules.id, again.length) == (match.rules, variant, length)
    assert again.actions == match.actions


@pytest.mark.parametrize(
    "rules",
    [
        load_rules("long", last_roll=True, start="6:2", id="Our Club", name='"Odd", name'),
        load_rules("backgammon", beavers=True, jacoby=True, automatic_doubles=2),
    ],
)
@settings(max_examples=8)
@given(seeds, lengths)
def test_our_record_keeps_house_rules_draws_and_set_ups(rules, seed, length):
    match = Match(rules, length)
    match.apply(SetUp(random_match(rules, length, seed, actions=3, odd=0).moment))
    for each in (match, random_match(rules, length, seed)):
        again = through(each, ".nardi")
        assert again.rules.to_dict() == rules.to_dict()
        assert again.actions == each.actions


@given(
    st.tuples(st.text(), st.text()),
    st.dictionaries(st.sampled_from(["site", "notes", "x"]), st.text()),
)
def test_our_record_keeps_any_names_and_metadata(names, metadata):
    match = random_match("long", actions=4, odd=0, players=names, metadata=metadata)
    again = through(match, ".nardi")
    assert (again.players, again.metadata, again.actions) == (names, metadata, match.actions)


@pytest.mark.parametrize("suffix", [".mat", ".sgf"])
@settings(max_examples=40)
@given(seeds, lengths, st.sampled_from(["backgammon", "nackgammon", "hypergammon"]), st.booleans())
def test_mat_and_sgf_keep_the_plays_and_the_winners(suffix, seed, length, variant, switch):
    rules = load_rules(variant, beavers=switch, jacoby=switch, crawford=not switch or not length)
    match = random_match(rules, length, seed)
    again = through(match, suffix)
    assert plays(again) == plays(match)
    # A forfeit that ends the match may come back as the resignation that covers it.
    assert [r for r in results(again) if r][:-1] == [r for r in results(match) if r][:-1]
    assert again.winner == match.winner


@cache
def samples():
    match = read_match(SHORT_MAT.encode())
    return [
        SHORT_MAT,
        write_match(match, ".sgf"),
        write_match(match, ".nardi"),
        (FIXTURES / "v1" / "match.nardi").read_text(encoding="utf-8")[:1500],
        "(;GM[6]MI[length:3][ws:1][bs:0]RE[W+1];PL[W]AE[a:y]AW[f][y]AB[x][s];CV[2];CP[w];DI[21])",
        "n,player,die 1,die 2\n1,Anna,3,4\n2,Boris,6,6\n3,Anna,1,2\n",
        "face;count\n1;18\n2;15\n3;17\n4;16\n5;14\n6;20\n",
    ]


WORDS = ["0", "99", "25/0", "²", "٣", "\n", " ", '"', "[", "]", "(", ")", ":", "-", "9" * 5000]
WORDS += ["Doubles", "Beavers", "Raccoons", "Wins 0", "Game 9", "position ", "starts", "plays"]
edits = st.tuples(st.floats(0, 1), st.integers(0, 12), st.sampled_from(WORDS) | st.text(max_size=3))


@settings(max_examples=600)
@given(st.integers(0, 6), st.lists(edits, min_size=1, max_size=3))
def test_damaged_text_only_ever_gives_our_own_error(sample, changes):
    text = samples()[sample]
    for place, length, insert in changes:
        at = int(place * len(text))
        text = text[:at] + insert + text[at + length :]
    with contextlib.suppress(NardiError):
        assert read_throws(text.encode()).total > 0
    with contextlib.suppress(NardiError):
        match = read_match(text.encode())
        assert plays(through(match, ".nardi")) == plays(match)


@given(st.sampled_from([b"", b"RGMH", b"(;", b"PK\x03\x04", b"Variant: long\n"]), st.binary())
def test_random_bytes_only_ever_give_our_own_error(start, rest):
    for read in (read_match, read_throws):
        try:
            read(start + rest)
        except NardiError as error:
            assert "\n" not in str(error)
