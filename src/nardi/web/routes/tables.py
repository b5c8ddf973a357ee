"""Making tables, reading them, and commanding them without a socket."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from typing_extensions import TypedDict

from nardi.game.moves.play import Step
from nardi.game.state.moment import Numbering
from nardi.i18n import Message
from nardi.storage import journal, profiles
from nardi.web.http.auth import Language, Owner, Visitor
from nardi.web.http.errors import Forbidden
from nardi.web.jobs.hints import hint
from nardi.web.routes.downloads import MatchFormat, match_file
from nardi.web.schemas.hints import HintView
from nardi.web.schemas.numbering import notation
from nardi.web.schemas.requests import Body, DecisionRequest, Level
from nardi.web.schemas.tables import Receipt, TableSummary, TableView
from nardi.web.services import Here, Server
from nardi.web.tables.commands import Command
from nardi.web.tables.hub import no_help
from nardi.web.tables.listing import summary_view
from nardi.web.tables.record import record_of
from nardi.web.tables.referee import read_action
from nardi.web.tables.settings import TableRequest
from nardi.web.tables.table import Table
from nardi.web.tables.viewer import Reader

router = APIRouter(prefix="/tables", tags=["tables"])

_STATUSES = {
    "open": ("waiting", "playing"),
    "over": ("over",),
    "all": ("waiting", "playing", "over"),
}


class TablesView(TypedDict):
    """To get the following page, give `next` as `before`."""

    tables: list[TableSummary]
    next: str | None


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
    if request.opponent == "engine" and (start := request.start()):
        await server.hub.refuse_help_at_own_table(owner, start)
    if request.listed or request.rated:
        request.name = await server.hub.store.public_name(owner, request.name)
    table_id = await server.hub.store.create(request.settings(owner, server.hub.uptime.now()))
    if request.name:
        await server.database.write(profiles.set_name, owner, request.name)
    return await read_table(table_id, server, owner, site, language)


@router.get("")
async def list_tables(
    server: Server,
    owner: Owner,
    language: Language,
    status: Literal["open", "over", "all"] = "open",
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    before: Annotated[str | None, Query(pattern="^[0-9]{1,15}-[0-9a-f]{16}$")] = None,
) -> TablesView:
    """The caller's tables, the newest first. Those that are `open` are not finished."""
    for table_id in await server.database.read(journal.unlisted, owner):
        await server.hub.store.fill_listing(table_id)
    created, _, last_id = (before or "").partition("-")
    cursor = (int(created), last_id) if before else None
    rows = await server.database.read(
        journal.tables_of, owner, _STATUSES[status], limit + 1, cursor
    )
    summaries = (summary_view(row, owner, server.hub.uptime, language) for row in rows[:limit])
    last = rows[limit - 1] if len(rows) > limit else None
    return {
        "tables": [summary for summary in summaries if summary["you"]],
        "next": f"{last.created}-{last.id}" if last else None,
    }


@router.get("/{table_id}")
async def read_table(
    table_id: str,
    server: Server,
    visitor: Visitor,
    site: Here,
    language: Language,
    numbering: Numbering = "own",
) -> TableView:
    """The whole table. Anybody who knows its id may watch."""
    room = await server.hub.room(table_id)
    async with room.reading():
        return room.view(Reader(visitor, site, language, numbering))


@router.post("/{table_id}/commands")
async def command_table(
    table_id: str, command: Command, server: Server, owner: Owner, numbering: Numbering = "own"
) -> Receipt:
    """Answers once the command is on disk."""
    return await (await server.hub.room(table_id)).handle(owner, command, numbering)


@router.post("/{table_id}/hint")
async def hint_at_table(
    table_id: str,
    request: TableHintRequest,
    server: Server,
    owner: Owner,
    language: Language,
    numbering: Numbering = "own",
) -> HintView:
    """A hint for what is due, and a verdict on `action` without making it."""
    async with (await server.hub.room(table_id)).reading() as table:
        if not (table.seats_of(owner) and table.allows_help):
            raise no_help()
        moment = table.match.moment
    await server.hub.refuse_help_at_own_table(owner, moment)
    action = read_action(request.action, moment, numbering) if request.action else None
    advice = await server.hints.run(hint, moment, request.level, action, language)
    for play in advice.get("plays", []):
        steps = (Step(*step) for step in play["steps"])
        play["play"] = notation(moment.play_from(steps), moment, numbering)
    return advice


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
