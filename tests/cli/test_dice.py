import json

import pytest

from nardi.cli.main import run
from nardi.formats.matches import write_match
from nardi.game.committed_dice import PROOF_KEY, CommittedDice, digest
from nardi.game.match import Match


@pytest.fixture
def file(tmp_path):
    return tmp_path / "throws.txt"


def test_a_loaded_die_gets_its_verdict_and_a_histogram(file, capsys):
    file.write_text("1: 20\n2: 20\n3: 20\n4: 20\n5: 40\n6: 80\n")
    assert run(["dice", "test", str(file)]) == 0
    out = capsys.readouterr().out
    assert "Verdict: unfair" in out
    assert [line.count("#") for line in out.splitlines()[1:7]] == [10, 10, 10, 10, 20, 40]


def test_json_has_the_counts_and_notices_stay_out_of_it(file, capsys):
    file.write_text("face,count\n1,17\n2,17\n3,17\n4,17\n5,16\n6,16\n")
    assert run(["dice", "test", str(file), "--json"]) == 0
    printed = capsys.readouterr()
    answer = json.loads(printed.out)
    assert (answer["throws"], answer["counts"]) == (100, [17, 17, 17, 17, 16, 16])
    assert (answer["verdict"], round(answer["p_value"], 2)) == ("fair", 1.0)
    assert "tally" in printed.err


def test_sessions_add_up_in_a_log_and_are_compared(file, tmp_path, capsys):
    for session, text in [
        ("May", "1x30 2x9 3x9 4x9 5x9 6x9"),
        ("June", "1x9 2x9 3x9 4x9 5x9 6x30"),
    ]:
        file.write_text(text)
        flags = ["--log", str(tmp_path / "red.csv"), "--session", session, "--json"]
        assert run(["dice", "test", str(file), *flags]) == 0
    log = json.loads(capsys.readouterr().out.splitlines()[-1])["log"]
    assert (log["throws"], [group["name"] for group in log["groups"]]) == (150, ["May", "June"])
    assert log["tests"][-1]["name"] == "difference"
    assert log["tests"][-1]["corrected"] < 0.05


def test_a_log_and_a_file_that_is_said_to_grow_get_the_sequential_test(file, tmp_path, capsys):
    def judged(*args):
        assert run(["dice", "test", *map(str, args), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    file.write_text("1x15 2x15 3x15 4x15 5x12 6x30")
    once, log = judged(file), tmp_path / "red.csv"
    assert (once["sequential"], once["verdict"]) == (False, "unfair")
    for report in (judged(file, "--sequential"), judged(file, "--log", log)["log"], judged(log)):
        assert (report["sequential"], report["verdict"]) == (True, "fair")
        assert report["power"]["findable_share"] > once["power"]["findable_share"]
    assert run(["dice", "test", str(log), "--log", str(log)]) == 2
    assert "add the log to itself" in capsys.readouterr().err


def test_an_unclear_column_gets_no_verdict_until_the_columns_are_named(file, capsys):
    file.write_text("".join(f"{1 + n // 18},{1 + n * 5 % 6 // 2 + n % 2 * 3}\n" for n in range(36)))
    assert run(["dice", "test", str(file)]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert "--columns" in printed.err
    assert run(["dice", "test", str(file), "--columns", "2"]) == 0
    assert capsys.readouterr().out.startswith("36 throws")


def committed_record():
    dice = CommittedDice(digest("seed"), fresh=False)
    dice.start_chain(0, digest("mine"))
    match = Match("long", dice=dice)
    for _ in range(12):
        match.apply(match.legal_actions[0])
    match.metadata[PROOF_KEY] = json.dumps(dice.proof(reveal=True))
    return write_match(match, ".nardi")


def test_committed_dice_verify_from_the_record_until_a_roll_is_added(file, capsys):
    file.write_text(record := committed_record())
    assert run(["dice", "verify", str(file)]) == 0
    file.write_text(record.replace("\nopening", "\nopening 6-6\nopening", 1))
    assert run(["dice", "verify", str(file), "--json"]) == 1
    assert json.loads(capsys.readouterr().out.splitlines()[-1])["valid"] is False


def test_a_match_without_a_commitment_cannot_be_verified(file, capsys):
    file.write_text("Variant: long\n65: 24/13\n")
    assert run(["dice", "verify", str(file)]) == 2
    assert "no dice commitment" in capsys.readouterr().err


def test_throws_that_a_log_has_are_added_again_only_under_a_new_name(tmp_path, capsys):
    sheet, log = tmp_path / "throws.txt", tmp_path / "red.csv"
    first, more, tally = "6-5 3-1 4-4 2-1 5-2 6-3 1-4\n", "2-2 5-1\n", "8 7 9 10 6 8"

    def logged(text, *flags):
        sheet.write_text(text)
        assert run(["dice", "test", str(sheet), "--log", str(log), "--json", *flags]) == 0
        output = capsys.readouterr()
        return json.loads(output.out)["log"]["throws"], "in the log already" in output.err

    assert logged(first, "--session", "May") == (14, False)
    assert logged(first, "--session", "May") == logged(first) == (14, True)
    assert logged(first + more) == logged(first + more) == (18, True)
    assert (logged(tally), logged(tally)) == ((66, False), (66, True))
    assert logged(first, "--session", "June") == (80, True)
