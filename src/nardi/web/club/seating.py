"""Opening a table for each online pairing that lacks one, and saying which no longer count."""

import secrets
from typing import NamedTuple

import sqlalchemy as sa

from nardi.club import entries, tables
from nardi.club.removal import REMOVED
from nardi.club.tables import NewTable
from nardi.club.tournaments import StoredTournament
from nardi.web.tables.listing import listing_of
from nardi.web.tables.referee import Referee
from nardi.web.tables.settings import Seat, TableRequest, TableSettings
from nardi.web.tables.table import Table, Void


class Ruling(NamedTuple):
    """What a table must be told after a change to its tournament."""

    table: str
    void: Void | None
    is_needless: bool

    def make(self, referee: Referee) -> None:
        referee.set_void(self.void)
        if self.is_needless:
            referee.call_off()


def table_settings(stored: StoredTournament, length: int, now: int = 0) -> TableSettings:
    """Those of a match in this tournament, but for its seats."""
    seconds, delay = stored.clock or (0, 0)
    request = TableRequest.model_validate(
        {
            "variant": stored.variant,
            "options": stored.options,
            "length": length,
            "opponent": "friend",
            "clock": {"seconds": seconds, "delay": delay} if stored.clock else None,
            "cube": False,
            "rated": stored.rated,
        }
    )
    return request.settings("", now).model_copy(update={"tournament": stored.id})


def open_tables(connection: sa.Connection, stored: StoredTournament, now: int) -> None:
    wanted = [
        (each.length, pairing)
        for each in stored.facts.rounds
        for pairing in each.pairings
        if pairing.online and not (pairing.table or pairing.result or stored.facts.stopped)
    ]
    if not wanted:
        return
    players, entrants = entries.players_of(connection, stored), stored.facts.entrants
    alike = {length: table_settings(stored, length, now) for length in dict(wanted)}
    new = []
    for length, pairing in wanted:
        seats = [
            Seat(owner=entrants[n].owner, name=players[n].name or REMOVED) for n in pairing.players
        ]
        settings = alike[length].for_another_table([*seats], now)
        pairing.table = secrets.token_hex(8)
        listing = listing_of(Table(pairing.table, settings))
        owners = [seat.owner for seat in seats if seat.owner]
        new.append(NewTable(pairing.table, settings.model_dump(), listing, owners))
    tables.add_for_tournament(connection, stored.id, new)


def counted_tables(stored: StoredTournament) -> set[str]:
    return {each.table for each in stored.facts.pairings if each.table and not each.entered}


def rulings(
    connection: sa.Connection, stored: StoredTournament, counted_before: set[str]
) -> list[Ruling]:
    """For the tables that are needless, and for those that have begun to count again."""
    counted = counted_tables(stored)
    voids: dict[str | None, Void | None] = {
        each.table: "overridden" if each.entered else None for each in stored.facts.pairings
    }
    needless = needless_tables(connection, stored)
    return [
        Ruling(table, voids.get(table, "dropped"), table in needless)
        for table in needless | (counted - counted_before)
    ]


def needless_tables(connection: sa.Connection, stored: StoredTournament) -> set[str]:
    """The unfinished tables from which no pairing awaits a result."""
    awaited = [] if stored.facts.stopped else stored.facts.open_pairings
    return tables.unfinished(connection, stored.id).keys() - {each.table for each in awaited}
