"""The people who play in tournaments and in listed or rated games, each with a public id.

A token has one name, and no two tokens share one. A guest is a name that an organiser typed. Such a
name is looked up only among those who have played in that organiser's tournaments, so a stranger
cannot enter results for somebody by typing their name.
"""

import secrets
from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from nardi.club.errors import NotInClubError
from nardi.club.turns import take_turn
from nardi.errors import NardiError
from nardi.i18n import Message
from nardi.library.names import comparable
from nardi.storage import profiles
from nardi.storage.schema import members, players


class Player(NamedTuple):
    id: str
    owner: str | None
    name: str | None
    """None once the server's owner has removed it."""


_PLAYERS = sa.select(players.c.id, players.c.owner, players.c.name)


def find(connection: sa.Connection, player_id: str) -> Player:
    found = _all(connection, players.c.id == player_id) if player_id.isalnum() else []
    if not found or found[0].name is None:
        raise NotInClubError(Message("There is no such player."))
    return found[0]


def of_owner(connection: sa.Connection, owner: str) -> Player | None:
    return next(iter(_all(connection, players.c.owner == owner)), None)


def named(connection: sa.Connection, name: str) -> list[Player]:
    return _all(connection, players.c.name_key == comparable(name))


def everybody(connection: sa.Connection) -> list[Player]:
    """All but those whose names were removed."""
    return _all(connection, players.c.name.is_not(None))


def by_id(connection: sa.Connection, ids: Collection[str]) -> dict[str, Player]:
    return {player.id: player for player in _all(connection, players.c.id.in_(ids))}


def known_to(connection: sa.Connection, organisers: Collection[str]) -> dict[str, Player]:
    """Who has played in these organisers' tournaments, by comparable name. A token comes first."""
    theirs = sa.select(members.c.tournament_id).where(
        members.c.role == "organiser", members.c.who.in_(organisers)
    )
    entered = sa.select(members.c.who).where(
        members.c.role == "player", members.c.tournament_id.in_(theirs)
    )
    found = _all(connection, players.c.id.in_(entered))
    found.sort(key=lambda player: (player.owner is not None, player.id))
    return {comparable(player.name): player for player in found if player.name}


def add_guests(connection: sa.Connection, names: list[str]) -> list[Player]:
    guests = [Player(secrets.token_hex(8), None, name) for name in names]
    keys = map(comparable, names)
    if rows := [each._asdict() | {"name_key": key} for each, key in zip(guests, keys, strict=True)]:
        connection.execute(players.insert(), rows)
    return guests


def enrol(connection: sa.Connection, owner: str, name: str, guest: Player | None = None) -> Player:
    """The owner's player. One who has none gets one of this name, or else of their profile's.

    With a `guest`, they take over that record. Raises NardiError if the name is empty or taken.
    """
    take_turn(connection)
    if known := of_owner(connection, owner):
        return known
    name = name or profiles.read_name(connection, owner)
    _must_be_free(connection, owner, name)
    player = guest or add_guests(connection, [name])[0]
    connection.execute(players.update().filter_by(id=player.id).values(owner=owner))
    rename(connection, player.id, name)
    return Player(player.id, owner, name)


def is_free(connection: sa.Connection, owner: str, name: str) -> bool:
    return all(player.owner in (None, owner) for player in named(connection, name))


def read_name(connection: sa.Connection, owner: str) -> str:
    """A player's one name, or else the name that this owner last gave at a table."""
    player = of_owner(connection, owner)
    return (player and player.name) or profiles.read_name(connection, owner)


def set_name(connection: sa.Connection, owner: str, name: str) -> None:
    """Raises NardiError if the owner is a player, and the name is empty or taken."""
    if player := of_owner(connection, owner):
        take_turn(connection)
        _must_be_free(connection, owner, name)
        rename(connection, player.id, name)
    profiles.set_name(connection, owner, name)


def rename(connection: sa.Connection, player_id: str, name: str) -> None:
    player = players.update().filter_by(id=player_id)
    connection.execute(player.values(name=name, name_key=comparable(name)))


def _must_be_free(connection: sa.Connection, owner: str, name: str) -> None:
    if not name:
        raise NardiError(Message("Give your name first."))
    if not is_free(connection, owner, name):
        raise NardiError(
            Message("Somebody on this server is called {name}. Add an initial, say.", name=name)
        )


def _all(connection: sa.Connection, condition: sa.ColumnElement[bool]) -> list[Player]:
    return [Player(*row) for row in connection.execute(_PLAYERS.where(condition))]
