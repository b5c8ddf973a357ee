import pytest
from PIL import Image
from support.matches import SHORT_MAT, plays, results
from support.moments import at

from nardi.cli.main import run
from nardi.drawing import board_svg
from nardi.formats.matches import read_match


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
