"""Tables in the database: making them, loading them, and adding to their logs."""

import re
import secrets

import sqlalchemy as sa

from nardi.club import players
from nardi.club.tables import list_challenge
from nardi.i18n import Message
from nardi.storage import journal, profiles
from nardi.storage.database import Database
from nardi.web.http.errors import NotFound
from nardi.web.tables.listing import listing_of
from nardi.web.tables.settings import Seat, TableSettings
from nardi.web.tables.table import Table

_TABLE_ID = re.compile(r"[0-9a-f]{16}")


class TableStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._journal = journal.Journal(database)

    async def create(self, settings: TableSettings, table_id: str | None = None) -> str:
        """Store a new table and return its id. An id that is taken already changes nothing."""
        table_id = table_id or secrets.token_hex(8)
        owners = [seat.owner for seat in settings.seats if seat and seat.owner]
        listing = listing_of(Table(table_id, settings))
        await self._database.write(_add_table, table_id, settings, listing, owners)
        return table_id

    async def public_name(self, owner: str, name: str) -> str:
        """A person's one name in listed and rated games. Only a newcomer's is `name`."""
        return (await self._database.write(players.enrol, owner, name)).name or name

    async def load(self, table_id: str) -> Table:
        """Replay a table from its log. Raises NotFound."""
        return await self._database.read(_load, table_id)

    async def fill_listing(self, table_id: str) -> None:
        """Make a table that an older release stored fit to be listed."""
        listing = listing_of(await self.load(table_id))
        await self._database.write(journal.fill_listing, table_id, listing)

    async def entries_after(self, table: Table) -> list[journal.Entry]:
        """What other processes have added to the log since this copy of the table was read."""
        return await self._database.read(journal.read_entries, table.id, table.seq)

    async def next_batch(self) -> None:
        """Wait for the best time to decide a command; see `Journal.next_batch`."""
        await self._journal.next_batch()

    async def append(self, table: Table, entry: journal.Entry) -> bool:
        """Store an entry that has been applied to `table`; False if another process was first."""
        changes_listing = table.outcome is not None or table.match.game.is_over
        for event in entry.events:
            if event["type"] == "seat":
                changes_listing = True
                await self._database.write(_add_seat, table.id, Seat(**event["seat"]))
            elif event["type"] == "void":
                changes_listing = True
            elif event["type"] == "rematch":
                await self.create(table.settings.for_rematch(table.seats, entry.at), event["table"])
        listing = listing_of(table) if changes_listing else None
        return await self._journal.append(table.id, entry, listing)


def _add_table(
    connection: sa.Connection,
    table_id: str,
    settings: TableSettings,
    listing: journal.Listing,
    owners: list[str],
) -> None:
    journal.add_table(connection, table_id, settings.model_dump(), listing, owners)
    if settings.listed:
        list_challenge(connection, table_id, owners[0])


def _add_seat(connection: sa.Connection, table_id: str, seat: Seat) -> None:
    """The name is remembered only on taking the seat, and not when its vote on help changes."""
    if (
        seat.owner
        and journal.add_seat(connection, table_id, seat.owner)
        and seat.name != "Player 2"
    ):
        profiles.set_name(connection, seat.owner, seat.name)


def _load(connection: sa.Connection, table_id: str) -> Table:
    stored = journal.read_settings(connection, table_id) if _TABLE_ID.fullmatch(table_id) else None
    if stored is None:
        raise NotFound(Message("There is no such table."))
    table = Table(table_id, TableSettings(**stored))
    table.replay(journal.read_entries(connection, table_id))
    return table
