"""Making tournaments, running them, and reading them."""

import zlib
from typing import Annotated

import msgspec
import sqlalchemy as sa
from fastapi import APIRouter, Query, Response
from typing_extensions import TypedDict

from nardi.club import tables, tournaments
from nardi.i18n import Message
from nardi.library import reviews
from nardi.library.reviews import Analysis
from nardi.tournaments import director
from nardi.web.club.commands import (
    EnterResult,
    PairRound,
    ResultRequest,
    RoundRequest,
    TournamentCommand,
    TournamentRequest,
)
from nardi.web.club.ladder import named_game
from nardi.web.club.sheets import Sheet, sheet_of
from nardi.web.club.views import Page, duties_of
from nardi.web.club.words import SYSTEMS
from nardi.web.http.auth import Language, Owner, Visitor
from nardi.web.http.errors import NotFound
from nardi.web.routes.downloads import attachment
from nardi.web.routes.tables import FiledView, review_table
from nardi.web.schemas.club import DutiesView, MenuView, TournamentSummary, TournamentView
from nardi.web.services import Here, Server

router = APIRouter(prefix="/tournaments", tags=["club"])


class TournamentsView(TypedDict):
    tournaments: list[TournamentSummary]


class VersionView(TypedDict):
    version: int


class RemovedView(TypedDict):
    id: str


@router.post("", response_model=TournamentView)
async def create_tournament(
    request: TournamentRequest, server: Server, owner: Owner, site: Here, language: Language
) -> Response:
    """A new tournament, with the caller as its organiser."""
    tournament_id = await server.desk.create(owner, request)
    return await read_tournament(tournament_id, server, owner, site, language)


@router.get("")
async def list_tournaments(
    server: Server,
    visitor: Visitor,
    language: Language,
    limit: Annotated[int, Query(ge=1, le=tournaments.MAX_TOURNAMENTS)] = 50,
) -> TournamentsView:
    """Up to `limit` that the caller runs or plays in, and as many listed ones; the newest first."""
    return {
        "tournaments": [
            {
                "id": row.id,
                "name": row.name,
                "terms": [
                    named_game(row.variant, language)["name"],
                    SYSTEMS[row.system].translate(language),
                    Message.plural("{count} player", "{count} players", count=row.size).translate(
                        language
                    ),
                ],
                "status": row.status,
                "created": row.created,
                "mine": row.mine,
            }
            for row in await server.database.read(tournaments.listing, visitor, limit)
        ]
    }


@router.get("/duties")
async def read_duties(server: Server, owner: Owner, language: Language) -> DutiesView:
    """Whom and where the caller is to play, in their newest unfinished tournaments."""
    return await server.database.read(duties_of, owner, language)


@router.get("/{tournament_id}", response_model=TournamentView)
async def read_tournament(
    tournament_id: str,
    server: Server,
    visitor: Visitor,
    site: Here,
    language: Language,
    join: str | None = None,
) -> Response:
    """Anybody who knows its id may look. With the key of the link for players, `join` has that."""

    def encoded(connection: sa.Connection) -> bytes:
        # Thousands of pairings would hold up the event loop if FastAPI checked and encoded them.
        return msgspec.json.encode(
            Page(connection, tournament_id, visitor, language).view(site, join)
        )

    return Response(await server.database.read(encoded), media_type="application/json")


@router.get("/{tournament_id}/version")
async def read_version(tournament_id: str, server: Server) -> VersionView:
    """It grows with every change, and is cheap to ask for."""
    return {"version": await server.database.read(tournaments.read_version, tournament_id)}


@router.delete("/{tournament_id}")
async def delete_tournament(tournament_id: str, server: Server, owner: Owner) -> RemovedView:
    """Its results leave the ratings too."""
    await server.desk.delete(tournament_id, owner)
    return {"id": tournament_id}


@router.post("/{tournament_id}/commands", response_model=TournamentView)
async def command_tournament(
    tournament_id: str,
    command: TournamentCommand,
    server: Server,
    owner: Owner,
    site: Here,
    language: Language,
) -> Response:
    """Answers once the change is on disk."""
    await server.desk.handle(tournament_id, owner, command)
    return await read_tournament(tournament_id, server, owner, site, language)


@router.post("/{tournament_id}/rounds", response_model=TournamentView)
async def pair_round(
    tournament_id: str,
    server: Server,
    owner: Owner,
    site: Here,
    language: Language,
    request: RoundRequest | None = None,
) -> Response:
    """Pair the next round, and open its online tables. Every earlier match needs a result."""
    command = PairRound(do="pair", round=request.round if request else None)
    return await command_tournament(tournament_id, command, server, owner, site, language)


@router.post("/{tournament_id}/results", response_model=TournamentView)
async def enter_result(
    tournament_id: str,
    request: ResultRequest,
    server: Server,
    owner: Owner,
    site: Here,
    language: Language,
) -> Response:
    """An organiser enters or corrects a result. A player's counts once the other gives the same."""
    command = EnterResult(do="result", **request.model_dump())
    return await command_tournament(tournament_id, command, server, owner, site, language)


@router.get("/{tournament_id}/pairings/{pairing}")
async def read_match_menu(
    tournament_id: str, pairing: int, server: Server, owner: Owner, language: Language
) -> MenuView:
    """What the caller may do about a match."""
    return await server.database.read(
        lambda connection: Page(connection, tournament_id, owner, language).match_menu(pairing)
    )


@router.get("/{tournament_id}/entrants/{entrant}")
async def read_entrant_menu(
    tournament_id: str, entrant: int, server: Server, owner: Owner, site: Here, language: Language
) -> MenuView:
    """For an organiser: what can be done about an entrant, and their personal link."""
    return await server.database.read(
        lambda connection: Page(connection, tournament_id, owner, language).entrant_menu(
            entrant, site
        )
    )


@router.post("/{tournament_id}/pairings/{pairing}/review")
async def review_pairing(
    tournament_id: str, pairing: int, server: Server, owner: Owner
) -> FiledView:
    """Put an online match in the caller's library, with the tournament's analysis if it is done."""
    table_id, analyses = await server.database.read(_analyses, tournament_id, pairing)
    filed = await review_table(table_id, server, owner)
    if analyses:
        await server.database.write(reviews.store_missing, filed["id"], analyses)
    return filed


@router.get("/{tournament_id}/csv")
async def download_results(
    tournament_id: str, server: Server, site: Here, language: Language, sheet: Sheet = "standings"
) -> Response:
    """The standings or the matches, for a spreadsheet."""

    def write(connection: sa.Connection) -> str:
        return sheet_of(Page(connection, tournament_id, None, language).view(site), sheet)

    text = await server.database.read(write)
    return attachment(text, f"nardi-{tournament_id}-{sheet}.csv", "text/csv")


def _analyses(
    connection: sa.Connection, tournament_id: str, pairing_id: int
) -> tuple[str, list[Analysis]]:
    stored = tournaments.load(connection, tournament_id)
    table_id = director.find_pairing(stored.facts, pairing_id)[1].table or ""
    if (filed := tables.analyses(connection, stored.library).get(table_id)) is None:
        raise NotFound(Message("This match has no plays to analyse."))
    return table_id, [
        Analysis.from_json(row.analysis, zlib.decompress(row.page).decode())
        for row in reviews.finished(connection, filed.match_id)
    ]
