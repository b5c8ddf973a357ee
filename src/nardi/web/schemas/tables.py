"""A table as its players and spectators see it. Nothing secret may pass through here."""

from typing import Any, NamedTuple

from typing_extensions import TypedDict

from nardi.web.config import Site
from nardi.web.schemas.actions import LineView, line_view
from nardi.web.schemas.moments import MomentView, moment_view, variant_and_options
from nardi.web.tables.clock import ClockView
from nardi.web.tables.referee import claim_in
from nardi.web.tables.table import PLAYERS, Outcome, Status, Table


class PlayerView(TypedDict):
    name: str
    engine: str | None


class RematchView(TypedDict):
    offers: list[bool]
    table: str | None


class StateView(TypedDict):
    seq: int
    ply: int
    status: Status
    players: list[PlayerView | None]
    score: tuple[float, float]
    game: int
    awaited: list[int]
    throwing: bool
    heads: list[str | None]
    needs: list[str | None]
    help: bool
    help_votes: list[bool]
    clock: ClockView | None
    claim_in: int | None
    rematch: RematchView
    outcome: Outcome | None
    seed: str | None


class TableView(TypedDict):
    id: str
    opponent: str
    level: str | None
    length: int
    dice: str
    clock: dict[str, int] | None
    variant: str
    options: dict[str, Any]
    you: list[int]
    invite: str | None
    watch: str
    local_only: bool
    commitment: str | None
    fresh: bool
    state: StateView
    moment: MomentView
    log: list[LineView]
    proof: dict[str, Any] | None


class Mark(NamedTuple):
    """How much of a table has been told."""

    seq: int
    ply: int
    dice: int

    @classmethod
    def of(cls, table: Table) -> "Mark":
        return cls(table.seq, table.ply, len(table.dice.log) if table.dice else 0)


def state_view(table: Table, now: int, patience: int) -> StateView:
    level, dice = table.charter.level, table.dice
    return {
        "seq": table.seq,
        "ply": table.ply,
        "status": table.status,
        "players": [
            {"name": seat.name, "engine": None if seat.owner else level} if seat else None
            for seat in table.seats
        ],
        "score": table.match.score,
        "game": len(table.match.games) - 1,
        "awaited": table.awaited,
        "throwing": table.throwing,
        "heads": list(dice.heads) if dice else [None, None],
        "needs": [table.need(player) for player in PLAYERS],
        "help": table.allows_help,
        "help_votes": [bool(seat and seat.wants_help) for seat in table.seats],
        "clock": table.clock.view(now) if table.clock else None,
        "claim_in": claim_in(table, now, patience),
        "rematch": {"offers": list(table.rematch_offers), "table": table.rematch},
        "outcome": table.outcome,
        "seed": table.charter.seed if dice and table.outcome else None,
    }


def table_view(
    table: Table, state: StateView, owner: str | None, site: Site, language: str
) -> TableView:
    charter, dice, you = table.charter, table.dice, table.seats_of(owner)
    variant, options = variant_and_options(table.match.rules)
    link = f"{site.address}/#/table/{table.id}"
    return {
        "id": table.id,
        "opponent": charter.opponent,
        "level": charter.level,
        "length": charter.length,
        "dice": charter.dice,
        "clock": charter.clock.model_dump() if charter.clock else None,
        "variant": variant,
        "options": options,
        "you": you,
        "invite": f"{link}?invite={charter.invite}" if you and table.status == "waiting" else None,
        "watch": link,
        "local_only": site.local_only,
        "commitment": dice.commitment if dice else None,
        "fresh": bool(dice and dice.fresh),
        "state": state,
        "moment": moment_view(table.match.game.moment, language),
        "log": [line_view(ply, line, language) for ply, line in enumerate(table.lines)],
        "proof": dice.proof(reveal=table.status == "over") if dice else None,
    }


def update_view(table: Table, state: StateView, since: Mark, language: str) -> dict[str, Any]:
    events = [
        {
            **line_view(ply, table.lines[ply], language),
            "moment": moment_view(table.lines[ply].after, language),
        }
        for ply in range(since.ply, table.ply)
    ]
    dice = table.dice.log[since.dice :] if table.dice else []
    return {"type": "update", "events": events, "dice": dice, "state": state}
