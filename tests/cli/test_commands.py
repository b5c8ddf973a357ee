"""`nardi` itself, and `variants`, `rules` and `moves`."""

import io
import json
import subprocess
import sys

import pytest

from nardi import Moment, load_rules, nardi_id, variant_ids
from nardi.cli.main import COMMANDS, run

XGID = "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"


@pytest.fixture
def ask(capsys):
    def ask(*args, status=0):
        assert run([*map(str, args), "--json"]) == status
        answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        return answers if "--batch" in args else answers[0]

    return ask


def test_help_for_every_command_imports_neither_numba_nor_numpy():
    script = (
        "import sys; from nardi.cli.main import COMMANDS, run\n"
        "assert run(['--help']) == 0 and not any(run([name, '--help']) for name in COMMANDS)\n"
        "assert not {'numba', 'numpy'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert all(f"Usage: nardi {name} " in done.stdout for name in COMMANDS)


def test_variants_lists_every_game(ask):
    assert [game["id"] for game in ask("variants")] == list(variant_ids())


def test_rules_explains_the_options_in_force(capsys):
    assert run(["rules", "long", "--rule", "block_check=step"]) == 0
    assert "after every step" in " ".join(capsys.readouterr().out.split())


def test_a_printed_rule_file_works_as_a_variant(capsys, ask, tmp_path):
    assert run(["rules", "long", "--rule", "head_limit=0", "--toml"]) == 0
    (tmp_path / "free.toml").write_text(capsys.readouterr().out)
    plays = ask("moves", "start", "21", "--variant", tmp_path / "free.toml")["plays"]
    assert {play["play"] for play in plays} == {"24/21", "24/23 24/22"}


def test_moves_gives_each_result_with_the_mover_still_first(ask):
    plays = ask("moves", "24:15 / 24:15", "5 6", "--variant", "long")["plays"]
    assert plays == [{"play": "24/13", "after": "24:14 13 / 24:15"}]


def test_moves_takes_and_gives_pins(ask):
    plays = ask("moves", "18 9p / 16 9", "2-1", "--variant", "plakoto")["plays"]
    assert plays == [{"play": "18/15", "after": "15 9p / 16 9"}]
    plays = ask("moves", "19 9p / 16 9", "2-1", "--variant", "plakoto")["plays"]
    assert plays == [{"play": "19/16*", "after": "16 9p / 16 9p"}]


def test_a_position_of_a_mixed_match_is_given_with_its_game(ask, capsys):
    question = "moves", "24:15 / 24:15", "6-6", "--variant", "tavli"
    answer = ask(*question, "--game", "fevga", "--match", 5)
    assert [play["play"] for play in answer["plays"]] == ["24/18"]
    assert "_5-0-0_g3_tavli_" in answer["id"]
    assert ask(*question, "--game", 3, "--match", 5) == ask("moves", answer["id"]) == answer
    assert (
        "_g3_tavli_higher-die-false" in ask("moves", answer["id"], "--rule", "higher_die=no")["id"]
    )
    for args, cause in [
        (question, "tavli is a match of several games: choose one of portes, plakoto, fevga"),
        ((*question, "--game", "long"), "tavli has no game 'long'"),
        (("moves", "start", "6-5", "--game", "fevga"), "--game needs a mixed match"),
        (("moves", answer["id"], "--variant", "tabla"), "is of fevga, but --variant is tabla"),
        (("train", "--variant", "tabla"), "choose one of portes, gul-bara, plakoto"),
    ]:
        assert run(list(args)) == 2
        assert cause in capsys.readouterr().err


def test_a_roll_that_cannot_be_played_has_no_plays(ask):
    assert ask("moves", "bar / 6:2", "66")["plays"] == []


def test_a_nardi_id_brings_its_game_which_rule_can_change(ask):
    word = nardi_id(Moment.from_position("long", "24:15 / 24:14 4", "6-2"))
    assert ask("moves", word)["plays"][0]["play"] == "24/22 24/18"
    changed = ask("moves", word, "--rule", "first_turn=doubles", "--rule", "block_check=step")
    assert changed["plays"][0]["play"] == "24/18"


def test_the_score_and_cube_options_reach_the_moment(ask):
    options = "--match 7 --score 2-4 --cube 4 --owner opponent --mover black"
    assert "_b0_play21_4o_7-2-4_" in ask("moves", "start", "21", *options.split())["id"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bad_line_of_a_batch_gets_an_error_and_the_rest_go_on(ask, tmp_path, encoding):
    lines = ["6 / 6\t6-5", "6 / 6\t7-1", "", "x" * 9000, XGID, "6 / 6  5-6", '"6 / 6";"65";']
    (tmp_path / "batch").write_text("\r\n".join(lines), encoding)
    answers = ask("moves", "--batch", tmp_path / "batch", status=2)
    assert [len(answer.get("plays", "")) for answer in answers] == [1, 0, 0, 16, 1, 1]
    assert "not 7" in answers[1]["error"]
    assert "at most" in answers[2]["error"]


def test_a_batch_is_read_from_standard_input(ask, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"start\t66\nstart\t33\n")))
    answers = ask("moves", "--variant", "long", "--batch", "-")
    assert [len(answer["plays"]) for answer in answers] == [1, 2]


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["mvoes"], "did you mean moves?"),
        (["moves", "start", "71"], "not 7"),
        (["moves", "start"], "no dice"),
        (["moves"], "give a POSITION"),
        (["moves", "24:16 / 6", "21"], "16 checkers"),
        (["moves", "6 / -", "21"], "over"),
        (["moves", "6", "/", "6", "21"], "quotes"),
        (["moves", XGID[:-9]], "damaged"),
        (["moves", XGID, "--variant", "long"], "that ID is of backgammon"),
        (["moves", "start", "21", "--rule", "jacobi=true"], "did you mean jacoby?"),
        (["moves", "start", "21", "--rule", "jacoby"], "KEY=VALUE"),
        (["moves", "start", "21", "--score", "1-2"], "needs --match"),
        (["moves", "start", "21", "--colour"], "--colour"),
        (["moves", "--batch", "no-such-file"], "no-such-file"),
        (["rules", "lung"], "did you mean long?"),
    ],
)
def test_bad_input_exits_2_with_one_line(capsys, args, cause):
    assert run(args) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_rules_as_json_has_every_option(ask):
    assert ask("rules", "kush")["rules"] == load_rules("kush").to_dict()
