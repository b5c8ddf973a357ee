"""`nardi dice test` and `nardi dice verify`."""

import sys
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import click

from nardi.cli.options import encoding_option, json_option
from nardi.cli.output import echo_json, notice
from nardi.text import one_line

if TYPE_CHECKING:
    from nardi.analysis.dice.fairness import DiceReport
    from nardi.formats.dice_logs.throws import Throws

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
@click.option("--columns", metavar="LIST", help="The columns of throws, such as Red,White or 2,3.")
@click.option(
    "--sequential",
    is_flag=True,
    help="Use a test that stays valid however often you add throws and look again. A log does.",
)
@encoding_option
@json_option
def judge(
    file: str,
    log: Path | None,
    session: str | None,
    columns: str | None,
    sequential: bool,
    encoding: str | None,
    as_json: bool,
) -> None:
    """Judge recorded throws, and say how large a bias they could have missed.

    FILE is a list, a spreadsheet, a tally, a die's log, a match, or a folder or zip file of
    matches; - is standard input.
    """
    from nardi.analysis.dice.fairness import judge_throws
    from nardi.formats.dice_logs.files import read_throws
    from nardi.formats.matches import MAX_BYTES

    if session and not log:
        raise click.UsageError("--session names throws in a log: give --log too")
    source = sys.stdin.buffer.read(MAX_BYTES + 1) if file == "-" else file
    throws = read_throws(source, columns=columns, encoding=encoding)
    report, logged = judge_throws(throws, sequential or throws.is_log or bool(log)), None
    if log:
        if throws.is_log and log.exists() and throws == read_throws(log, encoding=encoding):
            raise click.UsageError("that would add the log to itself: leave out --log")
        logged = judge_throws(_add_session(log, session, throws, encoding), sequential=True)
    for note in throws.notes:
        notice(one_line(str(note)))
    if as_json:
        echo_json(report.to_dict() | ({"log": logged.to_dict()} if logged else {}))
        return
    lines = list(_histogram(throws))
    if logged and logged.throws.total > throws.total:
        lines += ["", f"All sessions in {log}:", *_histogram(logged.throws)]
    # A verdict on each session as well would be one more chance of a false alarm every time.
    click.echo("\n".join([*lines, *_verdict(logged or report)]))


def _add_session(
    log: Path, session: str | None, throws: "Throws", encoding: str | None
) -> "Throws":
    """All that the log then holds. Throws that it has are added again only under a new name."""
    from nardi.formats.dice_logs.files import read_throws
    from nardi.formats.dice_logs.log import add_to_log, read_sessions, without_logged

    sessions = read_sessions(log, encoding)
    new, repeated = without_logged(throws, sessions)
    if repeated:
        known = f"{throws.total - new.total} of these throws are in the log already"
        known += f" ({one_line(', '.join(repeated))})"
        if session and one_line(session) not in sessions:
            notice(f"{known}. They now count twice: if that is a slip, delete the new lines.")
            new = throws
        else:
            notice(f"{known}, and are not added again.")
    if not new.total:
        return read_throws(log, encoding=encoding)
    return add_to_log(log, session or date.today().isoformat(), new, encoding)


def _histogram(throws: "Throws") -> Iterator[str]:
    from nardi.analysis.reports.text_report import table

    yield f"{throws.total} throws"
    for face, count in enumerate(throws.counts, 1):
        bar = "#" * round(BAR_WIDTH * count / max(throws.counts))
        yield f"  {face}  {bar:{BAR_WIDTH}} {count:6} {count / throws.total:6.1%}"
    if throws.groups:
        rows = [(one_line(name), *map(str, group.counts)) for name, group in throws.groups.items()]
        yield from ("", *table([("", *"123456"), *rows]))


def _verdict(report: "DiceReport") -> Iterator[str]:
    yield from ("", "p-value  corrected")
    for check in report.checks:
        yield f"{check.p_value:7.3f}  {check.corrected:9.3f}  {one_line(str(check.finding))}"
    yield from ("", f"Verdict: {report.verdict} (p = {report.p_value:.2g})")
    yield from (one_line(str(line)) for line in report.summary())


@command.command("verify")
@click.argument("file")
@encoding_option
@json_option
def verify(file: str, encoding: str | None, as_json: bool) -> None:
    """Check a match's dice against its commitment. The exit status is 1 if they do not follow.

    FILE is the .nardi record of a match that was played on a Nardi server.
    """
    from nardi.formats.matches import read_match
    from nardi.game.committed_dice import verify_match

    check = verify_match(read_match(file, encoding=encoding))
    if as_json:
        echo_json(check.to_dict())
    else:
        click.echo(f"{check.message}\nCommitment: {check.commitment}")
    if not check.valid:
        raise click.exceptions.Exit(1)
