import json
import zipfile

import pytest
from support.matches import FIXTURES, SHORT_MAT

from nardi.cli.main import run

QUICK = ["--level", "expert", "--no-recheck"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "2025").mkdir()
    (tmp_path / "2025" / "a.MAT").write_text(SHORT_MAT, encoding="cp1251")
    (tmp_path / "b.txt").write_text(SHORT_MAT.replace("Takes", "Shrugs"), encoding="utf-8")
    (tmp_path / "c.nardi").write_text("Variant: long\n65: 24/18 24/19\nB forfeits 3 time\n")
    return tmp_path


def answers(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_damaged_file_in_a_folder_does_not_stop_the_rest(folder, capsys, jobs):
    assert run(["analyse", ".", "missing.mat", "--json", "--jobs", jobs, *QUICK]) == 2
    first, damaged, third, missing = answers(capsys)
    assert [player["name"] for player in first["players"]] == ["Анна Петрова", "Boris"]
    assert [(game["winner"], game["points"]) for game in first["games"]] == [(0, 2), (1, 1)]
    assert damaged["error"].startswith("b.txt: line 11: cannot read 'Shrugs'")
    assert third["variant"] == "long"
    assert "missing.mat" in missing["error"]


def test_illegal_plays_and_forfeits_are_reported_with_exit_status_0(folder, capsys):
    assert run(["analyse", "c.nardi", *QUICK]) == 0
    out = capsys.readouterr().out
    assert "24/19 24/18 is illegal" in out
    assert "Player 1 wins 3 (loss on time)" in out


def test_several_matches_share_one_page_one_sheet_and_a_pooled_rating(folder, capsys):
    files = ["2025/a.MAT", "2025", "--jobs", "1"]
    assert run(["analyse", *files, "--html", "all.html", "--csv", "all.csv", *QUICK]) == 0
    assert "Over all files" in capsys.readouterr().out
    page = (folder / "all.html").read_text(encoding="utf-8")
    assert (page.count("<article "), page.count("</html>")) == (2, 1)
    assert (folder / "all.csv").read_text(encoding="utf-8-sig").count("file,date") == 1


def test_a_report_never_overwrites_a_match(folder, capsys):
    assert run(["analyse", "--html", "b.txt", "c.nardi"]) == 2
    assert "Shrugs" in (folder / "b.txt").read_text(encoding="utf-8")


def test_a_rule_on_the_command_line_replaces_the_files(folder, capsys):
    assert run(["analyse", "c.nardi", "--rule", "head_limit=2", "--json", *QUICK]) == 0
    assert answers(capsys)[0]["players"][0]["illegal"] == 0


def test_a_level_that_errs_on_purpose_does_not_judge(folder, capsys):
    assert run(["analyse", "c.nardi", "--level", "beginner", "--json"]) == 0
    assert answers(capsys)[0]["level"] == "expert"


@pytest.mark.parametrize("flags", [["--level", "guru"], ["--plies", "5"], ["--variant", "lang"]])
def test_a_bad_option_is_one_line_before_any_file_is_read(folder, capsys, flags):
    assert run(["analyse", ".", *flags]) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)


def test_a_match_is_added_to_a_library(folder, capsys):
    flags = ["--library", "--database", str(folder / "club.db"), *QUICK]
    assert run(["analyse", "2025", *flags]) == 0
    assert "library" in capsys.readouterr().err


def test_a_zip_file_is_analysed_match_by_match_in_the_encoding_that_is_named(folder, capsys):
    with zipfile.ZipFile("all.zip", "w") as archive:
        archive.writestr("a.mat", SHORT_MAT.encode("cp866"))
        archive.writestr("b.bgf", '{"format":"BGF"}\n')
    assert run(["analyse", "all.zip", "--encoding", "cp866", "--jobs", "1", "--json", *QUICK]) == 2
    first, second = answers(capsys)
    assert (first["file"], first["players"][0]["name"]) == ("all.zip/a.mat", "Анна Петрова")
    assert second["error"].startswith("all.zip/b.bgf: Nardi does not read BGBlitz files")


def test_a_librarys_export_is_restored_and_not_analysed_again(folder, capsys):
    export = FIXTURES / "exports" / "first-release.zip"
    assert run(["analyse", str(export), "--database", str(folder / "club.db")]) == 0
    printed = capsys.readouterr()
    assert (printed.out, "Matches restored: 1." in printed.err) == ("", True)


def test_two_reports_cannot_share_a_file(folder, capsys):
    assert run(["analyse", "c.nardi", "--html", "out", "--csv", "./out"]) == 2
    assert "the same file" in capsys.readouterr().err
