"""How people come into a tournament: by a typed name, by its link, or by a personal link."""

from collections import Counter

import sqlalchemy as sa

from nardi.club import players
from nardi.club.players import Player
from nardi.club.results import ratings_in
from nardi.club.tournaments import StoredTournament
from nardi.errors import NardiError
from nardi.i18n import Message
from nardi.library.names import comparable
from nardi.tournaments import director
from nardi.tournaments.facts import Entrant
from nardi.tournaments.ratings import Rating


def players_of(connection: sa.Connection, stored: StoredTournament) -> dict[int, Player]:
    entrants = stored.facts.entrants
    found = players.by_id(connection, [entrant.player for entrant in entrants.values()])
    return {number: found[entrant.player] for number, entrant in entrants.items()}


def add_names(connection: sa.Connection, stored: StoredTournament, names: list[str]) -> None:
    """Enter people by name. One who has played for these organisers before keeps their rating."""
    keys = {name: comparable(name) for name in names if name}
    counts = Counter(comparable(name) for name in names) + Counter(_names(connection, stored))
    if twice := next((name for name, key in keys.items() if counts[key] > 1), None):
        raise _entered_twice(twice)
    known = players.known_to(connection, stored.organisers)
    guests = iter(
        players.add_guests(connection, [n for n, key in keys.items() if key not in known])
    )
    devices = {entrant.owner for entrant in stored.facts.entrants.values()}
    for key in keys.values():
        player = known.get(key) or next(guests)
        owner = None if player.owner in devices else player.owner
        director.enter(stored.facts, Entrant(player.id, owner, online=stored.venue == "online"))


def join(
    connection: sa.Connection, stored: StoredTournament, owner: str, name: str, online: bool
) -> None:
    """Enter a token's player. For one who is entered already, this only sets where they play."""
    if (number := stored.entrant_of(owner)) is None:
        if not stored.open:
            raise NardiError(Message("Entries are closed. Ask the organiser."))
        player = players.of_owner(connection, owner)
        name = (player and player.name) or name or players.read_name(connection, owner)
        if comparable(name) in _names(connection, stored):
            raise NardiError(
                Message(
                    "{name} is entered already. If that is you, ask the organiser for your "
                    "personal link.",
                    name=name,
                )
            )
        known = players.known_to(connection, stored.organisers).get(comparable(name))
        guest = known if known and known.owner is None else None
        player = players.enrol(connection, owner, name, guest)
        number = director.enter(stored.facts, Entrant(player.id, owner))
    choose_venue(stored, number, online)


def take_over(
    connection: sa.Connection, stored: StoredTournament, owner: str, number: int, online: bool
) -> None:
    """Make this device act for an entrant, in place of any other.

    A token with a player of its own plays on as that one. A token without one becomes the guest.
    """
    entrant, entered = director.find_entrant(stored.facts, number), players_of(connection, stored)
    own, player = players.of_owner(connection, owner), entered.pop(number)
    if stored.entrant_of(owner) not in (None, number) or own in entered.values():
        raise NardiError(Message("This device is in the tournament under another name."))
    if own:
        entrant.player = own.id
    elif player.name and not player.owner and players.is_free(connection, owner, player.name):
        players.enrol(connection, owner, player.name, player)
    entrant.owner = owner
    choose_venue(stored, number, online)


def choose_venue(stored: StoredTournament, number: int, online: bool) -> None:
    entrant = director.find_entrant(stored.facts, number)
    entrant.online = online if stored.venue == "both" else stored.venue == "online"


def rename_guest(
    connection: sa.Connection, stored: StoredTournament, number: int, name: str
) -> None:
    """Correct a typed name. If it is that of a player whom the organisers know, it becomes them."""
    entrant = director.find_entrant(stored.facts, number)
    guest = players_of(connection, stored)[number]
    if guest.owner or not guest.name:
        raise NardiError(Message("Only the player can change this name."))
    if comparable(name) != comparable(guest.name) and comparable(name) in _names(
        connection, stored
    ):
        raise _entered_twice(name)
    known = players.known_to(connection, stored.organisers).get(comparable(name), guest)
    if known == guest:
        players.rename(connection, guest.id, name)
    entrant.player = known.id


def seed(connection: sa.Connection, stored: StoredTournament) -> None:
    """Before the first round, put the draw in the order that the organiser chose."""
    entrants = list(stored.facts.entrants.values())
    if stored.facts.rounds or stored.seeding == "random":
        return
    if stored.seeding == "rating":
        ratings = ratings_in(connection, stored.variant).players
        entrants.sort(key=lambda each: (-ratings.get(each.player, Rating()).value, each.lot))
    for index, entrant in enumerate(entrants):
        entrant.lot = index / len(entrants)


def _names(connection: sa.Connection, stored: StoredTournament) -> set[str]:
    return {comparable(each.name) for each in players_of(connection, stored).values() if each.name}


def _entered_twice(name: str) -> NardiError:
    return NardiError(Message("{name} would be entered twice. Add an initial, say.", name=name))
