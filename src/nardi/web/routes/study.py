"""The study tools: the cube in depth, the 21 rolls, races, match equities and the opening book."""

from typing import Literal

from fastapi import APIRouter
from pydantic import Field

from nardi.analysis.study.arguments import without_dice
from nardi.analysis.study.match_equities import MAX_TABLE_LENGTH
from nardi.game.state.moment import Moment
from nardi.web.http.auth import Language, Visitor
from nardi.web.jobs import studies
from nardi.web.schemas.requests import PositionRequest, RulesRequest
from nardi.web.schemas.study import (
    BookView,
    CubeStudyView,
    MatchEquitiesView,
    RaceView,
    RollsView,
    ScoresView,
)
from nardi.web.services import Server, Services

router = APIRouter(prefix="/study", tags=["study"])

LONGEST_MATCH_BY_SCORE = 11


class StudyRequest(PositionRequest):
    """Dice that are due are set aside."""

    level: Literal["expert", "master"] = "master"


class ScoresRequest(StudyRequest):
    length: int = Field(5, ge=2, le=LONGEST_MATCH_BY_SCORE)


class MatchEquitiesRequest(RulesRequest):
    length: int = Field(9, ge=1, le=MAX_TABLE_LENGTH)


@router.post("/cube")
async def study_the_cube(
    request: StudyRequest, server: Server, visitor: Visitor, language: Language
) -> CubeStudyView:
    """The cube action with its take points, doubling window, gammon values and market losers."""
    moment = await _allowed(request, server, visitor)
    return await server.hints.run(studies.cube_in_depth, moment, request.level, language)


@router.post("/scores")
async def judge_every_score(
    request: ScoresRequest, server: Server, visitor: Visitor, language: Language
) -> ScoresView:
    """The cube action at each score of a match at which the mover could double."""
    moment = await _allowed(request, server, visitor)
    work = studies.every_score
    return await server.hints.run(work, moment, request.length, request.level, language)


@router.post("/rolls")
async def rank_the_rolls(
    request: StudyRequest, server: Server, visitor: Visitor, language: Language
) -> RollsView:
    """The best play and the equity of each of the 21 rolls, the best first."""
    moment = await _allowed(request, server, visitor)
    return await server.hints.run(studies.every_roll, moment, request.level, language)


@router.post("/race")
async def count_a_race(
    request: PositionRequest, server: Server, visitor: Visitor, language: Language
) -> RaceView:
    """The pips and, where they apply, the effective pip count and the Keith count."""
    return await server.hints.run(studies.race, await _allowed(request, server, visitor), language)


@router.post("/equities")
async def read_match_equities(
    request: MatchEquitiesRequest, server: Server, language: Language
) -> MatchEquitiesView:
    """The match equity table that the engine plays a game by."""
    return await server.hints.run(studies.match_equities, request.rules(), request.length, language)


@router.post("/book")
async def read_the_opening_book(
    request: PositionRequest, server: Server, visitor: Visitor
) -> BookView:
    """The book's plays for each roll, at the start or after a first play."""
    return await server.hints.run(studies.book_rolls, await _allowed(request, server, visitor))


async def _allowed(request: PositionRequest, server: Services, visitor: str | None) -> Moment:
    moment = request.moment()
    await server.hub.refuse_help_at_own_table(visitor, moment)
    return without_dice(moment)
