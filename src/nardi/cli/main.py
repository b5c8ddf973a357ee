"""The `nardi` command: the list of subcommands, and the handling of their errors."""

import gc
import logging
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

import click

from nardi.errors import NardiError

BAD_INPUT, INTERRUPTED = 2, 130

# Each is `command` in the module of its name. With the summaries here, --help imports no module.
COMMANDS = {
    "serve": "Serve the board in the browser, and the HTTP API.",
    "club": "List or remove a server's players and tournaments.",
    "play": "Play a game or match in the terminal.",
    "variants": "List the games.",
    "rules": "Explain one game, or print it as a rule file.",
    "moves": "List the legal plays of a roll.",
    "hint": "Rank the plays of a roll, or judge the cube.",
    "rollout": "The same as hint, by playing the position out many times.",
    "cube": "Show take points, the doubling window and market losers.",
    "rolls": "Show the best play and the equity of each of the 21 rolls.",
    "race": "Count a race: pips, effective pips and the Keith count.",
    "met": "Show a game's match equity table.",
    "book": "Show the opening book: first rolls and their replies.",
    "analyse": "Find every error in a match.",
    "convert": "Convert a match, or a position and its IDs.",
    "duel": "Measure two players against each other.",
    "train": "Learn a game by self-play.",
    "dice": "Test recorded throws, or verify a match's dice.",
    "external": "Play as GNU Backgammon's external player.",
}


class _LazyCommands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in COMMANDS:
            from nardi.game.rules.options import suggest

            raise click.UsageError(f"unknown command {cmd_name!r}: {suggest(cmd_name, COMMANDS)}")
        command: click.Command = import_module(f"nardi.cli.commands.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))


@click.group(
    "nardi",
    cls=_LazyCommands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog="Each command has its own --help.",
)
@click.version_option(package_name="nardi")
def cli() -> None:
    """Play, learn and analyse backgammon, long nardi and their variants."""


def run(args: Sequence[str] | None = None) -> int:
    """Run a command line, and return its exit status. Bad input is one line on standard error."""
    try:
        status = cli.main(
            _with_xgids_labelled(sys.argv[1:] if args is None else args),
            "nardi",
            standalone_mode=False,
        )
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except click.ClickException as error:
        needs_quotes = "extra argument" in error.message
        return _fail(error.format_message() + ": put quotes round text with spaces" * needs_quotes)
    except NardiError as error:
        return _fail(str(error))
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except (click.Abort, KeyboardInterrupt):
        click.echo("Stopped.", err=True)
        return INTERRUPTED
    return status if isinstance(status, int) else 0


def _with_xgids_labelled(args: Sequence[str]) -> list[str]:
    """An XGID without its label begins with a hyphen, and would be taken for an option."""
    return [f"XGID={arg}" if re.match(r"-[-A-Pa-p]{25}:\d", arg) else arg for arg in args]


def _fail(cause: str) -> int:
    click.echo(f"nardi: {' '.join(cause.split())}", err=True)
    return BAD_INPUT


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        # A player's name may have characters that the terminal's encoding lacks.
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")
    logging.basicConfig(format="%(message)s")
    # Importing Numba makes many objects. Collecting garbage would take a quarter of a short run.
    gc.set_threshold(100_000)
    status = run()
    gc.freeze()
    sys.exit(status)
