"""Reviews as one HTML page that needs no other file and no script."""

from functools import cache
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from nardi.analysis.reports.totals import Totals
from nardi.analysis.reports.wording import DEFAULT, Wording, position_ids
from nardi.analysis.review import MatchReview, MoveReview
from nardi.analysis.review.decisions import Choice, DecisionReview, Label
from nardi.drawing.svg import board_svg
from nardi.game.moves.play import Play

GRAPH_WIDTH, GRAPH_HEIGHT = 900, 200


class GraphPoint(NamedTuple):
    """A decision on the graph of winning chances."""

    x: float
    y: float
    move: MoveReview


class IndexRow(NamedTuple):
    anchor: str
    title: str
    date: str
    ratings: str
    blunders: str


class Page:
    """A page that is written a match at a time, so that no review has to stay in memory.

    The sections go between `start` and `end`. Ask for `start` last: it has the totals and index.
    """

    def __init__(self, wording: Wording = DEFAULT) -> None:
        self._wording, self._totals = wording, Totals(wording)
        self._index: list[IndexRow] = []

    def section(self, review: MatchReview) -> str:
        anchor, players = f"m{len(self._index) + 1}", review.players
        ratings = " / ".join(str(player.overall) for player in players)
        blunders = " / ".join(str(player.labels[Label.BLUNDER]) for player in players)
        title, date = self._wording.title(review), review.details.get("date", "")
        self._index.append(IndexRow(anchor, title, date, ratings, blunders))
        self._totals.add(review)
        return str(macros(self._wording).match(review, anchor, _graph(review)))

    def start(self, title: str) -> str:
        index = self._index if len(self._index) > 1 else []
        return str(macros(self._wording).page_start(title, self._totals.rows(), index))

    def end(self) -> str:
        return str(macros(self._wording).page_end())


def html_report(review: MatchReview, wording: Wording = DEFAULT) -> str:
    """The whole page for one match."""
    page = Page(wording)
    section = page.section(review)
    return page.start(wording.title(review)) + section + page.end()


@cache
def macros(wording: Wording) -> Any:
    """The macros of report.html, for one wording."""

    def board(decision: DecisionReview, choice: Choice | None = None) -> Markup:
        arrows = choice.action if choice and isinstance(choice.action, Play) else ()
        viewer, numbering = decision.player, wording.numbering
        return Markup(board_svg(decision.moment, arrows, viewer=viewer, numbering=numbering))

    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("nardi.analysis.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        wording=wording,
        heading=wording.heading,
        board=board,
        position_ids=position_ids,
        width=GRAPH_WIDTH,
        height=GRAPH_HEIGHT,
    )
    return environment.get_template("report.html").module


def _graph(review: MatchReview) -> list[GraphPoint]:
    moves = list(review.moves)
    step = GRAPH_WIDTH / max(len(moves) - 1, 1)
    return [
        GraphPoint(round(index * step, 1), round((1 - move.chance) * GRAPH_HEIGHT, 1), move)
        for index, move in enumerate(moves)
    ]
