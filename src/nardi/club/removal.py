"""Removing a tournament, or a name that should not be shown."""

from typing import Any

import sqlalchemy as sa

from nardi.club import players, tournaments
from nardi.club.errors import NotInClubError
from nardi.club.turns import take_turn
from nardi.errors import quoted
from nardi.storage import schema
from nardi.storage.database import Database

REMOVED = "?"
"""What stands for a removed name at a table."""


def remove_tournament(connection: sa.Connection, tournament_id: str) -> str:
    """Its results leave the ratings, and its tables become ordinary ones. Returns its name."""
    take_turn(connection)
    stored = tournaments.load(connection, tournament_id)
    for table in (schema.results, schema.members, schema.club_tables):
        connection.execute(table.delete().filter_by(tournament_id=stored.id))
    for table in (schema.matches, schema.libraries):
        connection.execute(table.delete().filter_by(owner=stored.library))
    connection.execute(schema.tournaments.delete().filter_by(id=stored.id))
    return stored.name


def remove_name(database: Database, name: str) -> int:
    """Take a name off every public page and table, and return how many players had it.

    Their results stay, since their opponents' ratings rest on them.
    """
    found = database.read_now(players.named, name)
    if not found:
        raise NotInClubError(f"no player is called {quoted(name)}: see nardi club players")
    for player in found:
        # Not in the club's turn: a table that is ending holds its own row and waits for that turn.
        database.write_now(_blank_at_tables, player)
        database.write_now(_forget, player)
    return len(found)


def _forget(connection: sa.Connection, player: players.Player) -> None:
    take_turn(connection)
    nobody = {"owner": None, "name": None, "name_key": None}
    connection.execute(schema.players.update().filter_by(id=player.id).values(nobody))
    if player.owner:
        connection.execute(schema.profiles.delete().filter_by(owner=player.owner))
        connection.execute(schema.club_tables.delete().filter_by(host=player.owner))


def _blank_at_tables(connection: sa.Connection, player: players.Player) -> None:
    tables, entries = schema.tables, schema.entries

    def blank(seat: dict[str, Any] | None) -> dict[str, Any] | None:
        return seat | {"name": REMOVED} if seat and seat["name"] == player.name else seat

    rated = sa.select(schema.results.c.table_id)
    is_public = tables.c.id.in_(sa.select(schema.club_tables.c.table_id)) | tables.c.id.in_(rated)
    public = sa.select(tables.c.id, tables.c.charter, tables.c.summary).where(is_public)
    for table in connection.execute(public).all():
        if [*map(blank, table.summary["seats"])] == table.summary["seats"]:
            continue
        blanked = {
            column: old | {"seats": [*map(blank, old["seats"])]}
            for column, old in (("charter", table.charter), ("summary", table.summary))
        }
        connection.execute(tables.update().filter_by(id=table.id).values(blanked))
        for entry in connection.execute(entries.select().filter_by(table_id=table.id)).all():
            events = [e | {"seat": blank(e["seat"])} if "seat" in e else e for e in entry.events]
            if events != entry.events:
                this = entries.update().filter_by(table_id=table.id, seq=entry.seq)
                connection.execute(this.values(events=events))
