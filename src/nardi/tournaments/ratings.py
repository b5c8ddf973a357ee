"""Ratings by the formula of FIBS, the First Internet Backgammon Server."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

FIRST_RATING = 1500.0


class RatedMatch(NamedTuple):
    """`winner` is 0 for `first`, 1 for `second`, or None for a draw."""

    id: str
    first: str
    second: str
    winner: int | None
    length: int


@dataclass(slots=True)
class Rating:
    value: float = FIRST_RATING
    experience: int = 0
    """The lengths of the player's matches, added up."""
    wins: int = 0
    draws: int = 0
    losses: int = 0


class Ratings:
    """The ratings in one game after these matches, which are in the order of play."""

    def __init__(self, matches: Iterable[RatedMatch]) -> None:
        self.players: dict[str, Rating] = {}
        self.changes: dict[tuple[str, str], tuple[float, float]] = {}
        """By the ids of a match and a player: the rating after it, and how far that moved."""
        for match in matches:
            self._add(match)

    def _add(self, match: RatedMatch) -> None:
        ids = match.first, match.second
        ratings = [self.players.setdefault(player, Rating()) for player in ids]
        before = [rating.value for rating in ratings]
        for side, rating in enumerate(ratings):
            score = 0.5 if match.winner is None else float(match.winner == side)
            chance = winning_chance(before[side] - before[1 - side], match.length)
            rating.experience += match.length
            newcomers_boost = max(1, 5 - rating.experience / 100)
            change = 4 * newcomers_boost * math.sqrt(match.length) * (score - chance)
            rating.value += change
            rating.wins += score == 1
            rating.draws += score == 0.5
            rating.losses += score == 0
            self.changes[match.id, ids[side]] = rating.value, change


def winning_chance(lead: float, length: int) -> float:
    """For the player whose rating is `lead` higher. Skill tells more in a longer match."""
    # This is 1 / (1 + 10 ** -x), in a form that cannot overflow.
    return (1 + math.tanh(lead * math.sqrt(length) / 2000 * math.log(10) / 2)) / 2
