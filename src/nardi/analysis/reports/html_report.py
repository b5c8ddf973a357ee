"""Reviews as one HTML page that needs no other file and no script."""

from functools import cache
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from nardi.analysis.reports import wording
from nardi.analysis.review import MatchReview, MoveReview
from nardi.analysis.review.decisions import Choice, DecisionReview
from nardi.drawing.svg import board_svg
from nardi.formats.ids.nardi_id import nardi_id
from nardi.game.moves.play import Play

GRAPH_WIDTH, GRAPH_HEIGHT = 900, 200


class GraphPoint(NamedTuple):
    """A decision on the graph of winning chances."""

    x: float
    y: float
    move: MoveReview


def html_report(review: MatchReview) -> str:
    """The whole page for one match."""
    return page_start(wording.title(review)) + match_section(review) + page_end()


# A page of many matches is written a piece at a time, so that none has to stay in memory.
def page_start(title: str) -> str:
    return str(_macros().page_start(title))


def match_section(review: MatchReview, number: int = 1) -> str:
    """`number` keeps the links of one match apart from those of the others on the page."""
    moves = list(review.moves)
    step = GRAPH_WIDTH / max(len(moves) - 1, 1)
    points = [
        GraphPoint(round(index * step, 1), round((1 - move.chance) * GRAPH_HEIGHT, 1), move)
        for index, move in enumerate(moves)
    ]
    return str(_macros().match(review, f"m{number}", points))


def page_end() -> str:
    return str(_macros().page_end())


def _board(decision: DecisionReview, choice: Choice) -> Markup:
    arrows = choice.action if isinstance(choice.action, Play) else ()
    return Markup(board_svg(decision.moment, arrows, viewer=decision.player))


@cache
def _macros() -> Any:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("nardi.analysis.reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        wording=wording, board=_board, nardi_id=nardi_id, width=GRAPH_WIDTH, height=GRAPH_HEIGHT
    )
    return environment.get_template("report.html").module
