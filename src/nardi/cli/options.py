"""Options that several commands share. Each decorator names the arguments that it passes on."""

import functools
from collections.abc import Callable, Iterable
from typing import Any

import click

from nardi.errors import RulesError, quoted
from nardi.game.rules.files import load_rules
from nardi.text import find_encoding

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]


def stacked(*decorators: Decorator) -> Decorator:
    """Several decorators as one, in the order in which they would be written."""
    return lambda command: functools.reduce(lambda f, wrap: wrap(f), reversed(decorators), command)


json_option = click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")

seed_option = click.option(
    "--seed", type=click.IntRange(0, 2**63 - 1), metavar="N", help="Make the run repeatable."
)

jobs_options = stacked(
    click.option(
        "--jobs",
        type=click.IntRange(1, 1024),
        metavar="N",
        help="How many cores to use.  [default: all]",
    ),
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster instead."),
)

encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=lambda _context, _option, name: name and find_encoding(name).name,
    help="The encoding of text files, such as windows-1251.  [default: detected]",
)

variant_option = click.option(
    "--variant",
    metavar="ID|FILE",
    help="A game from `nardi variants`, or a rule file.  [default: backgammon]",
)

rule_option = click.option(
    "--rule",
    "settings",
    metavar="KEY=VALUE",
    multiple=True,
    callback=lambda _context, _option, pairs: parse_settings(pairs),
    help="Set one option, such as first_turn=doubles. Repeatable.",
)


def parse_settings(pairs: Iterable[str]) -> dict[str, str]:
    settings = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise RulesError(
                f"--rule takes KEY=VALUE, such as block_check=step, not {quoted(pair)}"
            )
        settings[key.strip().lower().replace("-", "_")] = value.strip().strip("\"'")
    return settings


def rules_options(command: Command) -> Command:
    """--variant and --rule, passed on as `rules`."""

    @variant_option
    @rule_option
    @functools.wraps(command)
    def with_rules(variant: str | None, settings: dict[str, str], **others: Any) -> Any:
        return command(rules=load_rules(variant or "backgammon", **settings), **others)

    return with_rules
