import json

import pytest

from nardi import Moment, nardi_id
from nardi.cli.main import run

RACE = "1:8 / 1:8"


@pytest.fixture
def nardi(capsys):
    def call(*arguments, status=0):
        assert run([str(argument) for argument in arguments]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return call


@pytest.fixture
def answer(nardi):
    return lambda *arguments: json.loads(nardi(*arguments, "--json"))


def test_a_hint_ranks_the_legal_plays(answer):
    plays = answer("hint", "start", "3-1")["plays"]
    assert plays[0]["after"] == "24:2 13:5 8:2 6:4 5:2 / 24:2 13:5 8:3 6:5"
    assert {p["after"] for p in plays} == {
        p["after"] for p in answer("moves", "start", "31")["plays"]
    }
    assert [p["equity"] for p in plays] == sorted((p["equity"] for p in plays), reverse=True)


def test_a_chosen_play_is_shown_however_bad_it_is(nardi):
    lines = nardi(
        "hint", "start", "6-1", "--plies", 1, "--top", 1, "--play", "8/2 6/5"
    ).splitlines()
    assert "8/2 6/5" in lines[2]
    assert lines[2].endswith(" 1")
    assert "GNU Backgammon" in lines[-1]


def test_without_dice_the_cube_is_judged(answer, nardi):
    cube = answer("hint", RACE)["cube"]
    assert (cube["double"], cube["take"], cube["double_pass"]) == (True, True, 1)
    assert cube["double_take"] == pytest.approx(0.917, abs=0.001)
    assert "Double, take." in nardi("hint", RACE)


def test_the_score_and_the_cube_come_from_the_flags(answer, nardi):
    last_game = answer("hint", RACE, "--match", 5, "--score", "4-4")["cube"]
    assert last_game["match_chance"] == pytest.approx(last_game["chances"]["win"], abs=1e-5)
    assert "Crawford" in nardi("hint", RACE, "--match", 5, "--score", "2-4", "--crawford")
    assert "opponent owns" in nardi("hint", RACE, "--cube", 2, "--owner", "opponent")


def test_cubeless_equity_follows_from_the_chances(answer):
    best = answer("hint", "6 5 4 3 / 6 5 4", "2-1", "--cubeless")["plays"][0]
    assert best["equity"] == pytest.approx(2 * best["chances"]["win"] - 1, abs=1e-5)


def test_a_game_without_a_cube_gets_an_evaluation(answer, nardi):
    assert not answer("hint", RACE, "--variant", "long")["cube"]["double"]
    assert "Equity  +0.491" in nardi("hint", RACE, "--variant", "long")


@pytest.mark.parametrize("command", ["hint", "rollout"])
def test_dice_that_cannot_be_played_give_no_plays(answer, nardi, command):
    question = command, "bar 6:14 / 6:2 5:2 4:11", "6-5"
    assert answer(*question)["plays"] == []
    assert "cannot be played" in nardi(*question)


def test_a_matadors_doubles_are_ranked(nardi):
    rolled = Moment.from_position("matador", "6:4 4 3 / 1", "4-3")
    naming = nardi_id(rolled.after(rolled.parse_play("4/off 3/off")))
    assert nardi("hint", naming).splitlines()[1].startswith("1.  6-6")
    assert "must be named" in nardi("rollout", naming, status=2)


def test_a_batch_answers_each_line_and_goes_on_after_a_bad_one(tmp_path, capsys):
    xgid = "XGID=-b----E-C---eE---c-e----B-:0:0:1:00:2:9:0:13:10"
    (tmp_path / "lines").write_text(f"start\t3-1\nnonsense\t3-1\n{xgid}\n")
    assert run(["hint", "--level", "expert", "--batch", str(tmp_path / "lines")]) == 2
    play, error, cube = map(json.loads, capsys.readouterr().out.splitlines())
    assert "plays" in play
    assert "nonsense" in error["error"]
    assert "match_chance" in cube["cube"]


def test_a_rollout_repeats_with_its_seed_on_any_number_of_cores(answer):
    question = "rollout", "start", "4-1", "--games", 100, "--truncate", 3, "--play", "13/8"
    first = answer(*question, "--jobs", 1)
    assert answer(*question, "--jobs", 2, "--seed", first["seed"]) == first
    assert "13/8" in [play["play"] for play in first["plays"]]
    assert all(play["games"] == 100 and play["stderr"] > 0 for play in first["plays"])


def test_a_rollout_judges_the_cube(answer, nardi):
    cube = answer("rollout", "6 / 6", "--games", 36)["cube"]
    assert (cube["double"], cube["take"], cube["stderr"]) == (
        True,
        True,
        pytest.approx(0, abs=1e-5),
    )
    assert "Double, take  +1.000  ± 0.000" in nardi("rollout", "6 / 6", "--games", 36)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["hint", "start", "--play", "24/18"], "needs dice"),
        (["hint", "start", "3-1", "--plies", "5"], "--plies"),
        (["hint", "start", "3-1", "--level", "boss"], "--level"),
        (["hint", "start", "3-1", "--weights", "nowhere.npz"], "nowhere.npz"),
        (["hint", "6 / -"], "over"),
        (["rollout", "start", "3-1", "--games", "0"], "games"),
    ],
)
def test_bad_input_is_one_line_that_names_the_cause(nardi, arguments, cause):
    [line] = nardi(*arguments, status=2).splitlines()
    assert cause in line


def test_the_answer_to_a_double_says_whose_chances_it_shows(nardi, answer):
    doubled = "XGID=-b----E-C---eE---c-e----B-:0:0:1:D:0:0:0:7:10"
    printed = nardi("hint", doubled, "--plies", 0)
    assert printed.startswith("The chances and equities are the doubler's.")
    assert "The doubler's chance of winning the match" in printed
    assert answer("hint", doubled, "--plies", 0)["cube"]["seen_by"] == "doubler"
