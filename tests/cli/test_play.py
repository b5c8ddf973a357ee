import io
import json
import sys

import pytest
from support.moments import at, then

from nardi import nardi_id
from nardi.cli.main import run
from nardi.formats.matches import read_match
from nardi.game.rules.files import game_ids

XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


@pytest.fixture
def play(monkeypatch, capsys):
    """Type some lines into `nardi play`; get its result, and all that it said."""

    def play(lines, *args):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        assert run(["play", "--seed", "1", "--json", *map(str, args)]) == 0
        out, err = capsys.readouterr()
        return json.loads(out), err

    return play


@pytest.mark.parametrize("variant", game_ids())
def test_every_game_is_played_to_its_result(play, variant):
    # Each line that is not the answer to what is due is refused, and changes nothing.
    result, said = play(["take", "roll", "moves", "1"] * 500, "--variant", variant)
    (game,) = result["games"]
    assert game["points"] > 0
    assert f"{game['points']} point" in said.splitlines()[-1]


def test_a_match_is_played_to_its_end_and_saved(play, tmp_path):
    lines = ["take", "roll", "moves", "1"] * 2000
    result, said = play(lines, "--match", 3, "--save", tmp_path / "match.mat")
    assert max(result["score"]) >= 3
    assert said.endswith("the match.\n")
    assert list(read_match(tmp_path / "match.mat").score) == result["score"]


def test_a_mixed_match_goes_to_5_and_says_which_game_is_next_and_who_starts(play, tmp_path):
    lines = ["resign 2", "accept"] * 4
    result, said = play(
        lines, "--variant", "tabla", "--two-players", "--save", tmp_path / "a.nardi"
    )
    begun = [game["variant"] for game in result["games"]]
    assert begun == ["portes", "gul-bara", "plakoto", "portes", "gul-bara"]
    assert "The next game is Gul bara.\nPlayer" in said
    assert "starts, as the winner and as White." in said
    assert "Plakoto, match to 5" in said
    assert list(read_match(tmp_path / "a.nardi").score) == result["score"] == [4, 4]


def test_a_pinned_mother_ends_the_game(play):
    position = nardi_id(at("plakoto", "7 6:14 / 24 23:14", "61"))
    result, said = play(["7/1* 6/5"], "--position", position)
    assert result["games"][0]["kind"] == "mother"
    assert said.endswith("You win 2 points (pinned mother).\n")
    assert "[X]" in said


def test_an_existing_file_is_not_overwritten(tmp_path):
    (tmp_path / "old.mat").write_text("precious")
    assert run(["play", "--save", str(tmp_path / "old.mat")]) == 2
    assert (tmp_path / "old.mat").read_text() == "precious"


def test_a_hint_is_played_by_its_number_after_an_illegal_play_is_explained(play):
    _, said = play(["13/12 8/5", "hint", "1", "quit"], "--position", XGID)
    assert "The opponent holds point 12" in said
    assert "You, 3-1: 8/5 6/5" in said
    assert "To play on: --position N1_backgammon" in said


def test_undo_brings_the_same_dice_again(play):
    lines = ["24/21", "id", "undo", "24/21", "id"]
    _, said = play(
        lines, "--position", nardi_id(at("long", "24:14 20 / 24:14 20", "21")), "--level", "expert"
    )
    first, second = (word for word in said.split("Stopped")[0].split() if word.startswith("N1_"))
    assert first == second


def test_the_cube_and_a_resignation_between_two_people(play):
    lines = ["double", "hint", "take", "resign 2", "decline", "resign", "accept"]
    result, said = play(lines, "--position", "start", "--two-players")
    assert "Player 1 doubles to 2." in said
    assert "No double, take" in said
    assert result["games"] == [{"winner": 1, "points": 2, "kind": "resignation"}]


@pytest.mark.parametrize(
    ("moment", "lines", "told"),
    [
        (at("crazy", "23:5 22:5 21:5 / 6:15", "55"), ["22/17(4)"], "play the rung 6-6"),
        (at("matador", "24:15 / 24:15", "43"), ["7", "2"], "Play the named double, 2-2"),
        (at("kush", "24:15 / 24:15", "55"), ["auto"], "extra roll"),
        (then(at("handover", "24 1:14 / 24:12 21 7 1", "65"), "24/18"), [], "handed over: play 5"),
    ],
)
def test_unusual_moments_are_made_plain(play, moment, lines, told):
    assert told in play(lines, "--position", nardi_id(moment))[1]
