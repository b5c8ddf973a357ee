"""What a table's end means for the club: a tournament's result, or a rated one."""

import asyncio
import contextlib
from functools import partial

import sqlalchemy as sa

from nardi.club import players, tournaments
from nardi.club.errors import NotInClubError
from nardi.club.results import StoredResult, replace_results
from nardi.club.turns import take_turn
from nardi.library.errors import LibraryFullError
from nardi.library.importing import add_and_queue
from nardi.library.matches import PreparedMatch, has_plays
from nardi.storage.schema import wall_time
from nardi.tournaments import director
from nardi.tournaments.facts import Result
from nardi.web.club.seating import open_tables
from nardi.web.schemas.moments import variant_and_options
from nardi.web.tables.ending import Write
from nardi.web.tables.record import record_of
from nardi.web.tables.table import Table


class Scoring:
    """The handler that enters each table's result as it ends, and so exactly once."""

    async def prepare(self, table: Table) -> Write:
        if not table.settings.tournament:
            return partial(_rate, table)
        match = None
        if has_plays(table.match):
            match = await asyncio.to_thread(PreparedMatch.of, record_of(table), "table", table.id)
        return partial(_enter, table.settings.tournament, table, match)

    def committed(self) -> None:
        """Pages ask for changes by themselves."""


def _result_of(table: Table) -> Result | None:
    """A match that is forfeited before its first play is a walkover."""
    assert table.outcome
    winner, is_played_out = table.outcome["winner"], table.outcome["reason"] == "played"
    if winner is None and not is_played_out:
        return None
    return Result(winner, walkover=not (is_played_out or has_plays(table.match)))


def _enter(
    tournament_id: str, table: Table, match: PreparedMatch | None, connection: sa.Connection
) -> None:
    with (
        contextlib.suppress(NotInClubError),  # it has been deleted
        tournaments.changing(connection, tournament_id) as stored,
    ):
        director.table_ended(stored.facts, table.id, _result_of(table), table.match.score)
        open_tables(connection, stored, table.awaited_since)
        if match:
            # Its own copy, since the players may correct or delete theirs.
            with contextlib.suppress(LibraryFullError):
                add_and_queue(connection, stored.library, match)


def _rate(table: Table, connection: sa.Connection) -> None:
    result = _result_of(table) if table.settings.rated else None
    if result is None or result.walkover:
        return
    take_turn(connection)
    first, second = (players.of_owner(connection, seat.owner or "") for seat in table.seats if seat)
    if first and second:
        variant, _ = variant_and_options(table.match.rules)
        rated = StoredResult(
            id=table.id,
            first=first.id,
            second=second.id,
            winner=result.winner,
            length=table.length,
            variant=variant,
            at=wall_time(),
            tournament_id=None,
            table_id=table.id,
        )
        replace_results(connection, set(), {rated})
