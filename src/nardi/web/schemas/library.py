"""A library's matches, as its list shows them and as they are sent to be corrected."""

from typing import Any

from typing_extensions import TypedDict

from nardi.game.match import Match
from nardi.storage.schema import Row
from nardi.web.schemas.actions import action_view
from nardi.web.schemas.moments import game_name, variant_and_options


class ProgressView(TypedDict):
    status: str
    progress: float
    level: str | None
    engine: str | None
    pr: list[float | None]
    error: str | None


class MatchView(TypedDict):
    id: str
    variant: str
    name: str
    players: list[str]
    me: int | None
    length: int
    score: list[float]
    winner: int | None
    date: str
    source: str
    review: ProgressView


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
        "review": _progress_view(review),
    }


def as_request(match: Match) -> dict[str, Any]:
    """What `RecordRequest` reads."""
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
        "error": outline.get("error"),
    }
