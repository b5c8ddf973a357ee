"""A table in one server's memory: it orders the commands, stores them, and tells the viewers."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable
from typing import Protocol

from nardi.errors import NardiError
from nardi.game.state.moment import Numbering
from nardi.i18n import Message
from nardi.storage import journal
from nardi.storage.uptime import Uptime
from nardi.web.http.errors import Busy
from nardi.web.schemas.screens import Screen
from nardi.web.schemas.tables import Receipt, StateView, TableView, ViewersPart
from nardi.web.tables.commands import Command, Join
from nardi.web.tables.forfeits import claim_in
from nardi.web.tables.presence import Presence
from nardi.web.tables.referee import Referee
from nardi.web.tables.screen.build import Conditions, screen_of
from nardi.web.tables.store import TableStore
from nardi.web.tables.table import Table
from nardi.web.tables.viewer import Reader, Viewer, encode, extended
from nardi.web.tables.views import Progress, state_view, table_view, update_view

_ATTEMPTS = 8


class RoomListener(Protocol):
    def entry_stored(self, room: "Room") -> None:
        """This process has added to the table's log."""

    def table_changed(self, room: "Room") -> None:
        """The table has moved on, through this process or another."""

    def presence_changed(self, room: "Room") -> None:
        """A viewer on this process has come, gone or taken a seat."""


