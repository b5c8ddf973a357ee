"""All the tables that one server process has open, and what the server does at them by itself."""

import asyncio
import logging
import time
from collections.abc import Sequence

from nardi.errors import NardiError
from nardi.game.state.moment import Action, Moment
from nardi.game.turn.due import Decision
from nardi.i18n import Message
from nardi.storage import journal
from nardi.storage.database import Database
from nardi.storage.relay import Note, Relay
from nardi.storage.uptime import BEAT_SECONDS, Uptime
from nardi.web.config import Config
from nardi.web.http.errors import Forbidden
from nardi.web.jobs.background import Background
from nardi.web.jobs.engines import choose
from nardi.web.jobs.workers import Threads
from nardi.web.tables.ending import EndHandler, end_once
from nardi.web.tables.presence import REPEAT_SECONDS, PresenceCounts
from nardi.web.tables.room import Room
from nardi.web.tables.store import TableStore

_CHECK_SECONDS = 0.25
_IDLE_SECONDS = 120
_RETRY_SECONDS = 2
_SWEEP_SECONDS = 30
_log = logging.getLogger("nardi")


class Hub:
    def __init__(self, config: Config, database: Database, at_end: Sequence[EndHandler]) -> None:
        """The handlers `at_end` run exactly once for each table that ends."""
        self.uptime = Uptime(database)
        self.store = TableStore(database)
        self._database = database
        self._claim_after = round(config.abandoned_after * 1000)
        self._at_end = at_end
        self._relay = Relay(database) if database.is_shared else None
        self._opponents = Threads(count=2, most_jobs=1000)
        self._background = Background()
        self._rooms: dict[str, Room] = {}
        self._thinking: dict[Room, tuple[int, asyncio.Task[Action]]] = {}
        self._served: set[Room] = set()
        self._ended: set[str] = set()

    async def start(self) -> None:
        await self.uptime.beat()
        self._background.repeat(self.uptime.beat, BEAT_SECONDS)
        self._background.repeat(self._check_clocks, _CHECK_SECONDS)
        self._background.repeat(self._close_idle_rooms, _SWEEP_SECONDS)
        self._background.repeat(self._sweep, _SWEEP_SECONDS)
        if self._relay:
            loop = asyncio.get_running_loop()
            self._relay.listen(lambda note: loop.call_soon_threadsafe(self._receive, note))
            self._background.repeat(self._repeat_presence, REPEAT_SECONDS)

    async def stop(self) -> None:
        if self._relay:
            self._relay.close()
        await self._background.stop()
        self._opponents.close()

    async def room(self, table_id: str) -> Room:
        """The table's room, which is opened if need be. Raises NotFound."""
        if table_id not in self._rooms:
            table = await self.store.load(table_id)
            room = Room(table, self.store, self.uptime, self._claim_after, self)
            self.table_changed(self._rooms.setdefault(table_id, room))
        self._rooms[table_id].last_used = time.monotonic()
        return self._rooms[table_id]

    async def refuse_help_at_own_table(self, owner: str | None, moment: Moment) -> None:
        """Raise Forbidden if the checkers stand as in a game where `owner` may not have help.

        So too if they stand as they would after a play that is open in that game.
        """
        if owner is None:
            return
        asked = moment.position, moment.position.swapped()
        for table_id in await self._database.read(journal.games_with_friends, owner):
            async with (await self.room(table_id)).reading() as table:
                if table.status != "playing" or table.allows_help or not table.seats_of(owner):
                    continue
                live = table.match.moment
            if live.position in asked or any(play.after in asked for play in live.legal_plays):
                raise no_help()

    def entry_stored(self, room: Room) -> None:
        self._send({"table": room.id})

    def presence_changed(self, room: Room) -> None:
        room.send_presence()
        self._send({"table": room.id, "company": room.presence.here})

    def table_changed(self, room: Room) -> None:
        """Start what a table needs from the server: a loss on time, an engine move, or its end."""
        if room in self._thinking and self._thinking[room][0] != room.peek().ply:
            self._thinking[room][1].cancel()
        if room not in self._served and self._needs_server(room):
            self._served.add(room)
            self._background.start(self._serve(room))

    def _needs_server(self, room: Room) -> bool:
        table = room.peek()
        has_just_ended = table.outcome is not None and table.id not in self._ended
        return table.awaits_engine or has_just_ended or room.is_out_of_time

    async def _serve(self, room: Room) -> None:
        try:
            while self._needs_server(room):
                async with room.reading() as table:
                    ply, moment, level = table.ply, table.match.moment, table.settings.level
                    awaits_engine, is_over = table.awaits_engine, table.status == "over"
                if is_over:
                    await end_once(self._database, table, self._at_end)
                    self._ended.add(table.id)
                elif awaits_engine and level:
                    await self._move_for_engine(room, ply, moment, level)
        except Exception:
            self._background.start(self._try_again(room))
            raise
        self._served.discard(room)

    async def _try_again(self, room: Room) -> None:
        await asyncio.sleep(_RETRY_SECONDS)
        self._served.discard(room)
        if self._rooms.get(room.id) is room:
            self.table_changed(room)

    async def _move_for_engine(self, room: Room, ply: int, moment: Moment, level: str) -> None:
        try:
            if (action := await self._think(room, ply, moment, level)) is not None:
                await room.decide(lambda referee: referee.act_for_engine(ply, action))
        except Exception as error:
            unknown = Message("The server's log says why.")
            room.report_engine_failure(error.message if isinstance(error, NardiError) else unknown)
            raise
        room.report_engine_failure(None)

    async def _think(self, room: Room, ply: int, moment: Moment, level: str) -> Action | None:
        """The engine's action; None if the table went on meanwhile, as after a resignation."""
        owner = next((seat.owner for seat in room.peek().seats if seat and seat.owner), "")
        # The engine is given the moment alone, and so cannot know a roll to come.
        seen = _as_the_engine_sees_it(moment)
        job = asyncio.create_task(self._opponents.run_for(owner, choose, seen, level))
        self._thinking[room] = ply, job
        try:
            await asyncio.wait([job])
            return None if job.cancelled() else job.result()
        finally:
            job.cancel()
            del self._thinking[room]

    async def _sweep(self) -> None:
        """Open the tables that a killed server left unfiled, or whose clock nobody is watching."""
        quiet_since = self.uptime.now() - _SWEEP_SECONDS * 1000
        for table_id, status in await self._database.read(journal.unattended, quiet_since):
            try:
                if status is None:
                    await self.store.fill_listing(table_id)
                await self.room(table_id)
            except (NardiError, RuntimeError) as error:
                _log.warning("Table %s cannot be read: %s", table_id, error)

    async def _check_clocks(self) -> None:
        now = self.uptime.now()
        for room in self._rooms.values():
            clock = room.peek().clock
            if clock and clock.has_run_out(now):
                self.table_changed(room)

    async def _close_idle_rooms(self) -> None:
        idle_since = time.monotonic() - _IDLE_SECONDS
        for room in list(self._rooms.values()):
            if room.last_used < idle_since and not room.presence.viewers:
                del self._rooms[room.id]
                self._ended.discard(room.id)

    async def _repeat_presence(self) -> None:
        for room in list(self._rooms.values()):
            if room.presence.viewers:
                self.presence_changed(room)
                await room.refresh()

    def _send(self, note: Note) -> None:
        if self._relay:
            self._background.start(self._relay.send(note))

    def _receive(self, note: Note | None) -> None:
        if note is None:
            for each in self._rooms.values():
                self._background.start(each.refresh())
        elif room := self._rooms.get(note["table"]):
            if "company" not in note:
                self._background.start(room.refresh())
            elif room.presence.update(note["from"], PresenceCounts(*note["company"])):
                self.presence_changed(room)
            else:
                room.send_presence()


def _as_the_engine_sees_it(moment: Moment) -> Moment:
    """The engine answers a resignation in a single game as it would for money.

    A single game is a match to 1, where any resignation would do, but its points are shown.
    """
    if moment.due.kind is not Decision.RESIGNATION or moment.match_length != 1:
        return moment
    rules = moment.rules.replace(jacoby=False)
    return moment.replace(rules=rules, match_length=0, score=(0, 0), crawford=False)


def no_help() -> Forbidden:
    return Forbidden(Message("Engine help is off in this game unless both players agree to it."))
