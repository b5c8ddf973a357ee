"""A command replaces a file only with a whole new one."""

import io
import sys

import pytest
from support.disks import disk_full_after
from support.matches import SHORT_MAT

from nardi.cli import review_outputs
from nardi.cli.main import run
from nardi.formats.matches import read_match

ANALYSE = ["analyse", "--level", "expert", "--no-recheck", "--jobs", "1"]
REPORTS = ["--html", "old.html", "--csv", "old.csv"]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.mat").write_text(SHORT_MAT, encoding="utf-8")
    for name in ("old.html", "old.csv"):
        (tmp_path / name).write_text("last week's report")
    return tmp_path


def test_an_analysis_that_reads_no_match_leaves_the_old_reports(folder):
    before = contents(folder)
    assert run([*ANALYSE, "missing.mat", *REPORTS]) == 2
    assert run([*ANALYSE, "missing.mat", "--html", "new.html"]) == 2
    assert contents(folder) == before


def test_a_batch_with_one_bad_file_reports_the_rest(folder):
    assert run([*ANALYSE, "missing.mat", "a.mat", *REPORTS]) == 2
    assert (folder / "old.html").read_text(encoding="utf-8").rstrip().endswith("</html>")
    assert "Boris" in (folder / "old.csv").read_text(encoding="utf-8")


def test_ctrl_c_during_a_batch_leaves_the_old_reports(folder, monkeypatch):
    def interrupt(_outcome):
        raise KeyboardInterrupt

    before = contents(folder)
    monkeypatch.setattr(review_outputs, "_report_error", interrupt)
    assert run([*ANALYSE, "a.mat", "missing.mat", *REPORTS]) == 130
    assert contents(folder) == before


@pytest.mark.parametrize("report", [REPORTS[:2], REPORTS[2:]], ids=["html", "csv"])
def test_a_full_disk_leaves_the_old_report(folder, capsys, report):
    assert run([*ANALYSE, "a.mat", *report]) == 0
    before = contents(folder)
    with disk_full_after(300):
        assert run([*ANALYSE, "a.mat", *report]) == 2
    assert f"nardi: {report[1]}: File too large" in capsys.readouterr().err
    assert contents(folder) == before


def test_a_full_disk_neither_ends_a_match_nor_cuts_its_record(folder, monkeypatch, capsys):
    def play(name):
        monkeypatch.setattr(sys, "stdin", io.StringIO("take\nroll\nmoves\n1\n" * 2000))
        return run(["play", "--seed", "1", "--match", "3", "--variant", "long", "--save", name])

    assert play("whole.nardi") == 0
    whole = read_match("whole.nardi")
    capsys.readouterr()
    with disk_full_after((folder / "whole.nardi").stat().st_size - 1):
        assert play("cut.nardi") == 2
    assert "the match." in capsys.readouterr().out
    kept = read_match("cut.nardi")
    assert len(kept.games) == len(whole.games) - 1
    assert kept.game.is_over
