"""Named lists of saved positions. One that has a link is open to anybody as a set of problems."""

import secrets
from collections.abc import Iterable

import sqlalchemy as sa

from nardi.errors import NardiError
from nardi.i18n import Message
from nardi.library import matches
from nardi.library.errors import LibraryFullError, NotInLibraryError
from nardi.storage.schema import Row, collected, collections, saved_positions
from nardi.text import folded, one_line

MAX_COLLECTIONS = 100
MAX_COLLECTED = 200
NAME_LENGTH = 60


def listing(connection: sa.Connection, owner: str) -> list[Row]:
    """By name, each with its `size`."""
    size = sa.select(sa.func.count()).where(collected.c.collection_id == collections.c.id)
    query = sa.select(collections, size.scalar_subquery().label("size")).filter_by(owner=owner)
    return sorted(connection.execute(query), key=lambda row: folded(row.name))


def find(connection: sa.Connection, owner: str, collection_id: str) -> Row:
    query = collections.select().filter_by(owner=owner, id=collection_id)
    if not collection_id.isalnum() or (row := connection.execute(query).first()) is None:
        raise NotInLibraryError(Message("There is no such collection in this library."))
    return row


def find_by_link(connection: sa.Connection, link: str) -> Row:
    query = collections.select().filter_by(link=link)
    if not link.isalnum() or (row := connection.execute(query).first()) is None:
        raise NotInLibraryError(Message("These problems are no longer shared, or the link is cut."))
    return row


def named(connection: sa.Connection, owner: str, name: str) -> str:
    """The id of the collection with this name, which is made if there is none."""
    name = _tidy_name(name)
    matches.lock_library(connection, owner)
    known = _ids_by_name(connection, owner)
    if folded(name) in known:
        return known[folded(name)]
    if len(known) >= MAX_COLLECTIONS:
        raise LibraryFullError(
            Message("A library holds at most {count} collections.", count=MAX_COLLECTIONS)
        )
    collection_id = secrets.token_hex(8)
    connection.execute(collections.insert().values(id=collection_id, owner=owner, name=name))
    return collection_id


def rename(connection: sa.Connection, owner: str, collection_id: str, name: str) -> None:
    name = _tidy_name(name)
    matches.lock_library(connection, owner)
    find(connection, owner, collection_id)
    if _ids_by_name(connection, owner).get(folded(name), collection_id) != collection_id:
        raise NardiError(Message("Another collection has this name."))
    connection.execute(collections.update().filter_by(id=collection_id).values(name=name))


def share(connection: sa.Connection, owner: str, collection_id: str, is_shared: bool) -> None:
    """A link that has been withdrawn never works again: sharing anew makes another."""
    matches.lock_library(connection, owner)
    link = find(connection, owner, collection_id).link or secrets.token_hex(16)
    this = collections.update().filter_by(id=collection_id)
    connection.execute(this.values(link=link if is_shared else None))


def remove(connection: sa.Connection, owner: str, collection_id: str) -> None:
    """Its positions stay saved."""
    connection.execute(collections.delete().filter_by(id=find(connection, owner, collection_id).id))


def positions(connection: sa.Connection, collection_id: str) -> list[Row]:
    """In the order in which they were put in."""
    query = sa.select(saved_positions).join(collected).filter_by(collection_id=collection_id)
    return list(connection.execute(query.order_by(collected.c.place)))


def holding(connection: sa.Connection, saved_id: str) -> list[str]:
    """The names of the collections that a position is in."""
    query = sa.select(collections.c.name).join(collected).filter_by(saved_id=saved_id)
    return sorted(connection.scalars(query), key=folded)


def set_holding(connection: sa.Connection, owner: str, saved_id: str, names: Iterable[str]) -> None:
    """Put a position in just these collections, and make those that are new."""
    wanted = [named(connection, owner, name) for name in names]
    others = collected.c.collection_id.not_in(wanted)
    connection.execute(collected.delete().filter_by(saved_id=saved_id).where(others))
    for collection_id in wanted:
        add(connection, collection_id, saved_id)


def add(connection: sa.Connection, collection_id: str, saved_id: str) -> None:
    query = sa.select(collected.c.saved_id, collected.c.place)
    places = dict(connection.execute(query.filter_by(collection_id=collection_id)).all())
    if saved_id in places:
        return
    if len(places) >= MAX_COLLECTED:
        raise LibraryFullError(
            Message("A collection holds at most {count} positions.", count=MAX_COLLECTED)
        )
    row = {"collection_id": collection_id, "saved_id": saved_id}
    connection.execute(collected.insert().values(**row, place=max(places.values(), default=0) + 1))


def _ids_by_name(connection: sa.Connection, owner: str) -> dict[str, str]:
    rows = connection.execute(collections.select().filter_by(owner=owner))
    return {folded(row.name): row.id for row in rows}


def _tidy_name(name: str) -> str:
    if len(name) > NAME_LENGTH or not one_line(name).strip():
        raise NardiError(
            Message("A collection's name has from 1 to {length} characters.", length=NAME_LENGTH)
        )
    return one_line(name).strip()
