"""Saved positions and collections as an export lists them, and back. Links are left out."""

from typing import Any

import sqlalchemy as sa
from pydantic import BaseModel

from nardi.formats.ids.nardi_id import nardi_id, read_nardi_id
from nardi.library.saved import collections, positions


class ListedPosition(BaseModel):
    position: str
    comment: str = ""
    tags: list[str] = []
    match_id: str | None = None


class ListedCollection(BaseModel):
    name: str
    positions: list[str]


def listed(connection: sa.Connection, owner: str) -> dict[str, Any]:
    """Their part of the export's index. The oldest position comes first."""
    return {
        "positions": [
            ListedPosition.model_validate(row, from_attributes=True).model_dump()
            for row in reversed(positions.listing(connection, owner))
        ],
        "collections": [
            {
                "name": each.name,
                "positions": [row.position for row in collections.positions(connection, each.id)],
            }
            for each in collections.listing(connection, owner)
        ],
    }


def restore_position(
    connection: sa.Connection, owner: str, saved: ListedPosition, match_id: str | None
) -> None:
    """A position that is already saved keeps its comment, and gains the tags that fit."""
    position, comment, tags = nardi_id(read_nardi_id(saved.position)), saved.comment, saved.tags
    if known := positions.find(connection, owner, position):
        comment, match_id = known.comment or comment, known.match_id or match_id
        tags = positions.distinct_tags([*known.tags, *tags])[: positions.MAX_TAGS]
    positions.save(connection, owner, position, comment, tags, match_id)


def restore_collection(connection: sa.Connection, owner: str, listed: ListedCollection) -> None:
    """It is merged with any collection of the same name."""
    collection_id = collections.named(connection, owner, listed.name)
    for position in listed.positions:
        if position.isprintable() and (saved := positions.find(connection, owner, position)):
            collections.add(connection, collection_id, saved.id)
