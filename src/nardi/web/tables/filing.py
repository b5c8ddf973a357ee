"""Adding a finished table to its players' libraries."""

import asyncio
import contextlib

import sqlalchemy as sa

from nardi.errors import NardiError
from nardi.i18n import Message
from nardi.library.errors import LibraryFullError
from nardi.library.importing import add_and_queue
from nardi.library.matches import PreparedMatch, has_plays
from nardi.storage.database import Database
from nardi.web.jobs.analysis_queue import AnalysisQueue
from nardi.web.tables.ending import Write
from nardi.web.tables.record import record_of
from nardi.web.tables.table import Table


class Filing:
    """The handler that files each table as it ends."""

    def __init__(self, database: Database, analyses: AnalysisQueue) -> None:
        self._database = database
        self._analyses = analyses

    async def prepare(self, table: Table) -> Write:
        if not was_played(table):
            return lambda _connection: None
        match = await _prepared(table)
        owners = sorted({seat.owner for seat in table.seats if seat and seat.owner})

        def write(connection: sa.Connection) -> None:
            for owner in owners:
                with contextlib.suppress(LibraryFullError):
                    _add(connection, table, match, owner)

        return write

    def committed(self) -> None:
        self._analyses.wake()

    async def add(self, table: Table, owner: str) -> str:
        """Add a finished table to one library on request, and return its id there."""
        if not was_played(table):
            raise NardiError(Message("This match has no plays to analyse."))
        match_id = await self._database.write(_add, table, await _prepared(table), owner)
        self._analyses.wake()
        return match_id


def was_played(table: Table) -> bool:
    """Whether there is anything to keep: a play, or points won without one."""
    return has_plays(table.match) or any(game.result for game in table.match.games)


async def _prepared(table: Table) -> PreparedMatch:
    return await asyncio.to_thread(PreparedMatch.of, record_of(table), "table", table.id)


def _add(connection: sa.Connection, table: Table, match: PreparedMatch, owner: str) -> str:
    seats = table.seats_of(owner)
    return add_and_queue(connection, owner, match, seat=seats[0] if len(seats) == 1 else None)[0]
