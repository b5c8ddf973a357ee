"""The tables that the club shows: listed challenges, and those of tournaments."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from nardi.club.errors import ClubLimitError
from nardi.club.turns import take_turn
from nardi.i18n import Message
from nardi.storage.journal import LAST_ENTRY, Listing
from nardi.storage.schema import (
    Row,
    club_tables,
    matches,
    reviews,
    seats,
    tables,
    tournaments,
    wall_time,
)

MAX_CHALLENGES = 5
LISTED_FOR = 3_600_000
"""Milliseconds for which a challenge is shown, and a table after its last action."""

_SHOWN = sa.select(tables.c.id, tables.c.charter, tables.c.summary, tables.c.status).join(
    club_tables
)


class NewTable(NamedTuple):
    id: str
    settings: dict[str, Any]
    listing: Listing
    owners: list[str]


def list_challenge(connection: sa.Connection, table_id: str, host: str) -> None:
    """Raises ClubLimitError if the host has too many open already."""
    take_turn(connection)
    theirs = _SHOWN.where(_is_open_challenge(), club_tables.c.host == host)
    if len(connection.execute(theirs).all()) >= MAX_CHALLENGES:
        raise ClubLimitError(
            Message("The limit is {most} open challenges. Cancel one.", most=MAX_CHALLENGES)
        )
    connection.execute(club_tables.insert().values(table_id=table_id, host=host))


def add_for_tournament(
    connection: sa.Connection, tournament_id: str, new: Sequence[NewTable]
) -> None:
    """All at once, since a round may open hundreds while every other write waits."""
    common = {"created": wall_time(), "filed": False}
    rows = [{"id": t.id, "charter": t.settings, **common, **t.listing._asdict()} for t in new]
    connection.execute(tables.insert(), rows)
    seated = [{"owner": owner, "table_id": table.id} for table in new for owner in table.owners]
    connection.execute(seats.insert(), seated)
    owned = [{"table_id": table.id, "tournament_id": tournament_id} for table in new]
    connection.execute(club_tables.insert(), owned)


def challenges(connection: sa.Connection, limit: int) -> list[Row]:
    query = _SHOWN.where(_is_open_challenge(), club_tables.c.host.is_not(None))
    return list(connection.execute(query.order_by(tables.c.created.desc()).limit(limit)))


def being_played(connection: sa.Connection, now: int, limit: int) -> list[Row]:
    """The listed tables that have seen an action lately. `now` is on the game clocks' time."""
    listed = sa.select(tournaments.c.id).where(tournaments.c.listed)
    is_listed = club_tables.c.host.is_not(None) | club_tables.c.tournament_id.in_(listed)
    is_live = (tables.c.status == "playing") & (now - LISTED_FOR < LAST_ENTRY)
    query = _SHOWN.where(is_listed, is_live)
    return list(connection.execute(query.order_by(tables.c.created.desc()).limit(limit)))


def unfinished(connection: sa.Connection, tournament_id: str) -> dict[str, list[float]]:
    """The score at each of a tournament's tables that has not ended."""
    query = sa.select(tables.c.id, tables.c.summary).join(club_tables)
    query = query.where(club_tables.c.tournament_id == tournament_id, tables.c.status == "playing")
    return {row.id: row.summary["score"] for row in connection.execute(query)}


def analyses(connection: sa.Connection, library: str) -> dict[str, Row]:
    """The `status` and `outline` of the analysis of each table in a tournament's library."""
    columns = matches.c.table_id, reviews.c.match_id, reviews.c.status, reviews.c.outline
    query = sa.select(*columns).join(reviews).where(matches.c.owner == library)
    return {row.table_id: row for row in connection.execute(query)}


def _is_open_challenge() -> sa.ColumnElement[bool]:
    return (tables.c.status == "waiting") & (tables.c.created > wall_time() - LISTED_FOR)
