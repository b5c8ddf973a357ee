"""The manual's examples, tables and links, against the product."""

import io
import re
import runpy
import shlex
from pathlib import Path

import pytest

from nardi import nardi_id, read_moment, variant_ids
from nardi.cli.main import COMMANDS, run
from nardi.game.rules.options import OPTIONS

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *DOCS.rglob("*.md")]


def page(name):
    return (DOCS / name).read_text("utf-8")


@pytest.mark.parametrize("name", ["rule-files", "positions", "command-line"])
def test_each_shown_command_prints_what_the_page_shows(name, capsys):
    blocks = "".join(re.findall(r"```console\n(.*?)```", page(f"reference/{name}.md"), re.DOTALL))
    examples = blocks.split("$ nardi ")[1:]
    assert examples
    for example in examples:
        command, _, shown = example.partition("\n")
        run(shlex.split(command))
        assert "".join(capsys.readouterr()) == shown


def test_the_diagrams_are_what_the_renderer_draws():
    drawn = runpy.run_path(str(DOCS / "draw_diagrams.py"))["diagrams"]()
    assert set(re.findall(r"images/rules/(.+?)\.svg", page("guide/rules.md"))) == set(drawn)
    assert all(page(f"images/rules/{name}.svg") == svg + "\n" for name, svg in drawn.items())


def test_the_example_ids_are_valid():
    words = re.findall(r"`(N1_[^`]+)`", page("reference/positions.md"))
    assert words
    assert [nardi_id(read_moment(word)) for word in words] == words


def test_every_game_option_and_command_is_in_the_manual():
    assert all(variant in page("guide/rules.md") for variant in variant_ids())
    options = page("reference/rule-files.md").partition("## Options")[2]
    assert re.findall(r"(?m)^\| `(\w+)` \|", options)[: len(OPTIONS)] == list(OPTIONS)
    assert all(f"`nardi {name}" in page("reference/command-line.md") for name in COMMANDS)


def test_the_first_game_is_played_saved_and_reviewed(tmp_path, monkeypatch, capsys):
    play, analyse = re.findall(r"(?m)^nardi (.+)", page("guide/first-game.md"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("\nhint\n1\n" * 3 + "quit\n"))
    assert not run([*shlex.split(play), "--seed", "1"])
    capsys.readouterr()
    assert not run(shlex.split(analyse))
    assert "PR" in capsys.readouterr().out


def links(path):
    """The file and the heading of each link within the project."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", path.read_text("utf-8"))
    return [((path.parent / (file or path.name)).resolve(), heading) for file, heading in found]


def anchors(path):
    headings = re.findall(r"(?m)^#+ (.+)", path.read_text("utf-8"))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    found = [link for path in PAGES for link in links(path)]
    assert len(found) > 50
    assert [file for file, _ in found if not file.exists()] == []
    assert [(file, name) for file, name in found if name and name not in anchors(file)] == []


def test_the_index_lists_every_page():
    listed = {file for file, _ in links(DOCS / "README.md")}
    assert listed == {path.resolve() for path in DOCS.glob("*/*.md")}


def test_the_pages_that_the_code_names_exist():
    named = {
        name
        for folder in ("src", "tests", "benchmarks", "tools")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".py", ".js", ".toml")
        for name in re.findall(r"docs/[\w/-]+\.md", path.read_text("utf-8"))
    }
    assert named
    assert [name for name in named if not (ROOT / name).exists()] == []


def test_the_files_in_where_to_add_exist():
    table = page("internals/architecture.md").partition("## Where to add")[2].partition("\n## ")[0]
    names = re.findall(r"`(\w+/[^`]*)`", table)
    assert len(names) > 10
    roots = ROOT, ROOT / "src" / "nardi"
    assert [name for name in names if not any((root / name).exists() for root in roots)] == []
