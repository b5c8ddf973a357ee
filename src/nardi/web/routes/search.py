"""Questions about all of a token's analysed decisions: a search, and where most is lost."""

from collections import Counter
from dataclasses import replace

import sqlalchemy as sa
from fastapi import APIRouter
from typing_extensions import TypedDict

from nardi.library import indexing, matches
from nardi.library.decisions import search, weaknesses
from nardi.library.decisions.rows import Topic
from nardi.library.decisions.search import MOST_FOUND, MatchFilter, Order, Search, Who
from nardi.library.names import comparable
from nardi.library.saved import positions
from nardi.web.http.auth import Language, Owner
from nardi.web.schemas.moments import game_name
from nardi.web.schemas.search import (
    PAGE,
    ChoiceView,
    FiltersView,
    MatchQuery,
    Offset,
    SearchQuery,
    SearchView,
    WeaknessesView,
    choice_view,
    found_view,
    gaps_view,
    weakness_view,
)
from nardi.web.schemas.topics import NAMES
from nardi.web.services import Server

router = APIRouter()


class QueuedView(TypedDict):
    queued: int


@router.get("/filters")
async def list_filters(server: Server, owner: Owner, language: Language) -> FiltersView:
    """The caller's games and opponents, the most frequent first; the kinds and the ideas."""
    return await server.database.read(_filters, owner, language)


@router.get("/decisions")
async def search_decisions(
    wanted: SearchQuery,
    server: Server,
    owner: Owner,
    language: Language,
    who: Who = "me",
    order: Order = "loss",
    offset: Offset = 0,
) -> SearchView:
    """Up to 24 decisions from `offset` on, the costliest or the newest first.

    `idea` is the tutor's main one. The kind `cube` includes takes. The score and the checkers are
    seen by the player who decides; a point needs at least so many checkers or, with `exact`, just
    so many.
    """
    return await server.database.read(_found, owner, wanted, who, order, offset, language)


@router.get("/weaknesses")
async def find_weaknesses(
    chosen: MatchQuery, server: Server, owner: Owner, language: Language
) -> WeaknessesView:
    """The caller's losses in one game, by default the most played, and their trends."""
    return await server.database.read(_weaknesses, owner, chosen, language)


@router.post("/ideas")
async def analyse_for_ideas(server: Server, owner: Owner) -> QueuedView:
    """Analyse again each match whose analysis is older than the tutor's ideas."""
    queued = await server.database.write(indexing.analyse_for_ideas, owner)
    server.analyses.wake()
    return {"queued": queued}


def _filters(connection: sa.Connection, owner: str, language: str) -> FiltersView:
    def choices(topic: Topic) -> list[ChoiceView]:
        views = (choice_view(topic, str(stored), language) for stored in NAMES[topic])
        return sorted(views, key=lambda view: view["name"])

    rows = matches.listing(connection, owner)
    names = {row.summary["variant"]: row.summary["name"] for row in rows}
    games = Counter(row.summary["variant"] for row in rows)
    met = Counter(
        name for row in rows for n, name in enumerate(row.summary["players"]) if n != row.me
    )
    opponents: dict[str, str] = {}
    for name, _ in met.most_common():
        opponents.setdefault(comparable(name), name)
    return {
        "games": [{"id": g, "name": game_name(names[g], language)} for g, _ in games.most_common()],
        "opponents": [name for name in opponents.values() if name],
        "position_kinds": choices("position_kind"),
        "ideas": choices("idea"),
    }


def _found(
    connection: sa.Connection,
    owner: str,
    wanted: Search,
    who: Who,
    order: Order,
    offset: int,
    language: str,
) -> SearchView:
    total, rows = search.find(connection, owner, wanted, who, order, slice(offset, offset + PAGE))
    saved = positions.among(connection, owner, [row.position for row in rows])
    return {
        "total": min(total, MOST_FOUND),
        "more": total > MOST_FOUND,
        "page_size": PAGE,
        "decisions": [found_view(row, row.position in saved, language) for row in rows],
        "gaps": gaps_view(indexing.gaps(connection, owner)),
    }


def _weaknesses(
    connection: sa.Connection, owner: str, chosen: MatchFilter, language: str
) -> WeaknessesView:
    # Ratings differ from game to game, so a change of game would look like a trend.
    variant = chosen.variant or next(iter(weaknesses.games_played(connection, owner)), "")
    overall, rows = weaknesses.find(connection, owner, replace(chosen, variant=variant))
    return {
        "variant": variant or None,
        "overall": weakness_view(overall, language) if overall else None,
        "rows": [weakness_view(row, language) for row in rows],
        "gaps": gaps_view(indexing.gaps(connection, owner)),
    }
