"""A table as its players and spectators see it. Nothing secret may pass through here."""

from typing import NamedTuple

from nardi.web.schemas.actions import line_view
from nardi.web.schemas.moments import game_name, moment_view, variant_and_options
from nardi.web.schemas.screens import Screen
from nardi.web.schemas.tables import EventView, StateView, TableView, UpdateMessage
from nardi.web.tables.screen.terms import terms_of
from nardi.web.tables.screen.words import caption, names_of, occasion
from nardi.web.tables.table import PLAYERS, Table, Void
from nardi.web.tables.viewer import Reader


class Progress(NamedTuple):
    """How much of a table its viewers have been sent."""

    seq: int
    ply: int
    dice: int
    void: Void | None

    @classmethod
    def of(cls, table: Table) -> "Progress":
        return cls(table.seq, table.ply, len(table.dice.log) if table.dice else 0, table.void)


def state_view(table: Table, now: int, claim_in: int | None) -> StateView:
    level, dice = table.settings.level, table.dice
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
        "claim_in": claim_in,
        "rematch": {"offers": list(table.rematch_offers), "table": table.rematch},
        "outcome": table.outcome,
        "seed": table.settings.seed if dice and table.outcome else None,
    }


def table_view(table: Table, state: StateView, screen: Screen, reader: Reader) -> TableView:
    settings, dice, you = table.settings, table.dice, table.seats_of(reader.owner)
    language, clock = reader.language, settings.clock
    variant, options = variant_and_options(table.match.rules)
    link = f"{reader.site.address}/#/table/{table.id}"
    return {
        "id": table.id,
        "opponent": settings.opponent,
        "level": settings.level,
        "length": table.length,
        "dice": settings.dice,
        "clock": {"seconds": clock.seconds, "delay": clock.delay} if clock else None,
        "name": game_name(table.match.rules.name, language),
        "variant": variant,
        "options": options,
        "terms": terms_of(settings, table.match.rules, language, void=bool(table.void)),
        "rated": settings.rated and not table.void,
        "tournament": settings.tournament,
        "help_banned": settings.bans_help,
        "you": you,
        "invite": f"{link}?invite={settings.invite}" if you and table.status == "waiting" else None,
        "watch": link,
        "local_only": reader.site.local_only,
        "commitment": dice.commitment if dice else None,
        "fresh": bool(dice and dice.fresh),
        "state": state,
        "screen": screen,
        "moment": moment_view(table.match.game.moment, language),
        "log": [
            line_view(ply, line, language, reader.numbering) for ply, line in enumerate(table.lines)
        ],
        "proof": dice.proof(reveal=table.status == "over") if dice else None,
    }


def update_view(table: Table, state: StateView, since: Progress, reader: Reader) -> UpdateMessage:
    """The same for all who share the reader's language and numbering. It has no screen."""
    events = [_event_view(table, ply, reader) for ply in range(since.ply, table.ply)]
    dice = table.dice.log[since.dice :] if table.dice else []
    return {"type": "update", "events": events, "dice": dice, "state": state}


def _event_view(table: Table, ply: int, reader: Reader) -> EventView:
    line, language = table.lines[ply], reader.language
    names = names_of(table.seats, table.settings.level, language)
    return {
        **line_view(ply, line, language, reader.numbering),
        "moment": moment_view(line.after, language),
        "caption": caption(line, names).translate(language),
        "occasion": occasion(line.after, names, language),
    }
