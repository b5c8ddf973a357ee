"""The stored form of tables: their settings, and a log that only grows."""

import asyncio
import time
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple

import sqlalchemy as sa

from nardi.storage import schema
from nardi.storage.database import Database, insert_new, insert_new_rows
from nardi.storage.schema import Row

_BUSY_COMMIT_SECONDS = 0.015
LAST_ENTRY = (
    sa.select(schema.entries.c.at)
    .where(schema.entries.c.table_id == schema.tables.c.id)
    .order_by(schema.entries.c.seq.desc())
    .limit(1)
    .scalar_subquery()
)


@dataclass(frozen=True, slots=True)
class Entry:
    """All that one command did to a table. It is stored whole or not at all."""

    seq: int
    key: str | None
    at: int
    events: list[dict[str, Any]]


class Listing(NamedTuple):
    """The columns by which a table is found and listed. They change together with its log."""

    status: str
    variant: str
    opponent: str
    winner: int | None
    summary: dict[str, Any]


class _Append(NamedTuple):
    row: dict[str, Any]
    listing: Listing | None


class Journal:
    """Appends entries. Those that arrive during a commit share the next, and so its disk sync.

    A commit costs far more than an entry. So while several tables are writing at once, commits are
    spaced a little apart. An entry that comes alone is stored at once.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[tuple[_Append, asyncio.Future[bool]]] = []
        self._flushing: asyncio.Task[None] | None = None
        self._is_gathering = asyncio.Event()
        self._is_gathering.set()

    async def next_batch(self) -> None:
        """While commits are spaced, wait until just before the next.

        An entry is stored no later for this, and commands that are decided one after another take
        a third less processor time than when each finds the processor's caches cold.
        """
        await self._is_gathering.wait()

    async def append(self, table_id: str, entry: Entry, listing: Listing | None = None) -> bool:
        """True once the entry is on disk; False if another process took its number first."""
        row = {"seq": entry.seq, "key": entry.key, "at": entry.at, "events": entry.events}
        stored = asyncio.get_running_loop().create_future()
        self._waiting.append((_Append(row | {"table_id": table_id}, listing), stored))
        if self._flushing is None:
            self._flushing = asyncio.create_task(self._flush())
        return bool(await stored)

    async def _flush(self) -> None:
        while self._waiting:
            batch, self._waiting, started = self._waiting, [], time.monotonic()
            if len(batch) > 1:
                self._is_gathering.clear()
            outcomes: list[bool | Exception]
            try:
                outcomes = [*await self._database.write(_insert, [append for append, _ in batch])]
            except Exception as error:
                outcomes = [error] * len(batch)
            for (_, stored), outcome in zip(batch, outcomes, strict=True):
                if stored.cancelled():
                    continue
                if isinstance(outcome, Exception):
                    stored.set_exception(outcome)
                else:
                    stored.set_result(outcome)
            if len(batch) > 1:
                await asyncio.sleep(started + _BUSY_COMMIT_SECONDS - time.monotonic())
                self._is_gathering.set()
                await asyncio.sleep(0)  # those who waited append now
        self._flushing = None


def _insert(connection: sa.Connection, appends: list[_Append]) -> list[bool]:
    # Rows in one order keep two processes from each waiting for the other.
    in_order = sorted(appends, key=lambda append: append.row["table_id"])
    new = insert_new_rows(connection, schema.entries, [append.row for append in in_order])
    stored = []
    for row, listing in appends:
        number = row["table_id"], row["seq"]
        stored.append(number in new)
        if listing and number in new:
            table = schema.tables.update().filter_by(id=row["table_id"])
            connection.execute(table.values(listing._asdict()))
        new.discard(number)  # of two with one number, the first was inserted
    return stored


def add_table(
    connection: sa.Connection,
    table_id: str,
    settings: dict[str, Any],
    listing: Listing,
    owners: list[str],
) -> None:
    row = {"id": table_id, "charter": settings, "created": schema.wall_time(), "filed": False}
    insert_new(connection, schema.tables, **row, **listing._asdict())
    for owner in owners:
        add_seat(connection, table_id, owner)


def add_seat(connection: sa.Connection, table_id: str, owner: str) -> bool:
    """An index for finding a person's tables. The log decides who really sits where."""
    return insert_new(connection, schema.seats, owner=owner, table_id=table_id)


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


def tables_of(
    connection: sa.Connection,
    owner: str,
    statuses: Collection[str],
    limit: int,
    before: tuple[int, str] | None = None,
) -> list[Row]:
    """A person's tables, the newest first, each with the time of its `last_entry`.

    `before` is the `created` and `id` of the last table on the page before.
    """
    tables = schema.tables.c
    query = _owned_by(owner).add_columns(tables.created, tables.charter, tables.status)
    query = query.add_columns(tables.summary, LAST_ENTRY.label("last_entry"))
    query = query.where(tables.status.in_(statuses))
    if before:
        query = query.where(sa.tuple_(tables.created, tables.id) < before)
    newest = query.order_by(tables.created.desc(), tables.id.desc())
    return list(connection.execute(newest.limit(limit)))


def games_with_friends(connection: sa.Connection, owner: str) -> list[str]:
    """The ids of a person's tables where they may be playing another person now."""
    tables = schema.tables.c
    is_live = (tables.status == "playing") & (tables.opponent == "friend")
    return list(connection.scalars(_owned_by(owner).where(is_live | tables.status.is_(None))))


def unlisted(connection: sa.Connection, owner: str) -> list[str]:
    """The ids of a person's tables that were stored before tables had a listing."""
    return list(connection.scalars(_owned_by(owner).where(schema.tables.c.status.is_(None))))


def fill_listing(connection: sa.Connection, table_id: str, listing: Listing) -> None:
    """Give an older table its listing, unless a new entry has done so meanwhile."""
    table = schema.tables.update().filter_by(id=table_id, status=None)
    connection.execute(table.values(listing._asdict()))


def unattended(connection: sa.Connection, quiet_since: int) -> list[Row]:
    """The id and status of tables that may need a server although nobody has them open.

    They have ended but are not filed, or have a clock and no entry since `quiet_since`, or are too
    old to say.
    """
    tables = schema.tables.c
    is_quiet = sa.func.coalesce(LAST_ENTRY, 0) < quiet_since
    may_time_out = (tables.status == "playing") & tables.summary["timed"].as_boolean() & is_quiet
    needs_server = (tables.status == "over") | tables.status.is_(None) | may_time_out
    return list(
        connection.execute(sa.select(tables.id, tables.status).where(~tables.filed, needs_server))
    )


def _owned_by(owner: str) -> sa.Select[Any]:
    return sa.select(schema.tables.c.id).join(schema.seats).where(schema.seats.c.owner == owner)


def is_filed(connection: sa.Connection, table_id: str) -> bool:
    return bool(connection.scalar(sa.select(schema.tables.c.filed).filter_by(id=table_id)))


def mark_filed(connection: sa.Connection, table_id: str) -> bool:
    """True for exactly one committed transaction, however many processes try at once."""
    unfiled = schema.tables.update().filter_by(id=table_id, filed=False)
    return connection.execute(unfiled.values(filed=True)).rowcount == 1
