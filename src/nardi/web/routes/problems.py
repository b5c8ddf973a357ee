"""Positions to solve that need no library: puzzles from self-play, and a shared collection."""

import secrets
from typing import Annotated

import sqlalchemy as sa
from fastapi import APIRouter, Query
from typing_extensions import TypedDict

from nardi.analysis.puzzles import draw_puzzle
from nardi.game.rules.files import built_in
from nardi.library.saved import collections
from nardi.library.saved.problems import problems
from nardi.storage.schema import Row
from nardi.web.http.auth import Language, Owner
from nardi.web.schemas.moments import MomentView, moment_view
from nardi.web.schemas.search import Word
from nardi.web.services import Server

router = APIRouter(tags=["library"])


class PuzzleView(TypedDict):
    seed: int
    moment: MomentView


class ProblemView(TypedDict):
    position: str
    comment: str


class ProblemsView(TypedDict):
    name: str
    problems: list[ProblemView]


@router.get("/puzzle")
async def draw_a_puzzle(
    server: Server,
    language: Language,
    variant: Word = "backgammon",
    seed: Annotated[int | None, Query(ge=0, lt=2**53)] = None,
) -> PuzzleView:
    """A position from self-play with one clearly best choice. /api/hint judges an answer.

    The same seed gives the same puzzle, for as long as the engine stays the same. The puzzles of
    a mixed match come from its games in turn.
    """
    seed = secrets.randbelow(10**6) if seed is None else seed
    games = built_in(variant).games
    moment = await server.hints.run(draw_puzzle, games[seed % len(games)], seed)
    return {"seed": seed, "moment": moment_view(moment, language)}


@router.get("/problems/{link}")
async def read_shared_problems(link: str, server: Server) -> ProblemsView:
    """A shared collection's name, positions and comments. /api/hint judges an answer."""
    return await server.database.read(lambda c: _view(c, collections.find_by_link(c, link)))


@router.get("/library/collections/{collection_id}/problems")
async def read_own_problems(collection_id: str, server: Server, owner: Owner) -> ProblemsView:
    """One of the caller's collections as its link would show it, whether or not it has one."""
    return await server.database.read(lambda c: _view(c, collections.find(c, owner, collection_id)))


def _view(connection: sa.Connection, collection: Row) -> ProblemsView:
    comments = problems(connection, collection.id)
    return {
        "name": collection.name,
        "problems": [{"position": key, "comment": text} for key, text in comments.items()],
    }
