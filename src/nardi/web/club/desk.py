"""The tournament desk: it makes tournaments, stores their commands, and pairs their rounds."""

import asyncio

import sqlalchemy as sa

from nardi.club import entries, removal, tournaments
from nardi.club.results import RatingsCache
from nardi.club.tournaments import StoredTournament
from nardi.club.turns import take_turn
from nardi.errors import NardiError
from nardi.i18n import Message
from nardi.storage.database import Database
from nardi.tournaments import director
from nardi.tournaments.facts import Tournament
from nardi.web.club import changes
from nardi.web.club.commands import PairRound, TournamentCommand, TournamentRequest
from nardi.web.club.permissions import Role
from nardi.web.club.seating import Ruling, counted_tables, needless_tables, open_tables, rulings
from nardi.web.http.errors import Busy
from nardi.web.jobs.workers import Processes
from nardi.web.tables.hub import Hub

_ATTEMPTS = 5
_SMALL_FIELD = 64
"""Up to this size a round takes a few milliseconds, which is less than a process needs to start."""


class Desk:
    def __init__(self, database: Database, hub: Hub) -> None:
        self.ratings = RatingsCache()
        self._database = database
        self._hub = hub
        # The matching is Python, and in a thread would hold the GIL against every table.
        self._pairing = Processes(count=1, most_jobs=4)

    def close(self) -> None:
        self._pairing.close()

    async def create(self, owner: str, request: TournamentRequest) -> str:
        stored = request.tournament(owner)
        await self._database.write(_create, stored, request.players)
        return stored.id

    async def delete(self, tournament_id: str, owner: str) -> None:
        await self._tell_tables(await self._database.write(_delete, tournament_id, owner))

    async def handle(self, tournament_id: str, owner: str, command: TournamentCommand) -> None:
        """Returns once the change is on disk. Raises NardiError to refuse."""
        if isinstance(command, PairRound):
            return await self._pair(tournament_id, owner, command)
        now = self._hub.uptime.now()
        return await self._tell_tables(
            await self._database.write(_change, tournament_id, owner, command, now)
        )

    async def _pair(self, tournament_id: str, owner: str, command: PairRound) -> None:
        """The round is paired outside any transaction, and again if the facts change meanwhile."""
        number = command.round
        for _ in range(_ATTEMPTS):
            stored = await self._database.read(_ready_to_pair, tournament_id, owner, number)
            number = len(stored.facts.rounds) + 1
            if len(stored.facts.entrants) <= _SMALL_FIELD:
                paired = await asyncio.to_thread(director.pair_round, stored.facts)
            else:
                paired = await self._pairing.run_for(owner, director.pair_round, stored.facts)
            if await self._database.write(_add_round, stored, paired, self._hub.uptime.now()):
                return
        raise Busy(Message("The tournament keeps changing. Close the entries, and try again."))

    async def _tell_tables(self, news: list[Ruling]) -> None:
        for ruling in news:
            await (await self._hub.room(ruling.table)).decide(ruling.make)


def _create(connection: sa.Connection, new: StoredTournament, names: list[str]) -> None:
    tournaments.add(connection, new)
    with tournaments.changing(connection, new.id) as stored:
        entries.add_names(connection, stored, names)


def _delete(connection: sa.Connection, tournament_id: str, owner: str) -> list[Ruling]:
    stored = tournaments.load(connection, tournament_id)
    Role(stored, owner).must_organise()
    stored.facts.stopped = True
    needless = needless_tables(connection, stored)
    removal.remove_tournament(connection, tournament_id)
    return [Ruling(table, "dropped", is_needless=True) for table in needless]


def _change(
    connection: sa.Connection, tournament_id: str, owner: str, command: TournamentCommand, now: int
) -> list[Ruling]:
    with tournaments.changing(connection, tournament_id) as stored:
        counted = counted_tables(stored)
        changes.apply(connection, stored, owner, command)
        news = rulings(connection, stored, counted)
        open_tables(connection, stored, now)
    return news


def _ready_to_pair(
    connection: sa.Connection, tournament_id: str, owner: str, number: int | None
) -> StoredTournament:
    stored = tournaments.load(connection, tournament_id)
    Role(stored, owner).must_organise()
    changes.check_round(number, len(stored.facts.rounds) + 1)
    if refusal := director.why_no_round(stored.facts):
        raise NardiError(refusal)
    entries.seed(connection, stored)
    return stored


def _add_round(
    connection: sa.Connection, read: StoredTournament, paired: Tournament, now: int
) -> bool:
    take_turn(connection)
    if tournaments.read_version(connection, read.id) != read.version:
        return False
    with tournaments.changing(connection, read.id) as stored:
        stored.facts = paired
        open_tables(connection, stored, now)
    return True
