"""What is known about a tournament. Its standings and its bracket are worked out from this.

These classes are stored as JSON, so a new field needs a default.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

System = Literal["knockout", "round_robin", "swiss"]
Players = tuple[int, ...]
"""The numbers of two entrants who meet, or of one who has a bye."""


@dataclass(frozen=True, slots=True)
class Result:
    """`winner` is an index into the pairing's players.

    With no winner, a match that was played is a draw, and a walkover is a loss for both.
    """

    winner: int | None
    walkover: bool = False

    def points(self, side: int) -> float:
        if self.winner is None:
            return 0 if self.walkover else 0.5
        return int(side == self.winner)


_BYE = Result(0, walkover=True)


@dataclass(slots=True)
class Entrant:
    player: str
    """Who this is on the ladder."""
    owner: str | None = None
    """Whose device acts for this entrant, if anybody's."""
    online: bool = False
    lot: float = 0
    """Their place in the draw, the lowest first. It is also the last tie-break."""
    withdrawn: bool = False
    missed: int | None = None
    """The pairing that they did not come to, if that is why they are withdrawn."""


@dataclass(slots=True)
class Pairing:
    id: int
    players: Players
    board: int = 0
    """The number of its table in the round. A bye has none."""
    slot: int = 0
    """In a knockout, its place in the round's column of the bracket."""
    consolation: bool = False
    online: bool = False
    table: str | None = None
    played: Result | None = None
    """How the online table ended."""
    score: tuple[float, float] | None = None
    entered: Result | None = None
    """What the organiser entered or both players agreed on. It overrides the table."""
    by_withdrawal: bool = False
    reports: dict[int, Result] = field(default_factory=dict)
    """What each side says of a match that has no result yet."""
    decided: int | None = None
    """When it first had a result. Ratings take matches in this order."""

    @property
    def is_bye(self) -> bool:
        return len(self.players) == 1

    @property
    def result(self) -> Result | None:
        return _BYE if self.is_bye else self.entered or self.played


@dataclass(slots=True)
class Round:
    length: int
    pairings: list[Pairing] = field(default_factory=list)
    absent: list[int] = field(default_factory=list)
    """Who had withdrawn when it was paired."""
    set_aside: list[Pairing] = field(default_factory=list)
    """Knockout matches that a correction has displaced. They return if it is taken back."""


@dataclass(slots=True)
class Tournament:
    system: System
    length: int
    """Of the matches in rounds that are paired from now on."""
    seed: int
    swiss_rounds: int | None = None
    """With None, there are enough for only one player to win them all."""
    consolation: bool = False
    entrants: dict[int, Entrant] = field(default_factory=dict)
    draw: list[int | None] = field(default_factory=list)
    """The entrants in the order of the first round. None is a free place in a bracket."""
    rounds: list[Round] = field(default_factory=list)
    stopped: bool = False
    """The organiser has ended it before its last round."""
    last_number: int = 0
    """Entrants and pairings are numbered from one counter, and no number is used twice."""

    @property
    def active(self) -> list[int]:
        return [number for number, entrant in self.entrants.items() if not entrant.withdrawn]

    @property
    def pairings(self) -> Iterator[Pairing]:
        return (pairing for each in self.rounds for pairing in each.pairings)

    @property
    def open_pairings(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.result is None]

    def next_number(self) -> int:
        self.last_number += 1
        return self.last_number
