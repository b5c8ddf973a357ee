"""`nardi analyse`."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from nardi.cli.options import encoding_option, jobs_options, json_option, rule_option
from nardi.cli.output import notice, progress
from nardi.engine.levels import MAX_PLIES, find_level
from nardi.errors import FileError
from nardi.game.rules.files import load_rules
from nardi.i18n import languages
from nardi.text import one_line

if TYPE_CHECKING:
    from nardi.analysis.review.batch import Job, Outcome
    from nardi.game.state.moment import Numbering

FILE = click.Path(dir_okay=False, path_type=Path)
LEAST_SHOWN = ("doubtful", "error", "blunder")

variant_override = click.option(
    "--variant", metavar="ID|FILE", help="Read with this game's rules, not the file's."
)


@click.command("analyse")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.option("--level", default="master", show_default=True, metavar="L", help="Or expert.")
@click.option("--plies", type=click.IntRange(0, MAX_PLIES), help="Depth; 0 is no look-ahead.")
@click.option(
    "--recheck/--no-recheck", default=True, help="Look deeper at errors and close cube decisions."
)
@click.option(
    "--show",
    type=click.Choice(LEAST_SHOWN),
    default="error",
    show_default=True,
    help="The least mistake to print, or to make a card of.",
)
@click.option("--html", type=FILE, metavar="OUT", help="Write a page with diagrams.")
@click.option("--csv", type=FILE, metavar="OUT", help="Write a row for each decision.")
@click.option("--anki", type=FILE, metavar="OUT", help="Write the mistakes as an Anki deck.")
@click.option(
    "--sgf",
    type=click.Path(path_type=Path),
    metavar="OUT",
    help="Write the match with the verdicts as comments; for several, name a folder.",
)
@click.option("--player", metavar="NAME", help="Only this player's matches and decisions.")
@click.option("--lang", type=click.Choice(languages()), default="en", help="The reports' language.")
@click.option(
    "--numbering",
    type=click.Choice(["own", "white"]),
    default="own",
    help="Number the points for each side, or for both as White does.",
)
@click.option("--library", is_flag=True, help="Add the matches to the library of `nardi serve`.")
@click.option("--link", metavar="LINK", help="That library's link, if there are several.")
@click.option("--database", metavar="URL", help="Its database, as for `nardi serve`.")
@variant_override
@rule_option
@encoding_option
@jobs_options
@json_option
def command(
    files: tuple[Path, ...],
    level: str,
    plies: int | None,
    recheck: bool,
    show: str,
    html: Path | None,
    csv: Path | None,
    anki: Path | None,
    sgf: Path | None,
    player: str | None,
    lang: str,
    numbering: "Numbering",
    library: bool,
    link: str | None,
    database: str | None,
    variant: str | None,
    settings: dict[str, str],
    encoding: str | None,
    jobs: int | None,
    scheduler: str | None,
    as_json: bool,
) -> None:
    """Find every error in matches, say why it is one, and rate the players.

    FILES are .mat, .txt, .gam, .sgf, .xg, .xgp or .nardi files, or folders or zip files of them.
    A damaged one is reported, the rest go on, and the exit status is 2. With --library, a
    library's own export is restored as it was, not analysed again.
    """
    from nardi.analysis.reports.wording import Wording
    from nardi.analysis.review.batch import Job
    from nardi.cli import review_outputs as outputs

    find_level(level, plies)
    rules = load_rules(variant) if variant else None
    job = Job(level, plies, recheck, rules, settings, encoding, player)
    wording = Wording(lang, numbering, player)
    paths = list(files)
    _refuse_overwriting(paths, html, csv, anki)
    if sgf:
        _check_sgf(sgf, paths, html, csv, anki)
    feeds_library = bool(library or link or database)
    failed = False
    if feeds_library:
        paths, failed = _restore_exports(paths, link, database)
        if not paths:
            raise click.exceptions.Exit(2 if failed else 0)
    failures: list[str] = []
    reviewed = 0
    with ExitStack() as stack:
        writers = [
            outputs.json_lines(wording) if as_json else outputs.terminal(show, wording),
            *([outputs.page(html, wording)] if html else []),
            *([outputs.spreadsheet(csv, wording)] if csv else []),
            *([outputs.deck(anki, show, wording)] if anki else []),
            *([outputs.commented_sgf(sgf, wording, failures)] if sgf else []),
            *([outputs.library(link, database)] if feeds_library else []),
        ]
        write = [stack.enter_context(writer) for writer in writers]
        for outcome in _outcomes(job, paths, jobs, scheduler):
            failed |= outcome.review is None and not outcome.skipped
            reviewed += outcome.review is not None
            for each in write:
                each(outcome)
    if failed or failures or not reviewed:
        raise click.exceptions.Exit(2)


def _restore_exports(
    paths: list[Path], link: str | None, database: str | None
) -> tuple[list[Path], bool]:
    """A library's export brings its analyses along. Gives the other paths, and if any failed."""
    from nardi.library.restoring import is_export, restore_by_link

    others, failed = [], False
    for path in paths:
        if not is_export(path):
            others.append(path)
            continue
        try:
            done, problems = restore_by_link(path, link, database)
            notice(done)
        except FileError as error:
            problems = [f"{path}: {error}"]
        for problem in problems:
            notice(f"nardi: {one_line(problem)}")
        failed |= bool(problems)
    return others, failed


def _refuse_overwriting(paths: list[Path], *outputs: Path | None) -> None:
    from nardi.formats.matches import READABLE

    if len({output.resolve() for output in outputs if output}) < len(list(filter(None, outputs))):
        raise FileError("two reports name the same file")
    for output in filter(None, outputs):
        is_input = output.exists() and any(p.exists() and p.samefile(output) for p in paths)
        if output.exists() and (output.suffix.lower() in READABLE or is_input):
            raise FileError(f"{output} may be a match: name another file for the report")


def _check_sgf(sgf: Path, paths: list[Path], *reports: Path | None) -> None:
    from nardi.formats.matches.sources import count_match_files

    if any(sgf.exists() and path.exists() and path.samefile(sgf) for path in paths):
        raise FileError(f"{sgf} is being analysed: name another place for --sgf")
    if sgf.resolve() in {report.resolve() for report in reports if report}:
        raise FileError("two reports name the same file")
    if sgf.is_dir():
        return
    if sgf.suffix.lower() != ".sgf" or sum(map(count_match_files, paths)) > 1:
        raise FileError("--sgf takes a .sgf file for one match, or a folder that exists")
    if sgf.exists():
        raise FileError(f"{sgf} may be a match: name another file for --sgf")


def _outcomes(
    job: "Job", paths: list[Path], jobs: int | None, scheduler: str | None
) -> Iterator["Outcome"]:
    """Several files go a file to a process. One file is shared among threads."""
    from nardi.formats.matches.sources import count_match_files, iter_match_files
    from nardi.parallel import open_executor

    count = sum(map(count_match_files, paths))
    files = (file for path in paths for file in iter_match_files(path))
    is_batch = count > 1 or bool(scheduler)
    with (
        open_executor(jobs, scheduler, processes=is_batch) as pool,
        progress("Analysing", total=count) as advance,
    ):
        if not is_batch:
            yield from (job.run(file, lambda _, total: advance(1 / total), pool) for file in files)
            return
        for outcome in pool.map(job.run, files):
            advance()
            yield outcome
