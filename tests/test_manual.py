"""The manual's pages on rules, positions and commands, against the product."""

import re
import runpy
import shlex
from pathlib import Path

import pytest

from nardi import nardi_id, read_moment, variant_ids
from nardi.cli.main import COMMANDS, run
from nardi.game.rules.options import OPTIONS

DOCS = Path(__file__).parents[1] / "docs"


def page(name):
    return (DOCS / name).read_text("utf-8")


@pytest.mark.parametrize("name", ["rule-files.md", "positions.md", "command-line.md"])
def test_each_shown_command_prints_what_the_page_shows(name, capsys):
    blocks = "".join(re.findall(r"```console\n(.*?)```", page(name), re.DOTALL))
    examples = blocks.split("$ nardi ")[1:]
    assert examples
    for example in examples:
        command, _, shown = example.partition("\n")
        run(shlex.split(command))
        assert "".join(capsys.readouterr()) == shown


def test_the_diagrams_are_what_the_renderer_draws():
    drawn = runpy.run_path(str(DOCS / "draw_diagrams.py"))["diagrams"]()
    assert set(re.findall(r"images/rules/(.+?)\.svg", page("rules.md"))) == set(drawn)
    assert all(page(f"images/rules/{name}.svg") == svg + "\n" for name, svg in drawn.items())


def test_the_example_ids_are_valid():
    words = re.findall(r"`(N1_[^`]+)`", page("positions.md"))
    assert words
    assert [nardi_id(read_moment(word)) for word in words] == words


def test_every_game_option_and_command_is_in_the_manual():
    assert all(variant in page("rules.md") for variant in variant_ids())
    options = page("rule-files.md").partition("## Options")[2]
    assert re.findall(r"(?m)^\| `(\w+)` \|", options)[: len(OPTIONS)] == list(OPTIONS)
    assert all(f"`nardi {name}" in page("command-line.md") for name in COMMANDS)


def test_every_link_leads_to_a_file():
    links = [
        path.parent / target
        for path in [DOCS.parent / "README.md", *DOCS.glob("*.md")]
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", path.read_text("utf-8"))
    ]
    assert len(links) > 50
    assert [link for link in links if not link.exists()] == []
