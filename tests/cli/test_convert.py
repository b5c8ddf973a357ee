import io
import json
import zipfile
from pathlib import Path

import pytest
from PIL import Image
from support.disks import disk_full_after
from support.matches import SHORT_MAT, plays, results
from support.moments import at

from nardi.cli.main import run
from nardi.drawing import board_svg
from nardi.formats.matches import read_match
from nardi.formats.matches.sources import iter_match_files


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.mat").write_text(SHORT_MAT, encoding="utf-8")
    return tmp_path


def test_a_match_survives_a_trip_through_every_format():
    for source, target in [("a.mat", "b.SGF"), ("b.SGF", "c.nardi"), ("c.nardi", "d.txt")]:
        assert run(["convert", source, target]) == 0
    first, last = read_match("a.mat"), read_match("d.txt")
    assert (plays(last), results(last)) == (plays(first), results(first))
    assert (last.players, last.metadata) == (first.players, first.metadata)


@pytest.mark.parametrize(
    "arguments",
    [
        ["a.mat", "out.xg"],
        ["a.mat", "a.mat"],
        ["missing.mat", "out.sgf"],
        ["a.mat", "no/such/folder.sgf"],
        ["start", "out.svg", "--dice", "6-5", "--play", "24/1"],
    ],
)
def test_a_refusal_is_one_line_and_writes_nothing(folder, capsys, arguments):
    assert run(["convert", *arguments]) == 2
    assert capsys.readouterr().err.count("\n") == 1
    assert [path.name for path in folder.iterdir()] == ["a.mat"]


def test_a_position_is_drawn_with_a_play(folder):
    flags = ["--variant", "long", "--dice", "65", "--play", "24/13"]
    assert run(["convert", "start", "out.svg", *flags]) == 0
    moment = at("long", "24:15 / 24:15", "65")
    assert (folder / "out.svg").read_text() == board_svg(moment, moment.parse_play("24/13"))


def test_the_last_position_of_a_match_is_drawn():
    assert run(["convert", "a.mat", "out.png"]) == 0
    with Image.open("out.png") as image:
        assert (image.format, image.width) == ("PNG", 960)


IDS = {
    "nardi_id": "N1_backgammon_1B4e1c3Ee3C1E4b1_w0_play31_1_0-0-0_f422",
    "xgid": "XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10",
    "gnubg_id": "4HPwATDgc/ABMA:cIkFAAAAAAAE",
    "ogid": "11ccccchhhjjjjj:66666888dddddoo:N0N:13:W:R:0:0:0:0",
}


@pytest.mark.parametrize("source", [*IDS.values(), IDS["xgid"].removeprefix("XGID=")])
def test_any_id_is_turned_into_any_other(capsys, source):
    assert run(["convert", source, "--json"]) == 0
    assert json.loads(capsys.readouterr().out).items() > IDS.items()
    assert run(["convert", source, "xgid"]) == run(["convert", source, "--to", "gnubg"]) == 0
    assert capsys.readouterr().out.split() == [IDS["xgid"], IDS["gnubg_id"]]


def test_only_the_ids_that_fit_a_game_are_printed(capsys):
    assert run(["convert", "start", "--variant", "long", "--json"]) == 0
    assert list(json.loads(capsys.readouterr().out)) == ["nardi_id", "position"]
    assert run(["convert", "start", "xgid", "--variant", "long"]) == 2


@pytest.mark.parametrize("name", ["saved.sgf", "saved.nardi"])
def test_a_position_is_saved_as_a_file_that_other_commands_take(capsys, name):
    assert run(["convert", IDS["xgid"], name]) == run(["moves", name, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["id"] == IDS["nardi_id"]


def test_pasted_text_is_read_from_standard_input(capsys, monkeypatch):
    text = f"{IDS['xgid']}\r\n\r\nX:Ann   O:Bob\r\n"
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert run(["convert", "-", "ogid"]) == 0
    assert capsys.readouterr().out == IDS["ogid"] + "\n"


@pytest.mark.parametrize("target", ["out", "out.zip"])
def test_each_match_of_a_zip_file_is_converted_and_a_damaged_one_is_reported(capsys, target):
    with zipfile.ZipFile("all.zip", "w") as archive:
        for name, text in {"../a.mat": SHORT_MAT, "b/a.mat": SHORT_MAT, "c.mat": "?"}.items():
            archive.writestr(name, text)
    assert run(["convert", "all.zip", target, "--to", "sgf"]) == 2
    assert capsys.readouterr().err.startswith("nardi: all.zip/c.mat: not a match")
    files = list(iter_match_files(target))
    assert [Path(file.name).name for file in files] == ["a-2.sgf", "a.sgf"]
    assert all(plays(read_match(file.data)) == plays(read_match("a.mat")) for file in files)


def test_an_encoding_may_be_named_and_is_reported(folder, capsys):
    (folder / "dos.mat").write_text(SHORT_MAT, encoding="cp866")
    assert run(["convert", "dos.mat", "b.sgf", "--encoding", "cp866"]) == 0
    assert capsys.readouterr().err == "The text was read as ibm866.\n"
    assert read_match("b.sgf").players == read_match("a.mat").players


def test_a_full_disk_leaves_the_old_file_as_it_was(folder):
    (folder / "old.sgf").write_text("old")
    with disk_full_after(20):
        assert run(["convert", "a.mat", "old.sgf"]) == 2
    assert (folder / "old.sgf").read_text() == "old"


def test_out_with_a_files_extension_never_becomes_a_folder(folder, capsys):
    assert run(["convert", "a.mat", "b.sgf", "--to", "sgf"]) == 0
    assert (folder / "b.sgf").is_file()
    assert run(["convert", "a.mat", "b.mat", "--to", "sgf"]) == 2
    assert "leave out --to" in capsys.readouterr().err
    assert not (folder / "b.mat").exists()


def test_a_misspelt_kind_of_id_is_answered_with_the_kinds(capsys):
    assert run(["convert", "start", "gnu"]) == 2
    assert "xgid, gnubg, ogid" in capsys.readouterr().err


def test_the_id_of_a_whole_match_is_said_to_be_its_last_position(capsys):
    assert run(["convert", "a.mat", "nardi"]) == 0
    assert "its last position" in capsys.readouterr().err
