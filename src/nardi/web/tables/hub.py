"""All the tables that one server process has open, and whatever happens at them unasked."""

import asyncio
import re
import secrets
import time
from collections.abc import Awaitable, Callable

from nardi.game.state.moment import Moment
from nardi.i18n import Message
from nardi.storage import journal
from nardi.storage.database import Database
from nardi.storage.relay import Note, Relay
from nardi.storage.uptime import BEAT_SECONDS, Uptime
from nardi.web.config import Config
from nardi.web.http.errors import Forbidden, NotFound
from nardi.web.jobs.background import Background
from nardi.web.jobs.engines import choose
from nardi.web.jobs.workers import Threads
from nardi.web.tables.presence import REPEAT_SECONDS, Company
from nardi.web.tables.room import Room, load_table
from nardi.web.tables.settings import Charter
from nardi.web.tables.table import Table

_TABLE_ID = re.compile(r"[0-9a-f]{16}")
_ROUND_SECONDS = 0.25
_IDLE_SECONDS = 120
_RETRY_SECONDS = 2


class Hub:
    def __init__(
        self, config: Config, database: Database, file: Callable[[Table], Awaitable[object]]
    ) -> None:
        """`file` takes each finished table to its players' libraries."""
        self.database = database
        self.uptime = Uptime(database)
        self.patience = round(config.abandoned_after * 1000)
        self._file = file
        self._journal = journal.Journal(database)
        self._relay = Relay(database) if database.is_shared else None
        self._opponents = Threads(count=2, most_jobs=1000)
        self._background = Background()
        self._rooms: dict[str, Room] = {}
        self._attended: set[Room] = set()
        self._filed: set[str] = set()

    async def start(self) -> None:
        await self.uptime.beat()
        self._background.repeat(self.uptime.beat, BEAT_SECONDS)
        self._background.repeat(self._do_the_round, _ROUND_SECONDS)
        if self._relay:
            loop = asyncio.get_running_loop()
            self._relay.listen(lambda note: loop.call_soon_threadsafe(self._heard, note))
            self._background.repeat(self._repeat_presence, REPEAT_SECONDS)

    async def stop(self) -> None:
        if self._relay:
            self._relay.close()
        await self._background.stop()
        self._opponents.close()

    async def create(self, charter: Charter, table_id: str | None = None) -> str:
        table_id = table_id or secrets.token_hex(8)
        owners = [seat.owner for seat in charter.seats if seat and seat.owner]
        await self.database.write(journal.add_table, table_id, charter.model_dump(), owners)
        return table_id

    async def room(self, table_id: str) -> Room:
        if not _TABLE_ID.fullmatch(table_id):
            raise NotFound(Message("There is no such table."))
        if table_id not in self._rooms:
            table = await self.database.read(load_table, table_id)
            self.attend_to(self._rooms.setdefault(table_id, Room(self, table)))
        self._rooms[table_id].last_used = time.monotonic()
        return self._rooms[table_id]

    async def store(self, table: Table, entry: journal.Entry) -> bool:
        """Write an entry, after whatever it points to."""
        for event in entry.events:
            if event["type"] == "seat":
                await self.database.write(journal.add_seat, table.id, event["seat"]["owner"])
            elif event["type"] == "rematch":
                await self.create(table.charter.for_rematch(table.seats, entry.at), event["table"])
        stored = await self._journal.append(table.id, entry)
        if stored:
            self._send({"table": table.id})
        return stored

    def refuse_help_at_own_table(self, owner: str | None, moment: Moment) -> None:
        for room in self._rooms.values():
            table = room.peek()
            if table.status == "playing" and not table.allows_help and table.seats_of(owner):
                position = table.match.moment.position
                if moment.position in (position, position.swapped()):
                    raise no_help()

    def announce_presence(self, room: Room) -> None:
        room.presence.tell_changes()
        self._send({"table": room.id, "company": room.presence.here})

    def attend_to(self, room: Room) -> None:
        """Do what a table needs from the server: call time, move for the engine, or file it."""
        if room not in self._attended and self._needs_attention(room):
            self._attended.add(room)
            self._background.start(self._attend(room))

    def _needs_attention(self, room: Room) -> bool:
        table = room.peek()
        is_unfiled = table.outcome is not None and table.id not in self._filed
        return table.awaits_engine or is_unfiled or room.is_out_of_time

    async def _attend(self, room: Room) -> None:
        try:
            while self._needs_attention(room):
                async with room.reading() as table:
                    ply, moment, level = table.ply, table.match.moment, table.charter.level
                    awaits_engine, is_over = table.awaits_engine, table.status == "over"
                if is_over:
                    await self._file(table)
                    await self.database.write(journal.mark_filed, table.id)
                    self._filed.add(table.id)
                elif awaits_engine and level:
                    await self._move_for_engine(room, ply, moment, level)
        except Exception:
            await asyncio.sleep(_RETRY_SECONDS)
            raise
        finally:
            self._attended.discard(room)

    async def _move_for_engine(self, room: Room, ply: int, moment: Moment, level: str) -> None:
        # The engine is given the moment alone, and so cannot know a roll to come.
        action = await self._opponents.run(choose, moment, level)
        await room.decide(lambda referee: referee.act_for_engine(ply, action))

    async def _do_the_round(self) -> None:
        idle_since = time.monotonic() - _IDLE_SECONDS
        for room in list(self._rooms.values()):
            self.attend_to(room)
            if room.last_used < idle_since and not room.presence.watchers:
                del self._rooms[room.id]
                self._filed.discard(room.id)

    async def _repeat_presence(self) -> None:
        for room in list(self._rooms.values()):
            if room.presence.watchers:
                self.announce_presence(room)
                await room.refresh()

    def _send(self, note: Note) -> None:
        if self._relay:
            self._background.start(self._relay.send(note))

    def _heard(self, note: Note | None) -> None:
        if note is None:
            for each in self._rooms.values():
                self._background.start(each.refresh())
        elif room := self._rooms.get(note["table"]):
            if "company" not in note:
                self._background.start(room.refresh())
            elif room.presence.hear(note["from"], Company(*note["company"])):
                self.announce_presence(room)
            else:
                room.presence.tell_changes()


def no_help() -> Forbidden:
    return Forbidden(Message("Engine help is off in this game unless both players agree to it."))
