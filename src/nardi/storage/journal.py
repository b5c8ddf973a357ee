"""The stored form of tables: their settings, and a log that only grows."""

import asyncio
from dataclasses import dataclass
from typing import Any

import sqlalchemy as sa

from nardi.storage import schema
from nardi.storage.database import Database, insert_new

_INSERT_ENTRY = schema.entries.insert()


@dataclass(frozen=True, slots=True)
class Entry:
    """All that one command did to a table. It is stored whole or not at all."""

    seq: int
    key: str | None
    at: int
    events: list[dict[str, Any]]


class Journal:
    """Appends entries. Those that arrive during a commit share the next, and so its disk sync."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[tuple[dict[str, Any], asyncio.Future[bool]]] = []
        self._flushing: asyncio.Task[None] | None = None

    async def append(self, table_id: str, entry: Entry) -> bool:
        """True once the entry is on disk; False if another process took its number first."""
        row = {"seq": entry.seq, "key": entry.key, "at": entry.at, "events": entry.events}
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((row | {"table_id": table_id}, stored))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        return bool(await stored)

    async def _flush(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            outcomes: list[bool | Exception]
            try:
                outcomes = [*await self._store([row for row, _ in batch])]
            except Exception as error:
                outcomes = [error] * len(batch)
            for (_, stored), outcome in zip(batch, outcomes, strict=True):
                if stored.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    stored.set_exception(outcome)
                else:
                    stored.set_result(outcome)
        self._flushing = None

    async def _store(self, rows: list[dict[str, Any]]) -> list[bool]:
        try:
            return await self._database.write(_insert_all, rows)
        except sa.exc.IntegrityError:
            return [await self._database.write(insert_new, schema.entries, **row) for row in rows]


def _insert_all(connection: sa.Connection, rows: list[dict[str, Any]]) -> list[bool]:
    # Rows in one order keep two processes from each waiting for the other.
    connection.execute(_INSERT_ENTRY, sorted(rows, key=lambda row: row["table_id"]))
    return [True] * len(rows)


def add_table(
    connection: sa.Connection, table_id: str, settings: dict[str, Any], owners: list[str]
) -> None:
    row = {"id": table_id, "charter": settings, "created": schema.wall_time(), "filed": False}
    insert_new(connection, schema.tables, **row)
    for owner in owners:
        add_seat(connection, table_id, owner)


def add_seat(connection: sa.Connection, table_id: str, owner: str) -> None:
    """An index for finding a person's tables. The log decides who really sits where."""
    insert_new(connection, schema.seats, owner=owner, table_id=table_id)


def read_settings(connection: sa.Connection, table_id: str) -> dict[str, Any] | None:
    row = connection.execute(sa.select(schema.tables.c.charter).filter_by(id=table_id)).first()
    return dict(row.charter) if row else None


def read_entries(connection: sa.Connection, table_id: str, after: int = 0) -> list[Entry]:
    log = schema.entries.c
    query = sa.select(log.seq, log.key, log.at, log.events)
    rows = connection.execute(
        query.where(log.table_id == table_id, log.seq > after).order_by(log.seq)
    )
    return [Entry(*row) for row in rows]


def unfiled_tables(connection: sa.Connection, owner: str, limit: int) -> list[str]:
    """The newest of a person's tables that have not yet gone to their library."""
    tables = schema.tables.c
    query = sa.select(tables.id).join(schema.seats).where(schema.seats.c.owner == owner)
    newest = query.where(~tables.filed).order_by(tables.created.desc()).limit(limit)
    return list(connection.scalars(newest))


def is_filed(connection: sa.Connection, table_id: str) -> bool:
    return bool(connection.scalar(sa.select(schema.tables.c.filed).filter_by(id=table_id)))


def mark_filed(connection: sa.Connection, table_id: str) -> bool:
    """True for exactly one committed transaction, however many processes try at once."""
    unfiled = schema.tables.update().filter_by(id=table_id, filed=False)
    return connection.execute(unfiled.values(filed=True)).rowcount == 1
