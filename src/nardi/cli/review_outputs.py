"""Where `nardi analyse` sends each review as it arrives. None of them keeps a review."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from itertools import count
from pathlib import Path

import click

from nardi.analysis.reports import csv_report, html_report, wording
from nardi.analysis.reports.text_report import table, text_report
from nardi.analysis.review import MatchReview
from nardi.analysis.review.batch import Outcome
from nardi.analysis.review.decisions import THRESHOLDS, Label
from nardi.analysis.review.ratings import Rating
from nardi.atomic import atomic_write
from nardi.cli.output import echo_json, notice
from nardi.text import one_line

Write = Callable[[Outcome], None]
Writer = Iterator[Write]


@contextmanager
def json_lines() -> Writer:
    def write(outcome: Outcome) -> None:
        if outcome.review:
            echo_json({"file": outcome.name, **outcome.review.to_dict()})
            for note in outcome.review.notes:
                notice(one_line(f"{outcome.name}: {note}"))
        else:
            echo_json({"file": outcome.name, "error": outcome.error})
            _report_error(outcome)

    yield write


@contextmanager
def terminal(least_label: str) -> Writer:
    """Each match in full, and after several, each player's rating over all of them."""
    ratings: defaultdict[str, Rating] = defaultdict(Rating)
    matches: defaultdict[str, int] = defaultdict(int)

    def write(outcome: Outcome) -> None:
        if not (review := outcome.review):
            _report_error(outcome)
            return
        click.echo(one_line(outcome.name))
        click.echo(text_report(review, THRESHOLDS[Label(least_label)]) + "\n")
        for index, player in enumerate(review.players):
            ratings[wording.name_of(review, index)] += player.overall
            matches[wording.name_of(review, index)] += 1

    yield write
    if sum(matches.values()) > 2:
        names = sorted(ratings, key=lambda name: -ratings[name].decisions)
        rows = [(n, str(matches[n]), str(ratings[n].decisions), str(ratings[n])) for n in names]
        click.echo("\n".join(table([("Over all files", "Matches", "Decisions", "PR"), *rows])))


def _report_error(outcome: Outcome) -> None:
    notice(f"nardi: {one_line(outcome.error)}")


def page(path: Path) -> AbstractContextManager[Write]:
    numbers = count(1)
    return _report_file(
        path,
        html_report.page_start(path.stem),
        lambda review, _name: html_report.match_section(review, next(numbers)),
        html_report.page_end(),
    )


def spreadsheet(path: Path) -> AbstractContextManager[Write]:
    # Without the byte-order mark, Excel shows Cyrillic names as nonsense.
    return _report_file(path, "\ufeff" + csv_report.csv_header(), csv_report.csv_rows, "")


class _NothingReviewedError(Exception):
    """Leaves the block of `atomic_write`, so that the old report stays."""


@contextmanager
def _report_file(
    path: Path, start: str, section: Callable[[MatchReview, str], str], end: str
) -> Writer:
    """The report replaces the old one at the end, and only if it holds at least one match."""
    reviewed = False
    with suppress(_NothingReviewedError), atomic_write(path) as file:

        def write(outcome: Outcome) -> None:
            nonlocal reviewed
            if outcome.review:
                text = ("" if reviewed else start) + section(outcome.review, outcome.name)
                file.write(text.encode(errors="replace"))
                reviewed = True

        yield write
        if not reviewed:
            raise _NothingReviewedError
        file.write(end.encode())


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
