"""Making tables, reading them, and commanding them without a socket."""

from fastapi import APIRouter, Response
from typing_extensions import TypedDict

from nardi.i18n import Message
from nardi.storage import journal
from nardi.web.http.auth import Language, Owner, Visitor
from nardi.web.http.errors import Forbidden
from nardi.web.jobs.hints import hint
from nardi.web.routes.downloads import MatchFormat, match_file
from nardi.web.schemas.hints import HintView
from nardi.web.schemas.moments import game_name
from nardi.web.schemas.requests import Body, DecisionRequest, Level
from nardi.web.schemas.tables import Opponent, Receipt, Status, TableView
from nardi.web.services import Here, Server
from nardi.web.tables.commands import Command
from nardi.web.tables.hub import no_help
from nardi.web.tables.record import record_of
from nardi.web.tables.settings import TableRequest
from nardi.web.tables.table import Table
from nardi.web.tables.views import table_view

router = APIRouter(prefix="/tables", tags=["tables"])

_MOST_LISTED = 12


class TableSummary(TypedDict):
    id: str
    variant: str
    name: str
    opponent: Opponent
    players: list[str | None]
    score: tuple[float, float]
    length: int
    status: Status
    updated: int


class TablesView(TypedDict):
    tables: list[TableSummary]


class FiledView(TypedDict):
    id: str


class TableHintRequest(Body):
    action: DecisionRequest | None = None
    level: Level = "master"


@router.post("")
async def open_table(
    request: TableRequest, server: Server, owner: Owner, site: Here, language: Language
) -> TableView:
    """A new table, with the caller as player 0. The dice are committed to from this moment."""
    table_id = await server.hub.store.create(request.settings(owner, server.hub.uptime.now()))
    return await read_table(table_id, server, owner, site, language)


@router.get("")
async def list_tables(server: Server, owner: Owner, language: Language) -> TablesView:
    """The caller's newest unfinished tables."""
    summaries: list[TableSummary] = []
    for table_id in await server.database.read(journal.unfiled_tables, owner, _MOST_LISTED):
        async with (await server.hub.room(table_id)).reading() as table:
            if table.seats_of(owner) and table.status != "over":
                updated = server.hub.uptime.to_wall_time(table.awaited_since)
                summaries.append(_summary(table, updated, language))
    return {"tables": summaries}


@router.get("/{table_id}")
async def read_table(
    table_id: str, server: Server, visitor: Visitor, site: Here, language: Language
) -> TableView:
    """The whole table. Anybody who knows its id may watch."""
    room = await server.hub.room(table_id)
    async with room.reading() as table:
        return table_view(table, room.state(), visitor, site, language)


@router.post("/{table_id}/commands")
async def command_table(table_id: str, command: Command, server: Server, owner: Owner) -> Receipt:
    """Answers once the command is on disk."""
    return await (await server.hub.room(table_id)).handle(owner, command)


@router.post("/{table_id}/hint")
async def hint_at_table(
    table_id: str, request: TableHintRequest, server: Server, owner: Owner, language: Language
) -> HintView:
    """A hint for what is due, and a verdict on `action` without making it."""
    async with (await server.hub.room(table_id)).reading() as table:
        if not (table.seats_of(owner) and table.allows_help):
            raise no_help()
        moment = table.match.moment
    action = request.action.read(moment) if request.action else None
    return await server.hints.run(hint, moment, request.level, action, language)


@router.get("/{table_id}/record")
async def download_table(table_id: str, server: Server, format: MatchFormat = "nardi") -> Response:
    """A finished table as a file. Nardi's own format holds the proof of the dice."""
    record = record_of(await _finished_table(table_id, server))
    return await server.files.run(match_file, record, f"nardi-{table_id}", format)


@router.post("/{table_id}/review")
async def review_table(table_id: str, server: Server, owner: Owner) -> FiledView:
    """Put a finished table in the caller's library, where it is analysed."""
    table = await _finished_table(table_id, server)
    return {"id": await server.filing.add(table, owner)}


async def _finished_table(table_id: str, server: Server) -> Table:
    async with (await server.hub.room(table_id)).reading() as table:
        if table.status != "over":
            raise Forbidden(Message("That must wait until the match is over."))
        return table


def _summary(table: Table, updated: int, language: str) -> TableSummary:
    return {
        "id": table.id,
        "variant": table.match.rules.id,
        "name": game_name(table.match.rules.name, language),
        "opponent": table.settings.opponent,
        "players": [seat.name if seat else None for seat in table.seats],
        "score": table.match.score,
        "length": table.match.length,
        "status": table.status,
        "updated": updated,
    }
