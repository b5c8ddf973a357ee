"""What is kept beside each table's log, so that tables can be listed without replaying it."""

from typing import Literal

from pydantic import BaseModel

from nardi.game.rules.options import Rules
from nardi.storage.journal import Listing
from nardi.storage.schema import Row
from nardi.storage.uptime import Uptime
from nardi.web.schemas.moments import game_name
from nardi.web.schemas.tables import Outcome, TableSummary
from nardi.web.tables.screen.results import headline
from nardi.web.tables.screen.terms import terms_of
from nardi.web.tables.screen.words import names_of
from nardi.web.tables.settings import Seat, TableSettings
from nardi.web.tables.table import Table


class Summary(BaseModel):
    """Stored as JSON, so a new field needs a default."""

    format: Literal[1] = 1
    seats: list[Seat | None]
    score: tuple[int | float, int | float]
    outcome: Outcome | None
    timed: bool  # it has a clock, and so may end while nobody has it open
    void: bool = False


def listing_of(table: Table) -> Listing:
    summary = Summary(
        seats=table.seats,
        score=table.match.score,
        outcome=table.outcome,
        timed=table.clock is not None,
        void=table.void is not None,
    )
    return Listing(
        status=table.status,
        variant=table.match.rules.id,
        opponent=table.settings.opponent,
        winner=table.outcome["winner"] if table.outcome else None,
        summary=summary.model_dump(),
    )


def summary_view(row: Row, owner: str, uptime: Uptime, language: str) -> TableSummary:
    """A row of `journal.tables_of`, for the person whose tables are listed."""
    settings, summary = TableSettings(**row.charter), Summary(**row.summary)
    rules, seats, outcome = Rules.from_dict(settings.rules), summary.seats, summary.outcome
    names, length = names_of(seats, settings.level, language), settings.shown_length
    result = headline(outcome, length, summary.score, names, all(seats)) if outcome else None
    return {
        "id": row.id,
        "variant": rules.id,
        "name": game_name(rules.name, language),
        "opponent": settings.opponent,
        "players": [seat.name if seat else None for seat in seats],
        "names": names,
        "you": [player for player, seat in enumerate(seats) if seat and seat.owner == owner],
        "score": summary.score,
        "length": length,
        "terms": terms_of(settings, rules, language, void=summary.void),
        "status": row.status,
        "winner": outcome["winner"] if outcome else None,
        "result": result.translate(language) if result else None,
        "updated": uptime.to_wall_time(row.last_entry or settings.opened),
    }
