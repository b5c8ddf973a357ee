"""A token's own errors as practice positions."""

from typing import Annotated

import sqlalchemy as sa
from fastapi import APIRouter, Query
from typing_extensions import TypedDict

from nardi.errors import NardiError
from nardi.formats.ids.reading import read_moment
from nardi.i18n import Message
from nardi.library import practice
from nardi.library.practice import Selection
from nardi.web.http.auth import Language, Owner
from nardi.web.jobs.hints import hint
from nardi.web.schemas.hints import HintView
from nardi.web.schemas.moments import MomentView, moment_view
from nardi.web.schemas.requests import Body, DecisionRequest
from nardi.web.schemas.reviews import DecisionKind, choice_text, decision_kind
from nardi.web.schemas.search import Offset, SearchQuery, Word
from nardi.web.services import Server

router = APIRouter(prefix="/library/practice", tags=["library"])

_MOST_CARDS = 20


class AnswerRequest(Body):
    action: DecisionRequest


class CardView(TypedDict):
    id: str
    match: str
    variant: str
    phase: str
    kind: DecisionKind
    loss: float
    due: int
    moment: MomentView


class PracticeView(TypedDict):
    due: int
    total: int
    phases: list[str]
    cards: list[CardView]


class MarkedView(TypedDict):
    correct: bool
    hint: HintView
    played: str
    next_days: int


@router.get("")
async def draw_cards(
    search: SearchQuery,
    server: Server,
    owner: Owner,
    language: Language,
    phase: Word = "",
    everything: Annotated[bool, Query(alias="all")] = False,
    offset: Offset = 0,
) -> PracticeView:
    """Up to 20 errors that are due, or of all, from `offset` on. The filters are a search's."""
    selection = Selection(search, phase)
    return await server.database.read(_draw, owner, selection, everything, offset, language)


@router.post("/{card_id}")
async def answer_card(
    card_id: str, request: AnswerRequest, server: Server, owner: Owner, language: Language
) -> MarkedView:
    """Mark an answer. A right one puts the position off for longer; a wrong one starts it over."""
    card = await server.database.read(practice.find, owner, card_id)
    if request.action.type == "resign":
        raise NardiError(Message("That is not an answer to this position."))
    moment = read_moment(card.position)
    action = request.action.read(moment)
    judged = await server.hints.run(hint, moment, card.level, action, language)
    correct = judged["verdict"]["grade"] in ("best", "good")
    days = await server.database.write(practice.reschedule, owner, card_id, correct)
    played = choice_text(card.played, language)
    return {"correct": correct, "hint": judged, "played": played, "next_days": days}


def _draw(
    connection: sa.Connection,
    owner: str,
    selection: Selection,
    everything: bool,
    offset: int,
    language: str,
) -> PracticeView:
    cards = practice.select(
        connection, owner, selection, _MOST_CARDS, due=not everything, offset=offset
    )
    counts = practice.count(connection, owner, selection)
    return {
        "due": counts.due,
        "total": counts.total,
        "phases": practice.phases(connection, owner),
        "cards": [
            {
                "id": card.id,
                "match": card.match_id,
                "variant": card.variant,
                "phase": card.phase,
                "kind": decision_kind(card.kind),
                "loss": card.loss,
                "due": card.due,
                "moment": moment_view(read_moment(card.position), language),
            }
            for card in cards
        ],
    }
