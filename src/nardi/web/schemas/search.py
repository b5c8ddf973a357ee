"""The filters of a search as query parameters, and what a search and the weakness page answer."""

import datetime
from typing import Annotated

from fastapi import Depends, Query
from typing_extensions import TypedDict

from nardi.analysis.position_kinds import PositionKind
from nardi.analysis.tutor.explanation import Idea
from nardi.formats.ids.nardi_id import read_nardi_id
from nardi.game.scoring.scores import MAX_MATCH
from nardi.library.decisions.rows import TOTAL, Topic
from nardi.library.decisions.search import Checkers, Kind, MatchFilter, Score, Search
from nardi.library.decisions.trends import Trend
from nardi.library.decisions.weaknesses import Weakness
from nardi.library.indexing import Gaps
from nardi.storage.schema import Row
from nardi.web.schemas.moments import MomentView, moment_view
from nardi.web.schemas.reviews import DecisionKind, Grade, choice_text, decision_kind, grade_of
from nardi.web.schemas.topics import topic_name

PAGE = 24
"""How many small boards a page of results holds."""

Word = Annotated[str, Query(pattern="^[^\x00]{0,80}$")]
Offset = Annotated[int, Query(ge=0, le=10**7)]
_Away = Annotated[int | None, Query(ge=1, le=MAX_MATCH, description="Points needed to win.")]
_Points = Annotated[
    str, Query(max_length=200, description="Such as `20:2 bar`, in the deciding player's numbers.")
]


async def _match_filter(
    variant: Word = "",
    opponent: Word = "",
    since: datetime.date | None = None,
    until: datetime.date | None = None,
) -> MatchFilter:
    return MatchFilter(variant, opponent, since, until)


MatchQuery = Annotated[MatchFilter, Depends(_match_filter)]


async def _search(
    matches: MatchQuery,
    kind: Kind = "",
    min_loss: Annotated[float, Query(ge=0, le=100)] = 0,
    position_kind: PositionKind | None = None,
    idea: Idea | None = None,
    score: Score = "",
    away: _Away = None,
    opponent_away: _Away = None,
    own: _Points = "",
    opposing: _Points = "",
    exact: bool = False,
) -> Search:
    topics = (position_kind.value if position_kind else ""), (idea.value if idea else "")
    checkers = Checkers.parse(own, opposing, exact)
    return Search(matches, kind, min_loss, *topics, score, away, opponent_away, checkers)


SearchQuery = Annotated[Search, Depends(_search)]


class ChoiceView(TypedDict):
    id: str
    name: str


class FiltersView(TypedDict):
    """The values that a search can be given: this library's games and opponents, and all topics."""

    games: list[ChoiceView]
    opponents: list[str]
    position_kinds: list[ChoiceView]
    ideas: list[ChoiceView]


class GapsView(TypedDict):
    """Matches that are not yet analysed, have no known side, or were analysed without ideas."""

    waiting: int
    unclaimed: int
    without_ideas: int


class FoundDecisionView(TypedDict):
    """`n` is the decision's number in its match. `moment` comes without its legal steps."""

    match: str
    n: int
    date: str
    players: list[str]
    player: int
    me: int | None
    kind: DecisionKind
    position_kind: ChoiceView
    idea: ChoiceView | None
    played: str
    best: str
    loss: float
    grade: Grade
    saved: bool
    moment: MomentView


class SearchView(TypedDict):
    """`total` stops at 1,000, and `more` says whether it did."""

    total: int
    more: bool
    page_size: int
    decisions: list[FoundDecisionView]
    gaps: GapsView


class WeaknessView(TypedDict):
    """`share` is of all the equity lost. `earlier` and `later` are PRs over half of the matches.

    An idea's PR is the part of the whole PR that its mistakes account for.
    """

    topic: Topic
    id: str
    name: str
    matches: int
    decisions: int
    mistakes: int
    loss: float
    share: float
    pr: float | None
    earlier: float | None
    later: float | None
    trend: Trend


class WeaknessesView(TypedDict):
    variant: str | None
    overall: WeaknessView | None
    rows: list[WeaknessView]
    gaps: GapsView


def choice_view(topic: Topic, stored: str, language: str) -> ChoiceView:
    return {"id": stored, "name": topic_name(topic, stored, language)}


def gaps_view(gaps: Gaps) -> GapsView:
    waiting, unclaimed, without_ideas = gaps
    return {"waiting": waiting, "unclaimed": unclaimed, "without_ideas": without_ideas}


def found_view(row: Row, is_saved: bool, language: str) -> FoundDecisionView:
    return {
        "match": row.match_id,
        "n": row.number,
        "date": row.summary["date"],
        "players": row.summary["players"],
        "player": row.player,
        "me": row.me,
        "kind": decision_kind(row.kind),
        "position_kind": choice_view("position_kind", row.position_kind, language),
        "idea": choice_view("idea", row.idea, language) if row.idea else None,
        "played": choice_text(row.played, language),
        "best": choice_text(row.best, language),
        "loss": row.loss,
        "grade": grade_of(row.label, row.loss),
        "saved": is_saved,
        "moment": moment_view(read_nardi_id(row.position), language, with_steps=False),
    }


def weakness_view(weakness: Weakness, language: str) -> WeaknessView:
    topic, name, whole = weakness.topic, weakness.name, weakness.whole
    return {
        "topic": topic,
        "id": name,
        "name": "" if name == TOTAL else topic_name(topic, name, language),
        "matches": whole.matches,
        "decisions": round(whole.decisions),
        "mistakes": whole.mistakes,
        "loss": whole.loss,
        "share": weakness.share,
        "pr": whole.pr,
        "earlier": weakness.earlier.pr,
        "later": weakness.later.pr,
        "trend": weakness.trend,
    }
