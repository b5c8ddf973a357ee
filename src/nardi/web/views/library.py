"""A library's matches, as its list shows them."""

from typing import Any

import sqlalchemy as sa
from typing_extensions import TypedDict

from nardi.web.views.moments import game_name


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


def match_view(match: sa.Row[Any], review: sa.Row[Any] | None, language: str) -> MatchView:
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


def _progress_view(review: sa.Row[Any] | None) -> ProgressView:
    outline = review.outline if review else {}
    return {
        "status": review.status if review else "none",
        "progress": review.progress if review else 0,
        "level": review.level if review else None,
        "engine": review.engine if review else None,
        "pr": outline.get("pr", [None, None]),
        "error": outline.get("error"),
    }
