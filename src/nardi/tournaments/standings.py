"""Points, tie-breaks and the ranking. A win, a walkover or a bye is 1 point, and a draw is half."""

from dataclasses import dataclass
from typing import Literal

from nardi.tournaments import knockout, round_robin
from nardi.tournaments.facts import System, Tournament

TieBreak = Literal["buchholz", "sonneborn_berger", "head_to_head", "wins"]

TIE_BREAKS: dict[System, tuple[TieBreak, ...]] = {
    "swiss": ("buchholz", "sonneborn_berger", "head_to_head", "wins"),
    "round_robin": ("head_to_head", "sonneborn_berger", "wins"),
    "knockout": ("wins", "buchholz"),
}
"""In the order in which they apply, after the points. The draw decides what they leave."""


@dataclass(slots=True)
class Standing:
    entrant: int
    points: float
    place: int = 0
    wins: int = 0
    """Of matches that were played, as are the draws and losses."""
    draws: int = 0
    losses: int = 0
    buchholz: float = 0
    """The points of the opponents. A bye counts as an opponent with one's own points."""
    sonneborn_berger: float = 0
    """The points of the opponents beaten, and half of those drawn with."""
    head_to_head: float = 0
    """The points won from those who are level on everything before this tie-break."""
    by_lot: bool = False
    """Only the draw separates this entrant from a neighbour."""


def points_of(tournament: Tournament) -> dict[int, float]:
    points = dict.fromkeys(tournament.entrants, 0.0)
    # A late arrival gives a round robin uneven byes, so each player scores for just one.
    one_bye, rested = tournament.system == "round_robin", set[int]()
    for pairing in tournament.pairings:
        if one_bye and pairing.is_bye:
            rested.update(pairing.players)
        elif result := pairing.result:
            for side, player in enumerate(pairing.players):
                points[player] += result.points(side)
    if rested and not round_robin.rounds_left(tournament):
        rested.update(tournament.active)
    return {player: total + (player in rested) for player, total in points.items()}


def standings(tournament: Tournament) -> list[Standing]:
    """Every entrant, with the places from 1 and none shared."""
    points = points_of(tournament)
    rows = {player: Standing(player, total) for player, total in points.items()}
    scored: list[tuple[int, int, float]] = []
    for pairing in tournament.pairings:
        if (result := pairing.result) is None:
            continue
        for side, player in enumerate(pairing.players):
            row, won, opponent = rows[player], result.points(side), pairing.players[side - 1]
            row.buchholz += points[opponent]
            if not pairing.is_bye:
                row.sonneborn_berger += won * points[opponent]
                scored.append((player, opponent, won))
            if not result.walkover:
                row.wins += won == 1
                row.draws += won == 0.5
                row.losses += won == 0
    stages = knockout.stages(tournament) if tournament.system == "knockout" else {}
    keys = {player: (*stages.get(player, ()), points[player]) for player in rows}
    for name in TIE_BREAKS[tournament.system]:
        if name == "head_to_head":
            for player, opponent, won in scored:
                rows[player].head_to_head += won * (keys[player] == keys[opponent])
        keys = {player: (*key, getattr(rows[player], name)) for player, key in keys.items()}
    order = sorted(
        rows, key=lambda each: (keys[each], -tournament.entrants[each].lot), reverse=True
    )
    for index, player in enumerate(order):
        rows[player].place = index + 1
        if index and keys[player] == keys[order[index - 1]]:
            rows[player].by_lot = rows[order[index - 1]].by_lot = True
    return [rows[player] for player in order]
