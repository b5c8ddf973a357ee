"""Making the rows of analyses that have none, such as those that the first release stored."""

import logging
from typing import NamedTuple

import sqlalchemy as sa

from nardi.library import reviews
from nardi.library.decisions import rows
from nardi.parallel import stop_if_abandoned
from nardi.storage import schema
from nardi.storage.database import Database
from nardi.storage.schema import indexed_matches, matches

_log = logging.getLogger("nardi")


class Gaps(NamedTuple):
    """How many of a library's matches a search or the weakness page cannot fully see."""

    waiting: int
    """Those whose analysis is not yet made, or not yet indexed."""
    unclaimed: int
    """Those in which the owner's side is not known."""
    without_ideas: int
    """Those that were analysed before the tutor named ideas."""


def index_missing(database: Database) -> None:
    """Each match is a transaction of its own, so this can be stopped and started again."""
    for match_id in database.read_now(unindexed):
        stop_if_abandoned()
        if (review := database.read_now(reviews.newest_finished, match_id)) is None:
            continue
        try:
            made = rows.Rows.of(reviews.read_analysis(review.analysis))
        except ValueError:
            _log.warning("The analysis of match %s is damaged, and cannot be searched.", match_id)
            made = rows.Rows()
        database.write_in_turn(_store, match_id, review.analysis, made)


def unindexed(connection: sa.Connection) -> list[str]:
    """The matches, in all libraries, that have an analysis and no up-to-date rows."""
    is_outdated = sa.func.coalesce(indexed_matches.c.version, 0) != rows.VERSION
    query = sa.select(matches.c.id).outerjoin(indexed_matches)
    query = query.where(is_outdated, _has_review("done"))
    return list(connection.scalars(query.order_by(matches.c.added.desc())))


def gaps(connection: sa.Connection, owner: str) -> Gaps:
    is_indexed = indexed_matches.c.match_id.is_not(None)
    conditions = (
        ~is_indexed & _has_review("queued", "running", "done"),
        is_indexed & matches.c.me.is_(None),
        _lacks_ideas(),
    )
    query = sa.select(*(sa.func.count(sa.case((each, 1))) for each in conditions))
    query = query.select_from(matches.outerjoin(indexed_matches)).where(matches.c.owner == owner)
    return Gaps._make(connection.execute(query).one())


def analyse_for_ideas(connection: sa.Connection, owner: str) -> int:
    """Queue each match that lacks ideas, at the level that it had. Returns how many there are."""
    query = sa.select(matches.c.id).join(indexed_matches)
    lacking = set(connection.scalars(query.where(matches.c.owner == owner, _lacks_ideas())))
    for match_id, review in reviews.outlines(connection, owner).items():
        if match_id in lacking:
            reviews.request(connection, match_id, review.level)
    return len(lacking)


def _has_review(*statuses: str) -> sa.Exists:
    # As an expression, the status keeps SQLite to the index by match.
    status = schema.reviews.c.status.concat("")
    return sa.exists().where(schema.reviews.c.match_id == matches.c.id, status.in_(statuses))


def _lacks_ideas() -> sa.ColumnElement[bool]:
    return ~indexed_matches.c.has_ideas & ~_has_review("queued", "running")


def _store(connection: sa.Connection, match_id: str, text: str, made: rows.Rows) -> None:
    """Unless the match was analysed again or corrected meanwhile."""
    connection.execute(
        sa.select(matches.c.id).filter_by(id=match_id).with_for_update(key_share=True)
    )
    review = reviews.newest_finished(connection, match_id)
    if review is not None and review.analysis == text:
        rows.replace(connection, match_id, made)
