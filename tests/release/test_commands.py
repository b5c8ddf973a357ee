"""The command line: its commands, arguments and flags, and what `--json` prints."""

import io
import json
import shlex
import shutil

import click
import pytest

from nardi.cli.main import cli, run
from release.records import DATA, released, shape_changes

RACE = "'6 5 / 6 5'"
MATADOR = "N1_matador_1N6A4o12_w1_name-matador_1_0-0-0_24aa"

# Each command line, with what is typed into it and its exit status.
RUNS = {
    "variants --json": ("", 0),
    "rules long --json": ("", 0),
    "moves start 6-5 --json": ("", 0),
    "moves --batch -": ("start\t6-5\nnonsense\n", 2),
    "hint start 3-1 --level expert --json": ("", 0),
    f"hint {RACE} --beavers --json": ("", 0),
    f"hint {RACE} --match 5 --score 1-2 --json": ("", 0),
    f"hint {MATADOR} --level expert --json": ("", 0),
    "hint --batch - --level expert": ("start\t6-5\nstart\nnonsense\n", 2),
    f"rollout {RACE} 2-1 --games 4 --truncate 3 --stderr 0.001 --seed 1 --jobs 1 --json": ("", 0),
    f"rollout {RACE} --games 4 --seed 1 --jobs 1 --json": ("", 0),
    "analyse match.nardi --level expert --no-recheck --jobs 1 --json": ("", 0),
    "analyse throws.txt --jobs 1 --json": ("", 2),
    "play --position '1 / 6' --level expert --seed 1 --json": ("auto\n" * 5, 0),
    "play --two-players --seed 1 --json": ("quit\n", 0),
    "duel expert random --games 4 --luck --seed 1 --jobs 1 --json": ("", 0),
    "train --variant hypergammon --games 8 --hidden 64 --match-games 4 --out net.npz --seed 1"
    " --jobs 1 --json": ("", 0),
    "dice test throws.txt --log log.csv --session May --json": ("", 0),
    "dice test match.nardi --json": ("", 0),
    "dice verify fair-dice.nardi --json": ("", 0),
}


def run_in(folder, line, monkeypatch, capsys):
    """The exit status of one of the runs, and each line of JSON that it printed."""
    for name in ("match.nardi", "fair-dice.nardi"):
        shutil.copy(DATA / name, folder)
    (folder / "throws.txt").write_text("6-5 3-1 4-4 2-1 5-2 6-3 " * 30)
    monkeypatch.chdir(folder)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(RUNS[line][0].encode())))
    status = run(shlex.split(line))
    return status, [json.loads(printed) for printed in capsys.readouterr().out.splitlines()]


def context_of(line):
    context = click.Context(cli, **cli.context_settings)
    for word in line.split()[1:]:
        assert word in context.command.list_commands(context)
        context = click.Context(context.command.get_command(context, word), context)
    return context


def parameters(context):
    """Flags by each of their spellings, and arguments by their place."""
    every = context.command.get_params(context)
    arguments = [each for each in every if isinstance(each, click.Argument)]
    flags = [each for each in every if each not in arguments]
    return {
        **{f"argument {place}": each for place, each in enumerate(arguments, 1)},
        **{spelling: each for each in flags for spelling in each.opts + each.secondary_opts},
    }


def describe(name, parameter):
    """What must stay exactly as it is."""
    info = parameter.to_info_dict()
    facts = {key: info.get(key) for key in ("default", "envvar", "multiple")}
    if info.get("is_flag"):
        facts["sets"] = "off" if name in parameter.secondary_opts else "on"
    else:
        facts["values"] = parameter.nargs
    return {key: value for key, value in facts.items() if value is not None and value is not False}


@pytest.mark.parametrize("line", released("commands"))
def test_a_command_keeps_its_arguments_and_flags_with_their_defaults(line):
    now = parameters(context_of(line))
    for name, facts in released("commands")[line].items():
        assert name in now
        exact = {key: value for key, value in facts.items() if key not in ("accepts", "required")}
        described = describe(name, now[name])
        if "envvar" not in exact:
            described.pop("envvar", None)
        assert described == exact, name


@pytest.mark.parametrize("line", released("commands"))
def test_a_command_accepts_the_values_that_it_accepted(line):
    context = context_of(line)
    now = parameters(context)
    for name, facts in released("commands")[line].items():
        for value in facts.get("accepts", ()):
            now[name].type.convert(str(value), now[name], context)


@pytest.mark.parametrize("line", released("commands"))
def test_a_command_requires_nothing_new(line):
    required = {name for name, each in parameters(context_of(line)).items() if each.required}
    then = released("commands")[line]
    assert required <= {name for name, facts in then.items() if facts.get("required")}


@pytest.mark.parametrize("line", released("command-output"))
def test_json_output_keeps_its_keys_and_their_types(line, tmp_path, monkeypatch, capsys):
    status, printed = run_in(tmp_path, line, monkeypatch, capsys)
    assert status == RUNS[line][1]
    assert shape_changes(released("command-output")[line], printed) == []


def test_the_spreadsheet_of_an_analysis_keeps_its_columns_in_their_order(tmp_path):
    flags = ["--level", "expert", "--no-recheck", "--jobs", "1", "--csv", str(tmp_path / "out.csv")]
    assert run(["analyse", str(DATA / "match.nardi"), *flags]) == 0
    columns = (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()[0].split(",")
    then = released("stored")["csv_columns"]
    assert columns[: len(then)] == then
