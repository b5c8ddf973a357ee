"""A table in one server's memory: it orders the commands, stores them, and tells the watchers."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable
from typing import TYPE_CHECKING

import sqlalchemy as sa
from typing_extensions import TypedDict

from nardi.errors import NardiError
from nardi.i18n import Message
from nardi.storage import journal
from nardi.web.http.errors import Busy, NotFound
from nardi.web.schemas.tables import Mark, StateView, state_view, table_view, update_view
from nardi.web.tables.commands import Command
from nardi.web.tables.presence import Presence
from nardi.web.tables.referee import Referee
from nardi.web.tables.settings import Charter
from nardi.web.tables.table import Table
from nardi.web.tables.watcher import Watcher, encode

if TYPE_CHECKING:
    from nardi.web.tables.hub import Hub

_ATTEMPTS = 8


class Receipt(TypedDict):
    seq: int
    repeated: bool


class Room:
    """A command changes the table first and is stored second, both under one lock.

    So nobody sees what is not yet on disk; and if storing fails, the table is read afresh.
    """

    def __init__(self, hub: "Hub", table: Table) -> None:
        self.id = table.id
        self.presence = Presence()
        self.last_used = time.monotonic()
        self._hub = hub
        self._table = table
        self._lock = asyncio.Lock()
        self._ahead_of_disk = False
        self._told = Mark.of(table)

    def peek(self) -> Table:
        """The table, perhaps with a change that will not last. Never show this to anybody."""
        return self._table

    @contextlib.asynccontextmanager
    async def reading(self) -> AsyncIterator[Table]:
        """The table as it is on disk, held still."""
        await self.call_time()
        async with self._lock:
            await self._catch_up()
            yield self._table

    async def refresh(self) -> None:
        async with self._lock:
            await self._catch_up()

    def state(self) -> StateView:
        return state_view(self._table, self._hub.uptime.now(), self._hub.patience)

    async def admit(self, watcher: Watcher) -> None:
        async with self.reading():
            self._tell_everything(watcher)
            self.presence.add(watcher)

    async def hear(self, owner: str | None, command: Command) -> Receipt:
        await self.call_time()
        key = f"{owner[:16]}:{command.key}" if owner else None
        return await self.decide(lambda referee: referee.hear(owner, command), key)

    async def call_time(self) -> None:
        if self.is_out_of_time:
            await self.decide(Referee.call_time)

    @property
    def is_out_of_time(self) -> bool:
        return bool(self._table.clock and self._table.clock.has_run_out(self._hub.uptime.now()))

    async def decide(self, ruling: Callable[[Referee], None], key: str | None = None) -> Receipt:
        """Returns once the ruling is on disk. If another process wrote first, it is made again."""
        self.last_used = time.monotonic()
        async with self._lock:
            for _ in range(_ATTEMPTS):
                if self._ahead_of_disk:
                    await self._catch_up()
                try:
                    if receipt := await self._attempt(ruling, key):
                        return receipt
                except NardiError:
                    if not await self._catch_up():
                        raise
        raise Busy(Message("The table is busy. Try again."))

    async def _attempt(self, ruling: Callable[[Referee], None], key: str | None) -> Receipt | None:
        table, now = self._table, self._hub.uptime.now()
        if key and key in table.seq_by_key:
            return {"seq": table.seq_by_key[key], "repeated": True}
        referee = Referee(table, now, self._hub.patience)
        try:
            ruling(referee)
        finally:
            self._ahead_of_disk = bool(referee.events)
        if not referee.events:
            return None if await self._catch_up() else {"seq": table.seq, "repeated": True}
        entry = journal.Entry(table.seq + 1, key, now, referee.events)
        if not await self._hub.store(table, entry):
            return None
        table.conclude(entry)
        self._ahead_of_disk = False
        self._tell_news()
        return {"seq": entry.seq, "repeated": False}

    async def _catch_up(self) -> bool:
        """Take in what other processes have written, and say whether there was any."""
        database = self._hub.database
        if self._ahead_of_disk:
            self._table = await database.read(load_table, self.id)
        else:
            entries = await database.read(journal.read_entries, self.id, self._table.seq)
            self._table.replay(entries)
        self._ahead_of_disk = False
        is_news = self._table.seq > self._told.seq
        if is_news:
            self._tell_news()
        return is_news

    def _tell_news(self) -> None:
        since, self._told = self._told, Mark.of(self._table)
        state = self.state()
        by_language: dict[str, str] = {}
        for watcher in self.presence.watchers:
            if watcher.seats != self._table.seats_of(watcher.owner):
                self._tell_everything(watcher)
                self._hub.announce_presence(self)
                continue
            if watcher.language not in by_language:
                update = update_view(self._table, state, since, watcher.language)
                by_language[watcher.language] = encode(update)
            watcher.tell_text(by_language[watcher.language])
        self._hub.attend_to(self)

    def _tell_everything(self, watcher: Watcher) -> None:
        view = table_view(self._table, self.state(), watcher.owner, watcher.site, watcher.language)
        watcher.seats = view["you"]
        watcher.tell({"type": "table", "table": view})


def load_table(connection: sa.Connection, table_id: str) -> Table:
    row = journal.read_table(connection, table_id)
    if row is None:
        raise NotFound(Message("There is no such table."))
    table = Table(table_id, Charter(**row.charter))
    table.replay(journal.read_entries(connection, table_id))
    return table
