"""The step that runs exactly once when a table ends, such as filing it in its players' libraries.

Every handler writes in the one transaction that also marks the table as done. So a kill leaves
either all of it or none, and of several processes that try at once, only one gets through.
"""

from collections.abc import Callable, Sequence
from typing import Protocol

import sqlalchemy as sa

from nardi.storage import journal
from nardi.storage.database import Database
from nardi.web.tables.table import Table

Write = Callable[[sa.Connection], object]


class EndHandler(Protocol):
    async def prepare(self, table: Table) -> Write:
        """Do any slow work, and return what to write. This part may run more than once."""

    def committed(self) -> None:
        """Called once the write is on disk, unless the process is killed first."""


async def end_once(database: Database, table: Table, handlers: Sequence[EndHandler]) -> None:
    """Run the handlers for a finished table, unless that has been done already."""
    if await database.read(journal.is_filed, table.id):
        return
    writes = [await handler.prepare(table) for handler in handlers]
    if await database.write(_write_once, table.id, writes):
        for handler in handlers:
            handler.committed()


def _write_once(connection: sa.Connection, table_id: str, writes: list[Write]) -> bool:
    is_first = journal.mark_filed(connection, table_id)
    if is_first:
        for write in writes:
            write(connection)
    return is_first
