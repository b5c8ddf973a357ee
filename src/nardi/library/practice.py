"""A player's own errors, which come back at longer and longer intervals as they are put right."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypedDict

import sqlalchemy as sa

from nardi.analysis.review.decisions import THRESHOLDS, Label
from nardi.i18n import Message
from nardi.library.decisions.search import MatchFilter, Search, matching, stored_kinds
from nardi.library.errors import NotInLibraryError
from nardi.library.stored_analysis import StoredAnalysis
from nardi.storage.schema import Row, cards, decisions, matches, wall_time

DAYS_BY_STREAK = (0, 1, 3, 7, 21, 60, 180)
"""The wait after so many right answers in a row."""

_DAY = 86_400_000
_AFTER_A_MISS = 600_000
_WORTH_PRACTISING = ("doubtful", "error", "blunder")


class Card(TypedDict):
    """An error to practise. `position` is a Nardi ID."""

    variant: str
    level: str
    player: int
    phase: str
    kind: str
    loss: float
    position: str
    played: str


class Schedule(NamedTuple):
    """The right answers in a row, and when the card is next due."""

    streak: int
    due: int


class Counts(NamedTuple):
    due: int
    total: int


@dataclass(frozen=True)
class Selection:
    """The cards of one phase that a search finds."""

    search: Search = field(default_factory=Search)
    phase: str = ""

    def conditions(self, owner: str) -> Iterator[sa.ColumnElement[bool]]:
        search, variant = self.search, self.search.matches.variant
        if variant:
            yield cards.c.variant == variant
        if self.phase:
            yield cards.c.phase == self.phase
        if search.kind:
            yield cards.c.kind.in_(stored_kinds(search.kind))
        if search.min_loss:
            yield cards.c.loss >= search.min_loss
        # A card outlives its decision's row while a corrected match is analysed again.
        if search != Search(MatchFilter(variant), search.kind, search.min_loss):
            least = max(search.min_loss, THRESHOLDS[Label.DOUBTFUL])
            found = matching(owner, replace(search, min_loss=least), "me")
            found = found.with_only_columns(decisions.c.match_id, decisions.c.position)
            yield sa.tuple_(cards.c.match_id, cards.c.position).in_(found.correlate(None))


def cards_of(analysis: StoredAnalysis) -> list[Card]:
    """Both players' errors, since aliases may later change which of them is the owner."""
    return [
        Card(
            variant=analysis.variant,
            level=analysis.level,
            player=move.player,
            phase=move.phase,
            kind=move.kind,
            loss=move.loss,
            position=move.id,
            played=move.played.text,
        )
        for move in analysis.moves()
        if move.label in _WORTH_PRACTISING
    ]


def replace_cards(connection: sa.Connection, match_id: str, new_cards: list[Card]) -> None:
    """Replace a match's cards. One that stays an error keeps its place in the schedule."""
    query = sa.select(cards.c.id, cards.c.streak, cards.c.due).filter_by(match_id=match_id)
    known = {row.id: {"streak": row.streak, "due": row.due} for row in connection.execute(query)}
    connection.execute(cards.delete().filter_by(match_id=match_id))
    by_id = {_card_id(match_id, card): card for card in new_cards}
    rows = [
        {**card, "id": card_id, "match_id": match_id} | known.get(card_id, {"streak": 0, "due": 0})
        for card_id, card in by_id.items()
    ]
    if rows:
        connection.execute(cards.insert(), rows)


def advance_schedule(
    connection: sa.Connection, match_id: str, by_position: dict[str, Schedule]
) -> None:
    """Take these schedules for a match's cards, wherever they fall due later than the present."""
    query = sa.select(cards.c.id, cards.c.position, cards.c.due).filter_by(match_id=match_id)
    for card in connection.execute(query).all():
        if (schedule := by_position.get(card.position)) and schedule.due > card.due:
            connection.execute(cards.update().filter_by(id=card.id).values(schedule._asdict()))


def count(connection: sa.Connection, owner: str, selection: Selection) -> Counts:
    due = sa.func.count(sa.case((cards.c.due <= wall_time(), 1)))
    query = _owned(owner, selection, False, due).add_columns(sa.func.count())
    return Counts._make(connection.execute(query).one())


def select(
    connection: sa.Connection,
    owner: str,
    selection: Selection,
    limit: int | None,
    *,
    due: bool,
    offset: int = 0,
) -> list[Row]:
    """The longest overdue first, and among new cards the costliest."""
    query = _owned(owner, selection, due, cards).order_by(
        cards.c.due, cards.c.loss.desc(), cards.c.id
    )
    return list(connection.execute(query.limit(limit).offset(offset)))


def phases(connection: sa.Connection, owner: str) -> list[str]:
    return sorted(connection.scalars(_owned(owner, Selection(), False, cards.c.phase).distinct()))


def find(connection: sa.Connection, owner: str, card_id: str) -> Row:
    query = _owned(owner, Selection(), False, cards).where(cards.c.id == card_id)
    if not card_id.isalnum() or (row := connection.execute(query).first()) is None:
        raise NotInLibraryError(Message("There is no such practice position in this library."))
    return row


def reschedule(connection: sa.Connection, owner: str, card_id: str, correct: bool) -> int:
    """Returns the days until the card is due. A right answer before then changes nothing."""
    card, now = find(connection, owner, card_id), wall_time()
    if correct and card.due > now:
        return round((int(card.due) - now) / _DAY)
    streak = min(card.streak + 1, len(DAYS_BY_STREAK) - 1) if correct else 0
    due = now + (DAYS_BY_STREAK[streak] * _DAY or _AFTER_A_MISS)
    connection.execute(cards.update().filter_by(id=card_id).values(streak=streak, due=due))
    return int(DAYS_BY_STREAK[streak])


def _owned(owner: str, selection: Selection, due: bool, what: Any) -> sa.Select[Any]:
    query = sa.select(what).select_from(cards.join(matches))
    query = query.where(matches.c.owner == owner, cards.c.player == matches.c.me)
    query = query.where(*selection.conditions(owner))
    return query.where(cards.c.due <= wall_time()) if due else query


def _card_id(match_id: str, card: Card) -> str:
    return hashlib.sha256(f"{match_id}:{card['position']}".encode()).hexdigest()[:16]
