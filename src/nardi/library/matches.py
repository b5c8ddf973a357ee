"""The matches in a person's library, and the names under which they played."""

import copy
import datetime
import secrets
from dataclasses import dataclass
from typing import Any, Literal

import sqlalchemy as sa

from nardi.errors import NardiError
from nardi.formats.matches import read_match, write_match
from nardi.game.match import Match
from nardi.game.moves.play import Play
from nardi.i18n import Message
from nardi.library.errors import LibraryFullError, NotInLibraryError
from nardi.library.fingerprint import distinct_fingerprint, fingerprint
from nardi.library.names import comparable, stored_name
from nardi.storage.database import insert_new
from nardi.storage.schema import Row, libraries, matches, tables, wall_time

MAX_MATCHES = 5000
MAX_ALIASES = 50

Source = Literal["table", "upload", "entered", "command"]


@dataclass(frozen=True)
class PreparedMatch:
    """A match as it is stored. Preparing it is too slow to do inside a transaction."""

    fingerprint: str
    summary: dict[str, Any]
    record: str
    has_plays: bool
    table_id: str | None = None

    @classmethod
    def of(cls, match: Match, source: Source, table_id: str | None = None) -> "PreparedMatch":
        """Raises NardiError if there are no plays, unless the match ended so at a table."""
        if not table_id:
            require_plays(match)
        match = copy.copy(match)
        first, second = (stored_name(name) for name in match.players)
        match.players = first, second
        match.metadata = {key: _encodable(value) for key, value in match.metadata.items()}
        summary = {
            "variant": match.rules.id,
            "name": match.rules.name,
            "players": list(match.players),
            "length": match.length,
            "score": list(match.score),
            "winner": match.winner,
            "date": _date(match),
            "source": source,
        }
        record = write_match(match, ".nardi")
        return cls(fingerprint(match), summary, record, has_plays(match), table_id)


def has_plays(match: Match) -> bool:
    return any(isinstance(action, Play) for action in match.actions)


def require_plays(match: Match) -> None:
    if not has_plays(match):
        raise NardiError(Message("This match has no plays to analyse."))


def _encodable(text: str) -> str:
    """A JSON escape can give a lone surrogate, which cannot be encoded as UTF-8."""
    return text.encode(errors="replace").decode()


def _date(match: Match) -> str:
    try:
        return datetime.date.fromisoformat(match.metadata.get("date", "")[:10]).isoformat()
    except ValueError:
        return datetime.date.today().isoformat()


def add(
    connection: sa.Connection, owner: str, match: PreparedMatch, seat: int | None = None
) -> tuple[str, bool]:
    """The match's id, and whether it is new. `seat` says who the owner was, if that is known."""
    insert_new(connection, libraries, owner=owner, aliases=[])
    own = sa.select(matches.c.id).filter_by(owner=owner)
    key = match.fingerprint
    if match.table_id:
        if known := _match_of_table(connection, owner, match):
            return known, False
        if connection.scalar(own.filter_by(fingerprint=key)):
            key = distinct_fingerprint(key, match.table_id)
    same = own.filter_by(fingerprint=key)
    if known := connection.scalar(same):
        return known, False
    count = connection.scalar(sa.select(sa.func.count()).where(matches.c.owner == owner)) or 0
    if count >= MAX_MATCHES:
        raise LibraryFullError(
            Message("A library holds at most {count} matches.", count=MAX_MATCHES)
        )
    summary = match.summary | {"seat": seat}
    is_new = insert_new(
        connection,
        matches,
        id=secrets.token_hex(8),
        owner=owner,
        fingerprint=key,
        added=wall_time(),
        me=owners_side(summary, aliases(connection, owner)),
        summary=summary,
        record=match.record,
        table_id=match.table_id,
    )
    return connection.execute(same).scalar_one(), is_new


def _match_of_table(connection: sa.Connection, owner: str, match: PreparedMatch) -> str | None:
    """The first release did not note the table, nor does an upload of the table's file.

    Such a match is recognised by its plays, if it was added after the table was opened.
    """
    own = sa.select(matches.c.id).filter_by(owner=owner)
    opened = sa.select(tables.c.created).filter_by(id=match.table_id).scalar_subquery()
    alike = own.filter_by(fingerprint=match.fingerprint, table_id=None)
    known: str | None = connection.scalar(own.filter_by(table_id=match.table_id))
    if known is None and (known := connection.scalar(alike.where(matches.c.added >= opened))):
        connection.execute(matches.update().filter_by(id=known).values(table_id=match.table_id))
    return known


def listing(connection: sa.Connection, owner: str) -> list[Row]:
    columns = (column for column in matches.c if column.name != "record")
    query = sa.select(*columns).filter_by(owner=owner)
    rows = connection.execute(query.order_by(matches.c.added.desc(), matches.c.id))
    return sorted(rows, key=lambda row: row.summary["date"], reverse=True)


def find(connection: sa.Connection, owner: str, match_id: str) -> Row:
    """Raises NotInLibraryError for another person's match too, so that ids give nothing away."""
    query = matches.select().filter_by(owner=owner, id=match_id)
    row = connection.execute(query).first() if match_id.isalnum() else None
    if row is None:
        raise NotInLibraryError(Message("There is no such match in this library."))
    return row


def read_record(record: str) -> Match:
    return read_match(record.encode())


def remove(connection: sa.Connection, owner: str, match_id: str) -> None:
    connection.execute(matches.delete().filter_by(id=find(connection, owner, match_id).id))


def lock_library(connection: sa.Connection, owner: str) -> None:
    """Make the library if it is new. Other processes that lock it wait for this transaction."""
    insert_new(connection, libraries, owner=owner, aliases=[])
    own = sa.select(libraries.c.owner).filter_by(owner=owner)
    connection.execute(own.with_for_update(key_share=True))


def aliases(connection: sa.Connection, owner: str) -> list[str]:
    return connection.scalar(sa.select(libraries.c.aliases).filter_by(owner=owner)) or []


def set_aliases(connection: sa.Connection, owner: str, names: list[str]) -> None:
    names = list({comparable(name): name for name in names if name}.values())
    insert_new(connection, libraries, owner=owner, aliases=[])
    connection.execute(libraries.update().filter_by(owner=owner).values(aliases=names))
    for row in listing(connection, owner):
        if (me := owners_side(row.summary, names)) != row.me:
            connection.execute(matches.update().filter_by(id=row.id).values(me=me))


def add_aliases(connection: sa.Connection, owner: str, names: list[str]) -> None:
    known = aliases(connection, owner)
    taken = set(map(comparable, known))
    new = [stored_name(name) for name in names if comparable(name) not in taken]
    set_aliases(connection, owner, [*known, *new][:MAX_ALIASES])


def set_side(connection: sa.Connection, owner: str, match_id: str, side: int | None) -> None:
    """Say which player the owner was. With None, their names decide again."""
    summary = find(connection, owner, match_id).summary | {"seat": side}
    me = owners_side(summary, aliases(connection, owner))
    connection.execute(matches.update().filter_by(id=match_id).values(summary=summary, me=me))


def owners(connection: sa.Connection, limit: int) -> list[str]:
    return list(connection.scalars(sa.select(libraries.c.owner).limit(limit)))


def owners_side(summary: dict[str, Any], names: list[str]) -> int | None:
    mine = set(map(comparable, names))
    named = (player for player, name in enumerate(summary["players"]) if comparable(name) in mine)
    return next(named, None) if summary["seat"] is None else int(summary["seat"])
