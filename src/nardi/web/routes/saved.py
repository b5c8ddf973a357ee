"""A token's saved positions, with their comments, tags and collections."""

from typing import Annotated

import sqlalchemy as sa
from fastapi import APIRouter, Query
from pydantic import Field
from typing_extensions import TypedDict

from nardi.formats.ids.nardi_id import nardi_id, read_nardi_id
from nardi.formats.ids.reading import read_moment
from nardi.library.saved import collections, positions
from nardi.library.saved.problems import is_problem
from nardi.storage.schema import Row
from nardi.web.http.auth import Language, Owner
from nardi.web.schemas.library import DeletedView
from nardi.web.schemas.moments import MomentView, moment_view
from nardi.web.schemas.requests import Body, Text
from nardi.web.schemas.search import PAGE, Offset, Word
from nardi.web.services import Server

router = APIRouter()


class SaveRequest(Body):
    position: Text = Field(description="Any ID.")
    comment: str = ""
    tags: list[Text] = Field([], max_length=100)
    collections: list[Text] = Field(
        [], max_length=collections.MAX_COLLECTIONS, description="By name. A new name makes one."
    )
    match: Text | None = Field(None, description="The match that the position came from.")


class CollectionRequest(Body):
    name: Text | None = None
    shared: bool | None = Field(None, description="Makes its link, or withdraws it.")


class CollectionView(TypedDict):
    """With `link`, anybody may read the collection at /api/problems/LINK."""

    id: str
    name: str
    size: int
    link: str | None


class NoteView(TypedDict):
    id: str
    position: str
    comment: str
    tags: list[str]
    collections: list[str]
    match: str | None


class SavedPositionView(NoteView):
    """`problem` says whether there is a choice to make. `moment` comes without its legal steps."""

    problem: bool
    moment: MomentView


class LabelsView(TypedDict):
    """All the library's tags, the most used first, and all its collections."""

    tags: list[str]
    collections: list[CollectionView]


class SavedListView(LabelsView):
    total: int
    page_size: int
    positions: list[SavedPositionView]


class LookUpView(LabelsView):
    saved: NoteView | None


@router.get("/positions")
async def list_saved_positions(
    server: Server,
    owner: Owner,
    language: Language,
    collection: Word = "",
    tag: Word = "",
    text: Word = "",
    offset: Offset = 0,
) -> SavedListView:
    """Up to 24 saved positions, the newest first, or in a collection's own order.

    `collection` is an id. `text` is words that must stand in the comment or the tags.
    """
    return await server.database.read(_listed, owner, collection, tag, text, offset, language)


@router.get("/position")
async def look_up_position(
    position: Annotated[str, Query(max_length=2000)], server: Server, owner: Owner
) -> LookUpView:
    """What the caller has saved about one position, if anything."""
    return await server.database.read(_looked_up, owner, nardi_id(read_moment(position)))


@router.put("/position")
async def save_position(request: SaveRequest, server: Server, owner: Owner) -> LookUpView:
    """Save a position, or replace its comment, tags and collections."""
    position = nardi_id(read_moment(request.position))
    return await server.database.write(_save, owner, position, request)


@router.delete("/positions/{saved_id}")
async def delete_saved_position(saved_id: str, server: Server, owner: Owner) -> DeletedView:
    """Forget a position's comment and tags, and take it out of every collection."""
    await server.database.write(positions.remove, owner, saved_id)
    return {"id": saved_id}


@router.put("/collections/{collection_id}")
async def change_collection(
    collection_id: str, request: CollectionRequest, server: Server, owner: Owner
) -> CollectionView:
    """Rename a collection, share it by a link, or withdraw that link."""
    return await server.database.write(_change, owner, collection_id, request)


@router.delete("/collections/{collection_id}")
async def delete_collection(collection_id: str, server: Server, owner: Owner) -> DeletedView:
    """Remove a collection and its link. Its positions stay saved."""
    await server.database.write(collections.remove, owner, collection_id)
    return {"id": collection_id}


def _listed(
    connection: sa.Connection,
    owner: str,
    collection: str,
    tag: str,
    text: str,
    offset: int,
    language: str,
) -> SavedListView:
    if collection:
        rows = collections.positions(connection, collections.find(connection, owner, collection).id)
    else:
        rows = positions.listing(connection, owner)
    rows = positions.matching(rows, tag, text)
    views: list[SavedPositionView] = []
    for row in rows[offset : offset + PAGE]:
        moment = read_nardi_id(row.position)
        board = moment_view(moment, language, with_steps=False)
        views.append({**_note(connection, row), "problem": is_problem(moment), "moment": board})
    return {**_labels(connection, owner), "total": len(rows), "page_size": PAGE, "positions": views}


def _looked_up(connection: sa.Connection, owner: str, position: str) -> LookUpView:
    row = positions.find(connection, owner, position)
    return {**_labels(connection, owner), "saved": _note(connection, row) if row else None}


def _save(connection: sa.Connection, owner: str, position: str, request: SaveRequest) -> LookUpView:
    parts = request.comment, request.tags, request.match
    saved_id = positions.save(connection, owner, position, *parts)
    collections.set_holding(connection, owner, saved_id, request.collections)
    return _looked_up(connection, owner, position)


def _change(
    connection: sa.Connection, owner: str, collection_id: str, request: CollectionRequest
) -> CollectionView:
    collections.find(connection, owner, collection_id)
    if request.name is not None:
        collections.rename(connection, owner, collection_id, request.name)
    if request.shared is not None:
        collections.share(connection, owner, collection_id, request.shared)
    return next(each for each in _collections(connection, owner) if each["id"] == collection_id)


def _note(connection: sa.Connection, row: Row) -> NoteView:
    return {
        "id": row.id,
        "position": row.position,
        "comment": row.comment,
        "tags": row.tags,
        "collections": collections.holding(connection, row.id),
        "match": row.match_id,
    }


def _labels(connection: sa.Connection, owner: str) -> LabelsView:
    tags = positions.tags_in_use(connection, owner)
    return {"tags": tags, "collections": _collections(connection, owner)}


def _collections(connection: sa.Connection, owner: str) -> list[CollectionView]:
    return [
        {"id": row.id, "name": row.name, "size": row.size, "link": row.link}
        for row in collections.listing(connection, owner)
    ]
