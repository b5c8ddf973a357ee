"""Replacing the verdict on one decision of a stored analysis, as a rollout does."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import sqlalchemy as sa

from nardi.analysis.reports.html_report import html_report
from nardi.analysis.review.decisions import DecisionReview
from nardi.errors import NardiError
from nardi.game.match import Match
from nardi.i18n import Message
from nardi.library import matches, rebuilding, reviews
from nardi.library.errors import NotInLibraryError
from nardi.library.notices import notices_of
from nardi.library.reviews import Analysis
from nardi.storage.database import Database

_OF_THE_DICE = ("name", "luck", "result", "luck_adjusted")  # what no verdict changes
_PLACE = ("game", "index", "number", "luck", "chance")


def stored_decision(
    connection: sa.Connection, owner: str, match_id: str, number: int
) -> DecisionReview:
    """A decision of the current analysis, by its number. Raises NotInLibraryError."""
    stored = json.loads(reviews.analysed(connection, owner, match_id).analysis)
    return rebuilding.decision_review(_numbered(stored, number))


def replace_verdict(
    database: Database,
    owner: str,
    match_id: str,
    number: int,
    decision: DecisionReview,
    games: int,
    stderrs: Sequence[float] = (),
) -> None:
    """Put a rollout's verdict in the current analysis. It is slow, and belongs on a worker.

    The ratings, the rows to search, the practice positions and the report all follow. `games` is
    the rollout's size, and `stderrs` go with `decision.choices`. Raises NotInLibraryError if the
    match has gone, is being analysed, or no longer has this decision under this number.
    """
    while True:
        review = database.read_now(reviews.analysed, owner, match_id)
        match = matches.read_record(database.read_now(matches.find, owner, match_id).record)
        stored = json.loads(review.analysis)
        move = _numbered(stored, number)
        before = rebuilding.decision_review(move)
        if (before.moment, before.played.action) != (decision.moment, decision.played.action):
            raise NotInLibraryError(Message("This decision is no longer in the match."))
        move |= decision.to_dict() | {"games": games}
        for choice, stderr in zip(move["choices"], stderrs, strict=False):
            choice["stderr"] = round(stderr, 6)
        # Another verdict may have been stored meanwhile. Then this one is made again on top of it.
        if database.write_in_turn(reviews.amend, review, _rated_again(match, stored)):
            return


def carry_over(match: Match, analysis: Analysis, verdicts: Sequence[dict[str, Any]]) -> Analysis:
    """A new analysis with earlier verdicts, wherever the position and the play are still theirs."""
    if not verdicts:
        return analysis
    stored, earlier = json.loads(analysis.text), {_identity(each): each for each in verdicts}
    for move in _moves(stored):
        if verdict := earlier.get(_identity(move)):
            move |= {key: value for key, value in verdict.items() if key not in _PLACE}
    with suppress(NardiError):  # a damaged verdict is not worth the whole analysis
        return _rated_again(match, stored)
    return analysis


def _identity(move: dict[str, Any]) -> tuple[object, ...]:
    """A play is known by where it ends, whatever the order of its steps."""
    action = move["played"]["action"]
    return move["id"], action["type"], action.get("after"), action.get("die")


def _moves(stored: dict[str, Any]) -> list[dict[str, Any]]:
    return [move for game in stored["games"] for move in game["decisions"]]


def _numbered(stored: dict[str, Any], number: int) -> dict[str, Any]:
    moves = _moves(stored)
    if not 0 <= number < len(moves):
        raise NotInLibraryError(Message("This decision is no longer in the match."))
    return moves[number]


def _rated_again(match: Match, stored: dict[str, Any]) -> Analysis:
    try:
        review = rebuilding.match_review(match, stored)
    except (LookupError, TypeError, ValueError):  # an export may have been edited
        raise NardiError(Message("This analysis is damaged. Analyse the match again.")) from None
    for player, rated in zip(stored["players"], review.players, strict=True):
        player |= {key: value for key, value in rated.to_dict().items() if key not in _OF_THE_DICE}
    for game, reviewed in zip(stored["games"], review.games, strict=True):
        game["ratings"] = [rating.to_dict() for rating in reviewed.ratings]
    page = html_report(replace(review, notes=tuple(map(str, notices_of(match)))))
    return Analysis.from_json(json.dumps(stored, separators=(",", ":")), page)
