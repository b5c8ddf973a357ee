"""Stored tournaments. Each is one versioned document, from which its other rows follow."""

import contextlib
import hmac
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

import msgspec
import sqlalchemy as sa

from nardi.club.errors import ClubLimitError, NotInClubError
from nardi.club.results import StoredResult, replace_results
from nardi.club.turns import take_turn
from nardi.game.rules.options import RuleOptions
from nardi.i18n import Message
from nardi.storage.schema import Row, members, tournaments, wall_time
from nardi.tournaments import director
from nardi.tournaments.facts import Tournament

MAX_UNFINISHED = 50
MAX_TOURNAMENTS = 1000
MAX_ORGANISERS = 20

Venue = Literal["both", "online", "boards"]
Seeding = Literal["random", "rating", "entry"]

_LISTING = [column for column in tournaments.c if column.name not in ("facts", "creator")]


def new_key() -> str:
    return secrets.token_urlsafe(12)


@dataclass(slots=True, kw_only=True)
class StoredTournament:
    """Stored as JSON, so a new field needs a default."""

    format: Literal[1] = 1
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    version: int = 0
    name: str
    variant: str
    options: RuleOptions
    clock: tuple[int, int] | None
    """Seconds for the match, and of delay."""
    venue: Venue
    seeding: Seeding
    rated: bool
    listed: bool
    open: bool = True
    """Whether the link for players still lets them join."""
    organisers: list[str]
    organiser_key: str = field(default_factory=new_key, repr=False)
    join_key: str = field(default_factory=new_key, repr=False)
    facts: Tournament

    @property
    def library(self) -> str:
        return library_of(self.id)

    def entrant_of(self, owner: str | None) -> int | None:
        entrants = self.facts.entrants.items()
        return next((number for number, each in entrants if owner and each.owner == owner), None)

    def entrant_key(self, number: int) -> str:
        """The secret of an entrant's personal link. It changes with the organisers' key."""
        return hmac.new(self.organiser_key.encode(), b"%d" % number, "sha256").hexdigest()[:20]


def library_of(tournament_id: str) -> str:
    """The owner of the library in which a tournament's matches are analysed. No token has it."""
    return f"tournament:{tournament_id}"


def add(connection: sa.Connection, stored: StoredTournament) -> None:
    """Store a tournament that has no entrants yet. Its first organiser's limits apply."""
    take_turn(connection)
    creator = stored.organisers[0]
    made = list(connection.scalars(sa.select(tournaments.c.status).filter_by(creator=creator)))
    if len(made) >= MAX_TOURNAMENTS:
        raise ClubLimitError(
            Message("The limit is {most} tournaments. Delete an old one.", most=MAX_TOURNAMENTS)
        )
    if len(made) - made.count("finished") >= MAX_UNFINISHED:
        raise ClubLimitError(
            Message(
                "The limit is {most} unfinished tournaments. Finish or delete one.",
                most=MAX_UNFINISHED,
            )
        )
    row = {"id": stored.id, "creator": creator, "created": wall_time(), **_columns(stored)}
    connection.execute(tournaments.insert().values(row))
    _replace_members(connection, stored.id, set(), _members(stored))


def load(connection: sa.Connection, tournament_id: str) -> StoredTournament:
    return msgspec.json.decode(_read(connection, tournament_id, "facts"), type=StoredTournament)


def read_version(connection: sa.Connection, tournament_id: str) -> int:
    return int(_read(connection, tournament_id, "version"))


@contextlib.contextmanager
def changing(connection: sa.Connection, tournament_id: str) -> Iterator[StoredTournament]:
    """The tournament, for this process alone. What the block makes of it is stored."""
    take_turn(connection)
    stored = load(connection, tournament_id)
    old_members, old_results = _members(stored), _rated(stored)
    yield stored
    now = wall_time()
    for pairing in stored.facts.pairings:
        if pairing.result and not pairing.result.walkover:
            pairing.decided = pairing.decided or now
    stored.version += 1
    connection.execute(tournaments.update().filter_by(id=stored.id).values(_columns(stored)))
    _replace_members(connection, stored.id, old_members, _members(stored))
    replace_results(connection, old_results, _rated(stored))


def listing(connection: sa.Connection, owner: str | None, limit: int) -> list[Row]:
    """The owner's own tournaments and then the listed ones, the newest first. Each has `mine`."""
    mine = tournaments.c.id.in_(_of(owner or "", "organiser", "device"))
    query = sa.select(*_LISTING, mine.label("mine")).order_by(tournaments.c.created.desc())
    kinds = mine, tournaments.c.listed & ~mine
    return [row for kind in kinds for row in connection.execute(query.where(kind).limit(limit))]


def everything(connection: sa.Connection) -> list[Row]:
    return list(connection.execute(sa.select(*_LISTING).order_by(tournaments.c.created)))


def entered_by(connection: sa.Connection, owner: str, limit: int) -> list[str]:
    """The ids of the newest unfinished tournaments in which this device plays."""
    query = sa.select(tournaments.c.id).where(
        tournaments.c.id.in_(_of(owner, "device")), tournaments.c.status != "finished"
    )
    return list(connection.scalars(query.order_by(tournaments.c.created.desc()).limit(limit)))


def _of(who: str, *roles: str) -> sa.Select[str]:
    return sa.select(members.c.tournament_id).where(members.c.who == who, members.c.role.in_(roles))


def _read(connection: sa.Connection, tournament_id: str, column: str) -> str:
    query = sa.select(tournaments.c[column]).filter_by(id=tournament_id)
    value: str | None = connection.scalar(query) if tournament_id.isalnum() else None
    if value is None:
        raise NotInClubError(Message("There is no such tournament."))
    return value


def _columns(stored: StoredTournament) -> dict[str, object]:
    return {
        "version": stored.version,
        "facts": msgspec.json.encode(stored).decode(),
        "name": stored.name,
        "variant": stored.variant,
        "system": stored.facts.system,
        "status": director.status(stored.facts),
        "listed": stored.listed,
        "size": len(stored.facts.entrants),
    }


def _members(stored: StoredTournament) -> set[tuple[str, str]]:
    entrants = stored.facts.entrants.values()
    return {
        *(("organiser", owner) for owner in stored.organisers),
        *(("device", entrant.owner) for entrant in entrants if entrant.owner),
        *(("player", entrant.player) for entrant in entrants),
    }


def _replace_members(
    connection: sa.Connection,
    tournament_id: str,
    old: set[tuple[str, str]],
    new: set[tuple[str, str]],
) -> None:
    for role, who in old - new:
        connection.execute(
            members.delete().filter_by(tournament_id=tournament_id, role=role, who=who)
        )
    if rows := [{"tournament_id": tournament_id, "role": r, "who": who} for r, who in new - old]:
        connection.execute(members.insert(), rows)


def _rated(stored: StoredTournament) -> set[StoredResult]:
    """The matches that were really played, if the tournament is rated."""
    entrants = stored.facts.entrants
    return {
        StoredResult(
            id=f"{stored.id}-{pairing.id:06}",
            first=entrants[pairing.players[0]].player,
            second=entrants[pairing.players[1]].player,
            winner=pairing.result.winner,
            length=each.length,
            variant=stored.variant,
            at=pairing.decided,
            tournament_id=stored.id,
            table_id=pairing.table if pairing.played else None,
        )
        for each in stored.facts.rounds
        for pairing in each.pairings
        if stored.rated and pairing.decided and pairing.result and not pairing.result.walkover
    }
