"""The results that count for ratings. No rating is stored: each is worked out from these."""

from typing import NamedTuple

import sqlalchemy as sa

from nardi.club import turns
from nardi.storage.schema import Row, results, tournaments
from nardi.tournaments.ratings import RatedMatch, Ratings

_IN_ORDER = results.c.at, results.c.id


class StoredResult(NamedTuple):
    id: str
    first: str
    second: str
    winner: int | None
    length: int
    variant: str
    at: int
    tournament_id: str | None
    table_id: str | None


def replace_results(
    connection: sa.Connection, old: set[StoredResult], new: set[StoredResult]
) -> None:
    if gone := [result.id for result in old - new]:
        connection.execute(results.delete().where(results.c.id.in_(gone)))
    if rows := [result._asdict() for result in new - old]:
        connection.execute(results.insert(), rows)


def ratings_in(connection: sa.Connection, variant: str) -> Ratings:
    columns = (results.c[name] for name in RatedMatch._fields)
    rows = connection.execute(sa.select(*columns).filter_by(variant=variant).order_by(*_IN_ORDER))
    return Ratings(RatedMatch(*row) for row in rows)


def rated_games(connection: sa.Connection) -> list[str]:
    """The games that have a ladder, the most played first."""
    query = sa.select(results.c.variant).group_by(results.c.variant)
    return list(connection.scalars(query.order_by(sa.func.count().desc(), results.c.variant)))


def history(connection: sa.Connection, player: str) -> list[Row]:
    """A player's results in order, each with the name of its `tournament` if it has one."""
    query = sa.select(results, tournaments.c.name.label("tournament")).outerjoin(tournaments)
    theirs = (results.c.first == player) | (results.c.second == player)
    return list(connection.execute(query.where(theirs).order_by(*_IN_ORDER)))


class RatingsCache:
    """Each game's ratings, kept until anything in the club changes."""

    def __init__(self) -> None:
        self._kept: dict[str, tuple[int, Ratings]] = {}

    def get(self, connection: sa.Connection, variant: str) -> Ratings:
        version, kept = turns.version(connection), self._kept.get(variant)
        if kept is None or kept[0] != version:
            kept = self._kept[variant] = version, ratings_in(connection, variant)
        return kept[1]
