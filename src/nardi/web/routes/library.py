"""A token's own matches and their analyses."""

import zlib
from typing import Annotated, Literal

import sqlalchemy as sa
from fastapi import APIRouter, Response
from pydantic import Field
from typing_extensions import TypedDict

from nardi.errors import NardiError
from nardi.formats.ids.nardi_id import read_nardi_id
from nardi.game.match import Match
from nardi.i18n import Message
from nardi.library import matches, practice, reviews
from nardi.library.correcting import correct, prepare_correction
from nardi.library.matches import PreparedMatch
from nardi.library.reviews import DEFAULT_LEVEL
from nardi.library.saved import positions
from nardi.text import one_line
from nardi.web.http.auth import Language, Owner
from nardi.web.http.errors import NotFound
from nardi.web.jobs.engines import engine_for
from nardi.web.jobs.hints import with_cube_action
from nardi.web.routes import saved, search, transfers
from nardi.web.routes.downloads import MatchFormat, attachment, match_file
from nardi.web.schemas.library import (
    AddedView,
    DeletedView,
    MatchView,
    RecordView,
    match_view,
    record_view,
)
from nardi.web.schemas.requests import Body, Level, Player, RecordRequest
from nardi.web.schemas.reviews import (
    DecisionView,
    ReviewView,
    decision_view,
    review_view,
)
from nardi.web.services import Server, Services

router = APIRouter(prefix="/library", tags=["library"])
for _module in (transfers, search, saved):
    router.include_router(_module.router)


class AliasesRequest(Body):
    aliases: list[Annotated[str, Field(max_length=200)]] = Field(max_length=matches.MAX_ALIASES)


class EnteredRequest(RecordRequest):
    level: Level = DEFAULT_LEVEL


class CorrectionRequest(RecordRequest):
    level: Level | None = Field(None, description="By default, that of the match's analysis.")


class SideRequest(Body):
    me: Player | None = Field(description="With null, the caller's names decide.")


class ReviewRequest(Body):
    level: Level = DEFAULT_LEVEL


class LibraryView(TypedDict):
    aliases: list[str]
    matches: list[MatchView]
    due: int


class AnalysedView(MatchView):
    analysis: ReviewView | None


class RemarkView(TypedDict):
    comment: str
    tags: list[str]


class ReviewedView(DecisionView):
    """`saved` is what the caller has written about this position."""

    saved: RemarkView | None


@router.get("")
async def read_library(server: Server, owner: Owner, language: Language) -> LibraryView:
    """The caller's matches, the newest first, and how many practice positions are due."""
    return await server.database.read(_library, owner, language)


@router.put("/aliases")
async def name_aliases(
    request: AliasesRequest, server: Server, owner: Owner, language: Language
) -> LibraryView:
    """The names under which the caller plays. They decide whose PR and errors are whose."""
    await server.database.write(matches.set_aliases, owner, list(map(one_line, request.aliases)))
    return await read_library(server, owner, language)


@router.post("/matches")
async def enter_match(request: EnteredRequest, server: Server, owner: Owner) -> AddedView:
    """Add a match given as its actions, and start its analysis."""
    entered = await _replay_for(owner, request, server)
    match = await server.files.run(PreparedMatch.of, entered, "entered")
    match_id, added = await server.analyses.add(owner, match, request.level)
    return {"id": match_id, "added": added}


@router.get("/matches/{match_id}")
async def read_review(
    match_id: str, server: Server, owner: Owner, language: Language
) -> AnalysedView:
    """A match with its analysis, or with how far that has come."""
    return await server.database.read(_analysed, owner, match_id, language)


@router.put("/matches/{match_id}")
async def correct_match(
    match_id: str, request: CorrectionRequest, server: Server, owner: Owner, language: Language
) -> AnalysedView:
    """Replace a match's names, rules and actions, and analyse it again. All else is kept."""
    row = await server.database.read(matches.find, owner, match_id)
    corrected = await _replay_for(owner, request, server)
    corrected.players = request.players  # an empty name stays empty
    match = await server.files.run(prepare_correction, row, corrected)
    await server.database.write(correct, owner, match_id, match, request.level)
    server.analyses.wake()
    return await read_review(match_id, server, owner, language)


@router.put("/matches/{match_id}/side")
async def claim_side(
    match_id: str, request: SideRequest, server: Server, owner: Owner, language: Language
) -> AnalysedView:
    """Say which player the caller was in this match, whatever the names."""
    await server.database.write(matches.set_side, owner, match_id, request.me)
    return await read_review(match_id, server, owner, language)


