"""Where `nardi analyse` sends each review as it arrives. None of them keeps a review."""

import os
import re
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path, PurePath
from typing import IO

import click

from nardi.analysis.reports import csv_report, html_report
from nardi.analysis.reports.commented_match import with_verdicts
from nardi.analysis.reports.text_report import table, text_report
from nardi.analysis.reports.totals import Totals
from nardi.analysis.reports.wording import Wording
from nardi.analysis.review.batch import Outcome
from nardi.analysis.review.decisions import THRESHOLDS, Label
from nardi.atomic import atomic_write
from nardi.cli.output import echo_json, notice
from nardi.errors import FileError
from nardi.formats.matches import write_match
from nardi.text import one_line

MAX_STEM = 60

Write = Callable[[Outcome], None]
Writer = Iterator[Write]


@contextmanager
def json_lines(wording: Wording) -> Writer:
    def write(outcome: Outcome) -> None:
        if not (review := outcome.review):
            echo_json({"file": outcome.name, _key_of(outcome): outcome.error})
            _report_error(outcome)
            return
        figures = review.to_dict(wording.language)
        for game in figures["games"]:
            decisions = game["decisions"]
            game["decisions"] = [d for d in decisions if wording.is_listed(review, d["player"])]
        echo_json({"file": outcome.name, **figures})
        for note in review.notes:
            notice(one_line(f"{outcome.name}: {note}"))

    yield write


@contextmanager
def terminal(least_label: str, wording: Wording) -> Writer:
    """Each match in full, and after several, each player's rating over all of them."""
    totals = Totals(wording)

    def write(outcome: Outcome) -> None:
        if not (review := outcome.review):
            _report_error(outcome)
            return
        click.echo(one_line(outcome.name))
        click.echo(text_report(review, THRESHOLDS[Label(least_label)], wording) + "\n")
        totals.add(review)

    yield write
    if totals.matches > 1:
        click.echo("\n".join(table(totals.rows())))


def _key_of(outcome: Outcome) -> str:
    return "skipped" if outcome.skipped else "error"


def _report_error(outcome: Outcome) -> None:
    notice(f"nardi: {one_line(outcome.error)}")


@contextmanager
def page(path: Path, wording: Wording) -> Writer:
    """The matches wait in a temporary file, since the totals and the index go before them."""
    report = html_report.Page(wording)
    with _report_file(path) as file, tempfile.TemporaryFile() as sections:

        def write(outcome: Outcome) -> None:
            if outcome.review:
                sections.write(_encoded(report.section(outcome.review)))

        yield write
        if not sections.tell():
            raise _NothingToWriteError
        file.write(_encoded(report.start(path.stem)))
        sections.seek(0)
        shutil.copyfileobj(sections, file)
        file.write(_encoded(report.end()))


@contextmanager
def spreadsheet(path: Path, wording: Wording) -> Writer:
    # Without the byte-order mark, Excel shows Cyrillic names as nonsense.
    header = "\ufeff" + csv_report.csv_header()
    with _report_file(path) as file:

        def write(outcome: Outcome) -> None:
            nonlocal header
            if review := outcome.review:
                file.write(_encoded(header + csv_report.csv_rows(review, outcome.name, wording)))
                header = ""

        yield write
        if header:
            raise _NothingToWriteError


@contextmanager
def deck(path: Path, least_label: str, wording: Wording) -> Writer:
    from nardi.analysis.reports.anki_deck import AnkiDeck

    cards = AnkiDeck(f"Nardi::{one_line(path.stem)}", THRESHOLDS[Label(least_label)], wording)
    with _report_file(path) as file:

        def write(outcome: Outcome) -> None:
            if outcome.review:
                cards.add(outcome.review)

        yield write
        if not cards:
            notice(f"{path} is not written: there is no mistake to make a card of.")
            raise _NothingToWriteError
        file.write(cards.to_bytes())


@contextmanager
def commented_sgf(path: Path, wording: Wording, failures: list[str]) -> Writer:
    """`path` is the file for one match, or a folder that gets a new file for each.

    A match that .sgf cannot hold is reported, and its name is added to `failures`.
    """

    def write(outcome: Outcome) -> None:
        if not (outcome.match and outcome.review):
            return
        try:
            text = write_match(with_verdicts(outcome.match, outcome.review, wording), ".sgf")
        except FileError as error:
            notice(one_line(f"nardi: {outcome.name}: no .sgf is written, since {error}"))
            failures.append(outcome.name)
            return
        with atomic_write(_unused(path, outcome.name) if path.is_dir() else path) as file:
            file.write(_encoded(text))

    yield write


def _unused(folder: Path, match_name: str) -> Path:
    """Names from a zip file may be long, or hold characters that a file system refuses."""
    stem = re.sub(r"[^\w .-]", "_", PurePath(match_name).stem)[:MAX_STEM].strip(" .") or "match"
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}.sgf" for number in count(1))
    return next(path for path in paths if not path.exists())


class _NothingToWriteError(Exception):
    """Leaves the block of `atomic_write`, so that the old report stays."""


@contextmanager
def _report_file(path: Path) -> Iterator[IO[bytes]]:
    with suppress(_NothingToWriteError), atomic_write(path) as file:
        yield file


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")


@contextmanager
def library(link: str | None, database: str | None) -> Writer:
    from nardi.library import importing, matches, reviews
    from nardi.storage import DATABASE_VARIABLE
    from nardi.storage.database import Database

    with closing(Database(database or os.environ.get(DATABASE_VARIABLE))) as opened:

        def write(outcome: Outcome) -> None:
            if outcome.match and outcome.review:
                match = matches.PreparedMatch.of(outcome.match, "command")
                analysis = reviews.Analysis.of(outcome.match, outcome.review)
                notice(opened.write_now(importing.add_analysed, link, match, analysis))

        yield write
