"""A library's matches, as its list shows them and as they are sent to be corrected."""

from typing import Literal

from typing_extensions import TypedDict

from nardi.game.match import Match
from nardi.game.rules.options import RuleOptions
from nardi.library.matches import Source
from nardi.storage.schema import Row
from nardi.web.schemas.actions import ActionView, action_view
from nardi.web.schemas.moments import game_name, variant_and_options


class ProgressView(TypedDict):
    """A match with no plays has the status `none`. Pairs are by player."""

    status: Literal["none", "queued", "running", "done", "failed"]
    progress: float
    level: str | None
    engine: str | None
    pr: list[float | None]
    decisions: list[int]
    error: str | None


class MatchView(TypedDict):
    """`me` is the owner's side, if it is known. `table` is where the match was played."""

    id: str
    variant: str
    name: str
    players: list[str]
    me: int | None
    length: int
    score: list[float]
    winner: int | None
    date: str
    source: Source
    table: str | None
    review: ProgressView


class AddedView(TypedDict):
    id: str
    added: bool


class DeletedView(TypedDict):
    id: str


class RecordView(TypedDict):
    """A match in the form that /api/record takes."""

    variant: str
    options: RuleOptions
    length: int
    players: tuple[str, str]
    actions: list[ActionView]


def match_view(match: Row, review: Row | None, language: str) -> MatchView:
    summary = match.summary
    return {
        "id": match.id,
        "variant": summary["variant"],
        "name": game_name(summary["name"], language),
        "players": summary["players"],
        "me": match.me,
        "length": summary["length"],
        "score": summary["score"],
        "winner": summary["winner"],
        "date": summary["date"],
        "source": summary["source"],
        "table": match.table_id,
        "review": _progress_view(review),
    }


def record_view(match: Match) -> RecordView:
    variant, options = variant_and_options(match.rules)
    return {
        "variant": variant,
        "options": options,
        "length": match.length,
        "players": match.players,
        "actions": [action_view(action) for action in match.actions],
    }


def _progress_view(review: Row | None) -> ProgressView:
    outline = review.outline if review else {}
    return {
        "status": review.status if review else "none",
        "progress": review.progress if review else 0,
        "level": review.level if review else None,
        "engine": review.engine if review else None,
        "pr": outline.get("pr", [None, None]),
        "decisions": outline.get("decisions", [0, 0]),
        "error": outline.get("error"),
    }
