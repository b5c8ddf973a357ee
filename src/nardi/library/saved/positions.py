"""Saved positions, each with a comment and tags. A position is known by its Nardi ID."""

import secrets
from collections import Counter
from collections.abc import Iterable

import sqlalchemy as sa

from nardi.errors import NardiError
from nardi.i18n import Message
from nardi.library import matches
from nardi.library.errors import LibraryFullError, NotInLibraryError
from nardi.storage.schema import Row, saved_positions, wall_time
from nardi.text import folded, one_line

MAX_POSITIONS = 5000
MAX_TAGS = 10
TAG_LENGTH = 30
COMMENT_LENGTH = 2000


def save(
    connection: sa.Connection,
    owner: str,
    position: str,
    comment: str,
    tags: Iterable[str],
    match_id: str | None = None,
) -> str:
    """Save a position, or replace its comment and tags. Returns its id.

    `match_id` is the match that it came from. Raises NardiError past a limit.
    """
    values: dict[str, object] = {"comment": _tidy_comment(comment), "tags": _tidy_tags(tags)}
    matches.lock_library(connection, owner)
    if match_id:
        values["match_id"] = matches.find(connection, owner, match_id).id
    if known := find(connection, owner, position):
        connection.execute(saved_positions.update().filter_by(id=known.id).values(values))
        return str(known.id)
    own = sa.select(sa.func.count(), sa.func.max(saved_positions.c.added))
    count, last = connection.execute(own.where(saved_positions.c.owner == owner)).one()
    if count >= MAX_POSITIONS:
        raise LibraryFullError(
            Message("A library holds at most {count} saved positions.", count=MAX_POSITIONS)
        )
    saved_id, added = secrets.token_hex(8), max(wall_time(), (last or 0) + 1)
    new = {"id": saved_id, "owner": owner, "position": position, "added": added}
    connection.execute(saved_positions.insert().values(new | values))
    return saved_id


def find(connection: sa.Connection, owner: str, position: str) -> Row | None:
    query = saved_positions.select().filter_by(owner=owner, position=position)
    return connection.execute(query).first()


def among(connection: sa.Connection, owner: str, positions: list[str]) -> dict[str, Row]:
    """Those of these positions that are saved."""
    query = saved_positions.select().filter_by(owner=owner)
    rows = connection.execute(query.where(saved_positions.c.position.in_(positions)))
    return {row.position: row for row in rows}


def listing(connection: sa.Connection, owner: str) -> list[Row]:
    """The newest first."""
    query = saved_positions.select().filter_by(owner=owner)
    return list(connection.execute(query.order_by(saved_positions.c.added.desc())))


def matching(rows: list[Row], tag: str, words: str) -> list[Row]:
    """Those that have a tag, and these words in their comment or tags. Case does not matter."""
    if tag:
        rows = [row for row in rows if folded(tag) in map(folded, row.tags)]
    if wanted := folded(words).split():
        texts = (folded(" ".join([row.comment, *row.tags])) for row in rows)
        return [r for r, text in zip(rows, texts, strict=True) if all(w in text for w in wanted)]
    return rows


def tags_in_use(connection: sa.Connection, owner: str) -> list[str]:
    """The most used first, each as it was first spelt."""
    query = sa.select(saved_positions.c.tags).filter_by(owner=owner)
    lists = connection.scalars(query.order_by(saved_positions.c.added))
    used = [tag for tags in lists for tag in tags]
    spelling = {folded(tag): tag for tag in reversed(used)}
    return [spelling[tag] for tag, _ in Counter(map(folded, used)).most_common()]


def remove(connection: sa.Connection, owner: str, saved_id: str) -> None:
    removal = saved_positions.delete().filter_by(owner=owner, id=saved_id)
    if not (saved_id.isalnum() and connection.execute(removal).rowcount):
        raise NotInLibraryError(Message("There is no such saved position in this library."))


def distinct_tags(tags: Iterable[str]) -> list[str]:
    """Without those that differ from an earlier one only in case. A comma separates two tags."""
    distinct: dict[str, str] = {}
    for text in tags:
        for tag in filter(None, map(one_line, text.split(","))):
            distinct.setdefault(folded(tag), tag)
    return list(distinct.values())


def _tidy_tags(tags: Iterable[str]) -> list[str]:
    tidy = distinct_tags(tags)
    if len(tidy) > MAX_TAGS or any(len(tag) > TAG_LENGTH for tag in tidy):
        raise NardiError(
            Message(
                "A position has at most {tags} tags, of up to {length} characters each.",
                tags=MAX_TAGS,
                length=TAG_LENGTH,
            )
        )
    return tidy


def _tidy_comment(comment: str) -> str:
    if len(comment) > COMMENT_LENGTH:
        raise NardiError(
            Message("A comment is at most {length} characters long.", length=COMMENT_LENGTH)
        )
    return "\n".join(map(one_line, comment.splitlines())).strip()
