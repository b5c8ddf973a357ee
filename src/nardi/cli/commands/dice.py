"""`nardi dice test` and `nardi dice verify`."""

import sys
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from nardi.cli.options import json_option
from nardi.cli.output import echo_json, notice

if TYPE_CHECKING:
    from nardi.analysis.dice.fairness import DiceReport

BAR_WIDTH = 40


@click.group("dice")
def command() -> None:
    """Test recorded throws, or verify a match's dice."""


@command.command("test")
@click.argument("file")
@click.option(
    "--log",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="LOG",
    help="Add the throws to this die's log, and judge all its sessions.",
)
@click.option("--session", metavar="NAME", help="Their name in the log.  [default: today's date]")
@json_option
def judge(file: str, log: Path | None, session: str | None, as_json: bool) -> None:
    """Judge recorded throws, and say how large a bias they could have missed.

    FILE is a list, a spreadsheet, a tally, a die's log or a match; - is standard input.
    """
    from nardi.analysis.dice.fairness import judge_throws
    from nardi.formats.dice_logs.files import add_to_log, read_throws
    from nardi.formats.matches import MAX_BYTES

    if session and not log:
        raise click.UsageError("--session names throws in a log: give --log too")
    if log and log.exists() and file != "-" and log.resolve() == Path(file).resolve():
        raise click.UsageError("that would add the log to itself: leave out --log")
    throws = read_throws(sys.stdin.buffer.read(MAX_BYTES + 1) if file == "-" else file)
    report, logged = judge_throws(throws), None
    if log:
        logged = judge_throws(add_to_log(log, session or date.today().isoformat(), throws))
    for note in throws.notes:
        notice(note)
    if as_json:
        echo_json(report.to_dict() | ({"log": logged.to_dict()} if logged else {}))
        return
    click.echo("\n".join(_lines(report)))
    if logged and logged.throws.total > throws.total:
        click.echo("\n".join(["", f"All sessions in {log}:", *_lines(logged)]))


def _lines(report: "DiceReport") -> Iterator[str]:
    from nardi.analysis.reports.text_report import table
    from nardi.text import one_line

    throws = report.throws
    yield f"{throws.total} throws"
    for face, count in enumerate(throws.counts, 1):
        bar = "#" * round(BAR_WIDTH * count / max(throws.counts))
        yield f"  {face}  {bar:{BAR_WIDTH}} {count:6} {count / throws.total:6.1%}"
    if throws.groups:
        rows = [(one_line(name), *map(str, group.counts)) for name, group in throws.groups.items()]
        yield from ("", *table([("", *"123456"), *rows]))
    yield from ("", "p-value  corrected")
    for check in report.checks:
        yield f"{check.p_value:7.3f}  {check.corrected:9.3f}  {one_line(str(check.finding))}"
    yield from ("", f"Verdict: {report.verdict} (p = {report.p_value:.2g})")
    yield from (one_line(str(line)) for line in report.summary())


@command.command("verify")
@click.argument("file")
@json_option
def verify(file: str, as_json: bool) -> None:
    """Check a match's dice against its commitment. The exit status is 1 if they do not follow.

    FILE is the .nardi record of a match that was played on a Nardi server.
    """
    from nardi.formats.matches import read_match
    from nardi.game.committed_dice import verify_match

    check = verify_match(read_match(file))
    if as_json:
        echo_json(check.to_dict())
    else:
        click.echo(f"{check.message}\nCommitment: {check.commitment}")
    if not check.valid:
        raise click.exceptions.Exit(1)
