"""A knockout's bracket. It follows from the draw and the results, so a correction flows down it.

The consolation is for the losers of the first two rounds, so that a player with a bye also gets a
second match. The loser of the final never enters it.
"""

from collections.abc import Iterator
from typing import NamedTuple

from nardi.tournaments.facts import Players, Tournament

UNDECIDED = 0
"""Stands for whoever comes out of a match that has no result. No entrant has this number."""

Seat = int | None


class Place(NamedTuple):
    """One match of the bracket. A seat is None where nobody will come."""

    consolation: bool
    slot: int
    seats: tuple[Seat, Seat]
    dropped: Players
    """Who had earned a seat here, but had withdrawn."""

    @property
    def players(self) -> Players:
        return tuple(seat for seat in self.seats if seat is not None)


def make_draw(seeded: list[int]) -> list[Seat]:
    """The first two can meet only in the final, and so on. The first also get the byes."""
    order = [0]
    while len(order) < len(seeded):
        order = [seed for each in order for seed in (each, 2 * len(order) - 1 - each)]
    return [seeded[seed] if seed < len(seeded) else None for seed in order]


def main_rounds(tournament: Tournament) -> int:
    return (len(tournament.draw or tournament.active) - 1).bit_length()


def total_rounds(tournament: Tournament) -> int:
    return main_rounds(tournament) + (_feeding_rounds(tournament) == 2)


def bracket(tournament: Tournament) -> Iterator[list[Place]]:
    """The places of each round, those to come too.

    A round's pairings are read only after it is yielded, so the caller may bring them up to date.
    """
    main, consolation = tournament.draw, list[Seat]()
    for number in range(total_rounds(tournament) if tournament.draw else 0):
        upper = _places(tournament, number, main, consolation=False)
        lower = _places(tournament, number, consolation, consolation=True)
        yield upper + lower
        outcomes = _outcomes(tournament, number, upper)
        main = [winner for winner, _ in outcomes]
        consolation = [winner for winner, _ in _outcomes(tournament, number, lower)]
        if number < _feeding_rounds(tournament):
            losers = [loser for _, loser in outcomes]
            # They join from the other end, so that nobody meets their first opponent again at once.
            joined = zip(consolation, reversed(losers), strict=False)
            consolation = [seat for pair in joined for seat in pair] if number else losers


def stages(tournament: Tournament) -> dict[int, tuple[int, int, int]]:
    """How far each entrant has come, as a key that is greater for those who rank higher."""
    main = dict.fromkeys(tournament.entrants, -1)
    consolation, in_main = dict(main), set[int]()
    for number, places in enumerate(bracket(tournament)):
        for place, (winner, _) in zip(places, _outcomes(tournament, number, places), strict=True):
            reached = consolation if place.consolation else main
            reached.update(dict.fromkeys((*place.players, *place.dropped), number))
            if winner:
                reached[winner] = number + 1
            elif winner == UNDECIDED and not place.consolation:
                in_main.update(place.players)
    feeding = _feeding_rounds(tournament)
    return {
        each: (
            main[each] if each in in_main or main[each] >= feeding else -1,
            consolation[each],
            main[each],
        )
        for each in tournament.entrants
    }


def free_place(tournament: Tournament) -> int | None:
    """Where in the draw a late arrival fits: against a bye, or in place of one who never played."""
    if len(tournament.rounds) != 1:
        return None
    played = {
        player
        for pairing in tournament.pairings
        if pairing.result and not pairing.result.walkover
        for player in pairing.players
    }
    free = [
        index
        for index, seat in enumerate(tournament.draw)
        if seat is None or (tournament.entrants[seat].withdrawn and seat not in played)
    ]

    def opponents_lot(index: int) -> float:
        opponent = tournament.draw[index ^ 1]
        return tournament.entrants[opponent].lot if opponent else 0

    return max(free, key=opponents_lot, default=None)


def _feeding_rounds(tournament: Tournament) -> int:
    """How many rounds send their losers to the consolation."""
    return max(min(main_rounds(tournament) - 1, 2), 0) if tournament.consolation else 0


def _places(
    tournament: Tournament, number: int, seats: list[Seat], consolation: bool
) -> list[Place]:
    is_paired = number < len(tournament.rounds)
    withdrawn = tournament.entrants.keys() - tournament.active
    absent = set(tournament.rounds[number].absent) if is_paired else withdrawn
    places = []
    for slot, pair in enumerate(zip(seats[::2], seats[1::2], strict=False)):
        first, second = (None if seat in absent else seat for seat in pair)
        dropped = tuple(seat for seat in pair if seat and seat in absent)
        places.append(Place(consolation, slot, (first, second), dropped))
    return places


def _outcomes(tournament: Tournament, number: int, places: list[Place]) -> list[tuple[Seat, Seat]]:
    """The winner and the loser at each place."""
    pairings = tournament.rounds[number].pairings if number < len(tournament.rounds) else []
    results = {pairing.players: pairing.result for pairing in pairings}
    outcomes: list[tuple[Seat, Seat]] = []
    for place in places:
        players = place.players
        if len(players) < 2:
            outcomes.append((players[0] if players else None, None))
        elif (result := results.get(players)) is None:
            outcomes.append((UNDECIDED, UNDECIDED))
        elif result.winner is None:
            outcomes.append((None, None))
        else:
            outcomes.append((players[result.winner], players[1 - result.winner]))
    return outcomes