@router.delete("/matches/{match_id}")
async def delete_match(match_id: str, server: Server, owner: Owner) -> DeletedView:
    """Remove a match, with its analyses and practice. Positions saved from it stay."""
    await server.database.write(matches.remove, owner, match_id)
    return {"id": match_id}


@router.post("/matches/{match_id}/review")
async def review_again(
    match_id: str, request: ReviewRequest, server: Server, owner: Owner, language: Language
) -> AnalysedView:
    """Analyse at another level or with a newer engine. Earlier analyses are kept."""
    row = await server.database.read(matches.find, owner, match_id)
    engine = await server.files.run(_engine_version, row.record)
    await server.analyses.review(match_id, request.level, engine)
    return await read_review(match_id, server, owner, language)


@router.get("/matches/{match_id}/decisions/{number}")
async def read_decision(
    match_id: str, number: int, server: Server, owner: Owner, language: Language
) -> ReviewedView:
    """One decision of an analysed match: the position, the choices, and the tutor's words."""
    view = await server.database.read(_decision, owner, match_id, number, language)
    if view["hint"]["kind"] == "cube":
        moment = read_nardi_id(view["moment"]["id"])
        view["hint"] = await server.hints.run(with_cube_action, view["hint"], moment, language)
    return view


@router.get("/matches/{match_id}/record")
async def read_actions(match_id: str, server: Server, owner: Owner) -> RecordView:
    """The match in the form that /api/record takes, so that it can be corrected."""
    row = await server.database.read(matches.find, owner, match_id)
    return await server.files.run(lambda: record_view(matches.read_record(row.record)))


@router.get("/matches/{match_id}/file")
async def download_match(
    match_id: str, server: Server, owner: Owner, format: Literal[MatchFormat, "html"] = "nardi"
) -> Response:
    """The match as a file, or its analysis as one HTML page."""
    row = await server.database.read(matches.find, owner, match_id)
    name = f"nardi-{row.summary['date']}-{row.id}"
    if format == "html":
        review = await server.database.read(reviews.analysed, owner, match_id)
        if review.page is None:
            raise NotFound(Message("This analysis came without its page. Analyse the match again."))
        return attachment(zlib.decompress(review.page), f"{name}.html", "text/html")
    return await server.files.run(lambda: match_file(matches.read_record(row.record), name, format))


def _library(connection: sa.Connection, owner: str, language: str) -> LibraryView:
    current = reviews.outlines(connection, owner)
    rows = matches.listing(connection, owner)
    return {
        "aliases": matches.aliases(connection, owner),
        "matches": [match_view(row, current.get(row.id), language) for row in rows],
        "due": practice.count(connection, owner, practice.Selection()).due,
    }


def _analysed(connection: sa.Connection, owner: str, match_id: str, language: str) -> AnalysedView:
    match = matches.find(connection, owner, match_id)
    review = reviews.current(connection, match_id)
    stored = review and review.analysis
    analysis = review_view(reviews.read_analysis(stored), language) if stored else None
    return {**match_view(match, review, language), "analysis": analysis}


def _decision(
    connection: sa.Connection, owner: str, match_id: str, number: int, language: str
) -> ReviewedView:
    analysis = reviews.read_analysis(reviews.analysed(connection, owner, match_id).analysis)
    decisions = list(analysis.moves())
    if not 0 <= number < len(decisions):
        raise NotFound(f"there is no such decision: this match has {len(decisions)}")
    note = positions.find(connection, owner, decisions[number].id)
    remark: RemarkView | None = {"comment": note.comment, "tags": note.tags} if note else None
    return {**decision_view(analysis, decisions[number], language), "saved": remark}


async def _replay_for(owner: str, request: RecordRequest, server: Services) -> Match:
    """Raises Forbidden if it ends in the position of the owner's own live game."""
    match = await server.files.run(_replayed, request)
    if not match.game.is_over:
        for moment, _ in list(match.game.history())[-1:]:
            await server.hub.refuse_help_at_own_table(owner, moment)
    return match


def _replayed(request: RecordRequest) -> Match:
    match, misfit = request.replay()
    if misfit:
        number = len(match.actions) + 1
        raise NardiError(Message("Action {number}: {cause}", number=number, cause=misfit.message))
    return match


def _engine_version(record: str) -> str:
    match = matches.read_record(record)
    matches.require_plays(match)
    return engine_for(match.rules, DEFAULT_LEVEL).version
