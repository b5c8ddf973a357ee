"""Adding a finished table to its players' libraries."""

import asyncio
import contextlib

from nardi.library import matches
from nardi.library.errors import LibraryFullError
from nardi.web.jobs.analysis_queue import AnalysisQueue
from nardi.web.tables.record import record_of
from nardi.web.tables.table import Table


async def add_table(analyses: AnalysisQueue, table: Table, owner: str) -> str:
    """Add the table's match to one library, and return its id there."""
    record, seats = record_of(table), table.seats_of(owner)
    match = await asyncio.to_thread(matches.PreparedMatch.of, record, "table")
    return (await analyses.add(owner, match, seat=seats[0] if len(seats) == 1 else None))[0]


async def file_table(analyses: AnalysisQueue, table: Table) -> None:
    """Doing this twice adds nothing, so it may be repeated after a crash."""
    if matches.has_plays(table.match):
        for owner in {seat.owner for seat in table.seats if seat and seat.owner}:
            with contextlib.suppress(LibraryFullError):
                await add_table(analyses, table, owner)
