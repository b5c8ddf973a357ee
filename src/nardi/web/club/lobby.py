"""The open challenges, and the tables that anybody may watch."""

import sqlalchemy as sa

from nardi.club import players, tables
from nardi.club.results import RatingsCache
from nardi.game.rules.options import Rules
from nardi.storage.schema import Row
from nardi.web.schemas.club import ListedTable, LobbyView
from nardi.web.schemas.moments import game_name, variant_and_options
from nardi.web.tables.listing import Summary
from nardi.web.tables.screen.terms import terms_of
from nardi.web.tables.settings import TableSettings

_SHOWN = 30


def lobby_view(
    connection: sa.Connection, cache: RatingsCache, now: int, owner: str | None, language: str
) -> LobbyView:
    def listed(row: Row) -> ListedTable:
        settings, summary = TableSettings(**row.charter), Summary(**row.summary)
        rules, seats = Rules.from_dict(settings.rules), [seat for seat in summary.seats if seat]
        is_open, rating = row.status == "waiting", None
        unlisted = settings.model_copy(update={"listed": False})
        if is_open and (host := players.of_owner(connection, seats[0].owner or "")):
            rating = cache.get(connection, variant_and_options(rules)[0]).players.get(host.id)
        return {
            "id": row.id,
            "names": [seat.name for seat in seats],
            "game": game_name(rules.name, language),
            "terms": terms_of(unlisted, rules, language, void=summary.void),
            "score": list(summary.score),
            "rating": round(rating.value) if rating else None,
            "invite": settings.invite if is_open else None,
            "mine": any(seat.owner == owner for seat in seats),
        }

    return {
        "challenges": [listed(row) for row in tables.challenges(connection, _SHOWN)],
        "tables": [listed(row) for row in tables.being_played(connection, now, _SHOWN)],
    }