class Room:
    """A command changes the table first and is stored second, both under one lock.

    So nobody sees what is not yet on disk; and if storing fails, the table is loaded again.
    `claim_after` is how many milliseconds a player may be waited for.
    """

    def __init__(
        self,
        table: Table,
        store: TableStore,
        uptime: Uptime,
        claim_after: int,
        listener: RoomListener,
    ) -> None:
        self.id = table.id
        self.presence = Presence()
        self.last_used = time.monotonic()
        self._table = table
        self._store = store
        self._uptime = uptime
        self._claim_after = claim_after
        self._listener = listener
        self._lock = asyncio.Lock()
        self._ahead_of_disk = False
        self._sent = Progress.of(table)
        self._engine_failure: Message | None = None
        self._screens_are_old = False

    def peek(self) -> Table:
        """The table, perhaps with a change that is not stored yet. Never show this to anybody."""
        return self._table

    @contextlib.asynccontextmanager
    async def reading(self) -> AsyncIterator[Table]:
        """The table as it is on disk. It does not change inside the block."""
        await self.call_time()
        async with self._lock:
            await self._catch_up()
            yield self._table

    async def refresh(self) -> None:
        async with self._lock:
            await self._catch_up()

    def view(self, reader: Reader) -> TableView:
        """The whole table. Call it inside `reading`."""
        state = self._state()
        screen = self._screen(
            self._table.seats_of(reader.owner), reader.language, state["claim_in"]
        )
        return table_view(self._table, state, screen, reader)

    def send_presence(self) -> None:
        if self.presence.send_changes():
            self._send_screens()

    def report_engine_failure(self, cause: Message | None) -> None:
        """Say at the table why the engine has not moved, or with None that all is well again."""
        if cause != self._engine_failure:
            self._engine_failure = cause
            self._send_screens()

    async def admit(self, viewer: Viewer) -> None:
        async with self.reading():
            self._send_table(viewer)
            self.presence.add(viewer)
        self._listener.presence_changed(self)

    def dismiss(self, viewer: Viewer) -> None:
        self.presence.viewers.discard(viewer)
        self._listener.presence_changed(self)

    async def handle(self, owner: str | None, command: Command, numbering: Numbering) -> Receipt:
        if isinstance(command, Join) and owner and self._is_open_to_the_club:
            name = await self._store.public_name(owner, command.name)
            command = command.model_copy(update={"name": name})
        await self._store.next_batch()
        await self.call_time()
        key = _entry_key(owner, command.key)
        return await self.decide(lambda referee: referee.handle(owner, command, numbering), key)

    @property
    def _is_open_to_the_club(self) -> bool:
        settings = self._table.settings
        return (settings.listed or settings.rated) and self._table.status == "waiting"

    async def call_time(self) -> None:
        if self.is_out_of_time:
            await self.decide(Referee.call_time)

    @property
    def is_out_of_time(self) -> bool:
        return bool(self._table.clock and self._table.clock.has_run_out(self._uptime.now()))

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
        table, now = self._table, self._uptime.now()
        if key and key in table.seq_by_key:
            return {"seq": table.seq_by_key[key], "repeated": True}
        referee = Referee(table, now, self._claim_after)
        try:
            ruling(referee)
        finally:
            self._ahead_of_disk = bool(referee.events)
        if not referee.events:
            return None if await self._catch_up() else {"seq": table.seq, "repeated": True}
        entry = journal.Entry(table.seq + 1, key, now, referee.events)
        if not await self._store.append(table, entry):
            return None
        table.close_entry(entry)
        self._ahead_of_disk = False
        self._listener.entry_stored(self)
        self._send_update(key)
        return {"seq": entry.seq, "repeated": False}

    async def _catch_up(self) -> bool:
        """Take in what other processes have written, and say whether there was any."""
        if self._ahead_of_disk:
            self._table = await self._store.load(self.id)
        else:
            self._table.replay(await self._store.entries_after(self._table))
        self._ahead_of_disk = False
        is_news = self._table.seq > self._sent.seq
        if is_news:
            self._send_update()
        elif self._screens_are_old:
            self._send_screens()
        return is_news

    def _state(self) -> StateView:
        now = self._uptime.now()
        return state_view(self._table, now, claim_in(self._table, now, self._claim_after))

    def _screen(self, seats: list[int], language: str, until_claim: int | None) -> Screen:
        conditions = Conditions(
            until_claim, self._claim_after, self.presence.connected, self._engine_failure
        )
        return screen_of(self._table, seats, conditions, language)

    def _send_update(self, key: str | None = None) -> None:
        """`key` is that of the entry which this process has just stored."""
        table, state = self._table, self._state()
        since, self._sent = self._sent, Progress.of(table)
        self._screens_are_old = False
        has_seated = False
        # Viewers who would get the same text share it.
        updates: dict[tuple[str, str], str] = {}
        screens: dict[tuple[object, ...], Screen] = {}
        for viewer in self.presence.viewers:
            reader = viewer.reader
            if viewer.seats != table.seats_of(reader.owner):
                self._send_table(viewer)
                has_seated = True
                continue
            if since.void != table.void:
                self._send_table(viewer)  # an update does not carry the terms
                continue
            if (wording := (reader.language, reader.numbering)) not in updates:
                updates[wording] = encode(update_view(table, state, since, reader))
            if not viewer.wants_screens:
                viewer.send_text(updates[wording])
                continue
            if (role := (reader.language, *viewer.seats)) not in screens:
                screens[role] = self._screen(viewer.seats, reader.language, state["claim_in"])
            own: ViewersPart = {"screen": screens[role]}
            if key and viewer.unanswered and key == _entry_key(reader.owner, viewer.unanswered):
                own["ack"], viewer.unanswered = viewer.unanswered, None
            viewer.send_text(extended(updates[wording], own))
        if has_seated:
            self._listener.presence_changed(self)
        self._listener.table_changed(self)

    def _send_screens(self) -> None:
        """If a change is on its way to the disk, the screens wait until it is there."""
        self._screens_are_old = self._ahead_of_disk
        if self._ahead_of_disk:
            return
        until_claim = claim_in(self._table, self._uptime.now(), self._claim_after)
        for viewer in self.presence.viewers:
            if viewer.wants_screens:
                screen = self._screen(viewer.seats, viewer.reader.language, until_claim)
                viewer.send({"type": "screen", "screen": screen})

    def _send_table(self, viewer: Viewer) -> None:
        view = self.view(viewer.reader)
        viewer.seats = view["you"]
        viewer.send({"type": "table", "table": view})


def _entry_key(owner: str | None, command_key: str) -> str | None:
    return f"{owner[:16]}:{command_key}" if owner else None
