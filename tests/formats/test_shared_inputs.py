"""Files and IDs as sites, programs and forums gave them, each with its known reading."""

import json

import pytest
from support.matches import plays, results

from nardi import IllegalPlay, PositionError, gnubg_id, read_match, read_moment
from nardi.cli.main import run

RESULTS = {
    "set-pos-silent.mat": (0, 1),
    "set-pos-refused.mat": (0, 1),
    "no-roll-resigns.mat": (0, 1),
    "wins-2008.mat": (0, 6),
    "double-arrow.mat": (0, 1),
    "half-play-resigns.mat": (1, 1),
    "zero-hop.mat": (0, 2),
    "illegal-no-dump.mat": (1, 1),
    "no-cube.sgf": (0, 1),
    "ratings/1612.mat": (0, 1),
    "ratings/1618.mat": (0, 1),
    "post-crawford.mat": None,
    "saved-position.sgf": None,
}
NAMES = {
    "ca-koi8-r.sgf": (("Иван", "Bob"), "koi8-r"),
    "ca-iso8859-2.sgf": (("Ştefan Ţăran", "Bob"), "iso-8859-2"),
    "names-cp1250.mat": (("Ştefan", "Mănescu"), "windows-1250"),
    "names-cp1251-lev.mat": (("Лёв", "Bob"), "windows-1251"),
}
XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


@pytest.fixture(scope="module")
def folder(shared):
    return shared / "inputs" / "matches"


def test_every_file_has_its_reading_here(folder):
    names = {path.relative_to(folder).as_posix() for path in folder.rglob("*.*")}
    assert names == {*RESULTS, *NAMES}


@pytest.mark.parametrize("name", RESULTS)
def test_a_match_has_its_players_and_result_and_no_illegal_play(folder, name):
    match = read_match(folder / name)
    assert (match.players, results(match)) == (("Ann", "Bob"), [RESULTS[name]])
    assert not any(isinstance(action, IllegalPlay) for action in match.actions)


@pytest.mark.parametrize("name", NAMES)
def test_names_are_decoded_and_the_encoding_is_named(folder, name):
    match, (players, encoding) = read_match(folder / name), NAMES[name]
    assert match.players == players
    assert f"read as {encoding}." in match.metadata["notes"]


@pytest.mark.parametrize(
    ("name", "position"),
    [("set-pos-silent.mat", "4HPwATCwZ/ABMA"), ("set-pos-refused.mat", "4HPiATCwZ/ABMA")],
)
def test_a_game_begins_at_its_set_position(folder, name, position):
    assert gnubg_id(read_match(folder / name).actions[0].moment).startswith(position)


def test_points_in_the_thousands_are_cut_with_a_note(shared, folder):
    forfeit = read_match(shared / "matches" / "forfeit-1.txt")
    assert results(forfeit)[-1] == (1, 12)
    for match in (forfeit, read_match(folder / "wins-2008.mat")):
        assert "the match was given up" in match.metadata["notes"]


def test_the_cube_is_off_or_turned_as_the_file_says(folder):
    assert read_match(folder / "no-cube.sgf").rules.cube == "none"
    match = read_match(folder / "post-crawford.mat")
    assert (match.moment.cube.value, match.moment.crawford, len(plays(match))) == (2, False, 1)


def test_a_saved_position_gets_its_best_play(folder, capsys):
    assert run(["hint", str(folder / "saved-position.sgf"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["plays"][0]["play"] == "6/5 2/off"


def test_whatever_is_pasted_gives_the_opening_with_3_1(shared):
    texts = [path.read_text() for path in (shared / "inputs" / "pasted").iterdir()]
    assert len(texts) == 2
    texts += [f"What about {XGID} ?", f"({XGID})", "cIkFAAAAAAAE:4HPwATDgc/ABMA"]
    opening = read_moment("start", dice="3-1")
    assert [read_moment(text) for text in texts] == [opening] * 5
    one_point = opening.replace(match_length=1)
    assert read_moment("11jjjjjhhhccccc:ooddddd88866666:N0N:31:W:IW:0:0:1:0") == one_point


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cO8GAAew5xkRIA:QRkAAAAAAAAA", "a beaver waits"),
        ("cO8GAAew5xkRIA:QhEAAAAAAAAA", "a raccoon waits"),
        ("XGID=----cBD-D-B--A--Abcdc---A-:1:1:1:R:0:0:3:0:10", "a raccoon waits"),
        ("cO8GAAew5xkRIA:cATgADAAGAAE", "ended by a pass"),
        ("XGID=----cBD-D-B--A--Abcdc---A-:1:1:1:00:0:0:0:0:1", "limit of 2 and cannot be turned"),
    ],
)
def test_a_state_that_our_rules_lack_is_named(text, cause):
    with pytest.raises(PositionError, match=cause):
        read_moment(text)
