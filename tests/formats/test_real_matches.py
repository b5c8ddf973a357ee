"""Matches as two sites and two programs wrote them, and GNU Backgammon as the judge of ours."""

import json

import pytest
from support.matches import plays, random_match, results

from benchmarks._gnubg import Gnubg
from nardi.formats.matches import read_match, write_match
from nardi.game.rules.files import load_rules
from nardi.game.state.actions import Beaver, IllegalPlay
from nardi.game.state.moment import SetUp

GNUBG_MISREADS = ("no-name", "resigned-at-once", "doubled-number")


@pytest.fixture(scope="module")
def expected(shared):
    return json.loads((shared / "matches" / "expected.json").read_text())


@pytest.fixture(scope="module")
def real(shared, expected):
    return {name: read_match(shared / "matches" / name) for name in expected}


@pytest.fixture(scope="module")
def gnubg():
    with Gnubg() as running:
        yield running


def assert_results(match, games, name):
    assert len(match.games) == len(games), name
    for (winner, points), game in zip(results(match), games, strict=True):
        assert winner == game["winner"], name
        assert points in (game["points"], game.get("written")), name


def saved_by_gnubg(gnubg, path, folder):
    """The file loaded by GNU Backgammon and saved as .sgf, with what it printed on the way."""
    printed = gnubg.command(f"{'load match' if path.suffix == '.sgf' else 'import mat'} {path}")
    (saved := folder / "saved.sgf").unlink(missing_ok=True)
    gnubg.command(f"save match {saved}")
    return read_match(saved), printed


def boards(match):
    """Without the score, which differs where a site cut a game's points."""
    return [(player, dice, cube, after) for player, dice, cube, _, after in plays(match)]


def test_every_real_match_has_the_expected_results(real, expected):
    assert len(real) == 35
    for name, games in expected.items():
        assert_results(real[name], games, name)


def test_no_real_match_needs_a_play_excused_or_a_position_set_up(real):
    # GNU Backgammon warns of two plays, but only since it takes the next line for part of them.
    for name, match in real.items():
        assert not any(isinstance(action, IllegalPlay | SetUp) for action in match.actions), name


def test_one_match_in_three_formats_has_the_same_plays(real):
    mat, sgf, xg = (real[f"three-formats.{suffix}"] for suffix in ("mat", "sgf", "xg"))
    assert len(plays(mat)) == 189
    assert plays(mat) == plays(sgf) == plays(xg)
    assert mat.players == sgf.players == xg.players == ("charlot1", "charlot2")
    assert {match.metadata["date"] for match in (mat, sgf, xg)} == {"2025-11-08"}


def test_a_galaxy_game_headed_16_points_is_money_play_and_says_so(real):
    assert real["galaxy-5.txt"].length == 0
    assert "money play" in real["galaxy-5.txt"].metadata["notes"]
    assert real["galaxy-2.txt"].length == 3


@pytest.mark.needs("gnubg")
def test_what_gnubg_saves_from_a_real_match_reads_the_same(gnubg, shared, real, expected, tmp_path):
    for name in expected:
        if name.endswith((".txt", ".mat")) and not name.startswith(GNUBG_MISREADS):
            saved, _ = saved_by_gnubg(gnubg, shared / "matches" / name, tmp_path)
            assert_results(saved, expected[name], name)
            assert boards(saved) == boards(real[name]), name


@pytest.mark.needs("gnubg")
@pytest.mark.parametrize("suffix", [".mat", ".sgf"])
def test_gnubg_imports_our_exports_with_the_same_plays(gnubg, real, expected, tmp_path, suffix):
    for name, match in real.items():
        (path := tmp_path / f"ours{suffix}").write_text(write_match(match, suffix))
        saved, printed = saved_by_gnubg(gnubg, path, tmp_path)
        assert plays(saved) == plays(match), name
        assert "Invalid" not in printed and "Unrecognised" not in printed, name
        assert all(saved.players)
        if plays(match) or suffix == ".sgf":  # it finds no winner in a .mat game without a roll
            assert_results(saved, expected[name], name)


@pytest.mark.needs("gnubg")
@pytest.mark.parametrize("suffix", [".mat", ".sgf"])
@pytest.mark.parametrize("variant", ["backgammon", "nackgammon", "hypergammon"])
def test_gnubg_imports_a_money_session_with_beavers(gnubg, tmp_path, suffix, variant):
    match = random_match(load_rules(variant, beavers=True), 0, seed=3, actions=500, odd=0)
    assert Beaver() in match.actions
    (path := tmp_path / f"ours{suffix}").write_text(write_match(match, suffix))
    saved, _ = saved_by_gnubg(gnubg, path, tmp_path)
    assert plays(saved) == plays(match)
