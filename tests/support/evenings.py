"""Tournaments to test with: in memory, and on a server."""

from urllib.parse import parse_qs

from support.visitors import Chain, Visitor, ok

from nardi.tournaments import director
from nardi.tournaments.facts import Entrant, Result, Tournament


def tournament_of(system, players, seed=1, **settings):
    """Its entrants are numbered from 1, and drawn in that order."""
    tournament = Tournament(system, 5, seed, **settings)
    for index in range(players):
        tournament.entrants[director.enter(tournament, Entrant(f"p{index}"))].lot = index / players
    return tournament


def match_of(tournament, *players):
    """The latest pairing that has all these players."""
    return [each for each in tournament.pairings if set(players) <= set(each.players)][-1]


def beat(tournament, winner, loser):
    pairing = match_of(tournament, winner, loser)
    director.enter_result(tournament, pairing.id, Result(pairing.players.index(winner)))


def play_round(tournament, winner=min):
    director.pair_round(tournament)
    for pairing in tournament.open_pairings:
        side = pairing.players.index(winner(pairing.players))
        director.enter_result(tournament, pairing.id, Result(side))


def person(client):
    return Visitor(client, chain=Chain(20))


def keys_in(link):
    return {name: values[0] for name, values in parse_qs(link.partition("?")[2]).items()}


class Evening:
    """A tournament on a server. Whatever is not done `by` somebody, its organiser does."""

    def __init__(self, organiser, system="swiss", **settings):
        self.organiser = organiser
        made = organiser.post("/tournaments", **{"name": "Friday", "system": system, **settings})
        self.id, self.path, self.links = made["id"], f"/tournaments/{made['id']}", made["links"]

    def look(self, by=None):
        return (by or self.organiser).get(self.path)

    def attempt(self, do, by=None, **fields):
        body = {"do": do, **fields}
        return (by or self.organiser).request("POST", f"{self.path}/commands", json=body)

    def do(self, do, by=None, **fields):
        return ok(self.attempt(do, by, **fields))

    def join(self, name, by=None, online=True):
        player = by or person(self.organiser.client)
        self.do("join", player, key=keys_in(self.links["join"])["join"], name=name, online=online)
        return player

    def match(self, *names):
        pairings = [pairing for each in self.look()["rounds"] for pairing in each]
        return [each for each in pairings if set(names) <= set(each["players"])][-1]

    def row(self, name):
        return next(row for row in self.look()["standings"] if row["name"] == name)

    def won(self, name, by=None, match=None):
        match = match or self.match(name)
        return self.attempt("result", by, pairing=match["id"], winner=match["players"].index(name))

    def points(self):
        return {row["name"]: row["points"] for row in self.look()["standings"]}

    def seat(self, *players):
        """Send players to their online table."""
        for player in players:
            player.table_id = self.look(player)["duty"]["table"]
