"""What the engine answers. Equities are the mover's, with a single game at this cube worth 1."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from nardi.game.kernels.state import WHITE
from nardi.game.moves.play import Play
from nardi.game.state.actions import Beaver, NameDouble, Pass, Take
from nardi.game.state.moment import Action
from nardi.i18n import Message

TIE = 1e-6
"""Equities that are closer than this are the same."""


@dataclass(frozen=True, slots=True)
class Chances:
    """The mover's chance of each result without the cube, from the worst loss to the best win."""

    by_result: tuple[float, ...]

    @classmethod
    def of(cls, whites: NDArray[np.floating[Any]], colour: int) -> Self:
        """One colour's view of White's chances."""
        return cls(tuple((whites if colour == WHITE else whites[::-1]).tolist()))

    @property
    def max_points(self) -> int:
        """The most that the game can be worth."""
        return len(self.by_result) // 2

    @property
    def win(self) -> float:
        """The chance of any win."""
        return self.win_at_least(1)

    @property
    def lose(self) -> float:
        """The chance of any loss."""
        return self.lose_at_least(1)

    @property
    def draw(self) -> float:
        """The chance of a draw."""
        return self.by_result[self.max_points]

    @property
    def points(self) -> float:
        """The cubeless money equity."""
        return sum(chance * k for k, chance in enumerate(self.by_result, -self.max_points))

    def win_at_least(self, points: int) -> float:
        """With 2, the chance of a gammon or mars, and of anything that is worth more."""
        return min(sum(self.by_result[self.max_points + points :]), 1.0)

    def lose_at_least(self, points: int) -> float:
        """As `win_at_least`, for losses."""
        return self.swapped().win_at_least(points)

    def swapped(self) -> "Chances":
        """The opponent's chances."""
        return Chances(self.by_result[::-1])

    def to_dict(self) -> dict[str, Any]:
        sizes = range(1, self.max_points + 1)
        return {
            **_rounded(win=self.win, lose=self.lose, draw=self.draw),
            "win_at_least": [round(self.win_at_least(points), 6) for points in sizes],
            "lose_at_least": [round(self.lose_at_least(points), 6) for points in sizes],
        }


@dataclass(frozen=True, slots=True)
class Evaluation:
    """What a moment is worth to its mover."""

    equity: float
    chances: Chances
    match_chance: float | None = None  # of winning the match; None for money

    def to_dict(self) -> dict[str, Any]:
        figures = _rounded(equity=self.equity, match_chance=self.match_chance)
        return {**figures, "chances": self.chances.to_dict()}


@dataclass(frozen=True, slots=True)
class RankedPlay:
    """A play with its equity and chances, searched to `plies`.

    One that was dropped early has fewer plies, and keeps the distance from the best that it had.
    """

    play: Play
    equity: float
    chances: Chances
    plies: int
    games: int = 0  # of the short rollout that followed the search

    def to_dict(self) -> dict[str, Any]:
        return {"play": str(self.play), "after": str(self.play.after), **_price(self)}


@dataclass(frozen=True, slots=True)
class RankedDouble:
    """A double that the matador may name."""

    die: int
    equity: float
    chances: Chances
    plies: int
    games: int = 0

    @property
    def action(self) -> NameDouble:
        """The action that names this double."""
        return NameDouble(self.die)

    def to_dict(self) -> dict[str, Any]:
        return {"die": self.die, **_price(self)}


@dataclass(frozen=True, slots=True)
class CubeAdvice:
    """The doubler's equity after each cube action."""

    no_double: float
    double_take: float
    chances: Chances
    plies: int
    double_beaver: float | None = None  # where beavers are allowed
    available: bool = True  # False where the mover may not double, or has nothing to gain
    double_pass: float = 1.0
    games: int = 0  # of the short rollout that followed the search

    @property
    def doubled(self) -> float:
        """The equity of a double that gets the best answer."""
        return min(self.double_pass, self.double_take, self._beavered)

    @property
    def equity(self) -> float:
        """The equity of the best action."""
        return self.doubled if self.double else self.no_double

    @property
    def double(self) -> bool:
        """Whether doubling is right."""
        return self.available and self.doubled > self.no_double - TIE

    @property
    def take(self) -> bool:
        """The right answer to a double, whether or not the double is right."""
        return self.double_take < self.double_pass + TIE

    @property
    def too_good(self) -> bool:
        """Playing on for a gammon is worth more than the point that a double would cash."""
        return self.available and not self.double and self.no_double > self.double_pass

    @property
    def beaver(self) -> bool:
        """Whether the right answer to a double is a beaver."""
        return self._beavered < min(self.double_take, self.double_pass)

    @property
    def answer(self) -> Action:
        """The right answer to a double, as an action."""
        return Beaver() if self.beaver else Take() if self.take else Pass()

    @property
    def verdict(self) -> Message:
        """The cube action in players' words, such as "Double, pass"."""
        if not self.available:
            return Message("The cube cannot be turned")
        if self.too_good:
            return Message("Too good, take") if self.take else Message("Too good, pass")
        if self.beaver:
            return Message("Double, beaver") if self.double else Message("No double, beaver")
        if self.double:
            return Message("Double, take") if self.take else Message("Double, pass")
        return Message("No double, take")

    @property
    def closest_gap(self) -> float:
        """The least that doubling, or taking, gains or loses."""
        return min(abs(self.doubled - self.no_double), abs(self.double_take - self.double_pass))

    @property
    def _beavered(self) -> float:
        return self.double_take if self.double_beaver is None else self.double_beaver

    def to_dict(self) -> dict[str, Any]:
        flags = ("double", "take", "too_good", "beaver", "available", "plies")
        equities = ("no_double", "double_take", "double_pass", "double_beaver")
        return {
            **{name: getattr(self, name) for name in flags},
            **_rounded(**{name: getattr(self, name) for name in equities}),
            "chances": self.chances.to_dict(),
            **_games(self.games),
        }


def _price(ranked: RankedPlay | RankedDouble) -> dict[str, Any]:
    figures = _rounded(equity=ranked.equity)
    depth = {"plies": ranked.plies, **_games(ranked.games)}
    return {**figures, **depth, "chances": ranked.chances.to_dict()}


def _games(games: int) -> dict[str, int]:
    return {"games": games} if games else {}


def _rounded(**figures: float | None) -> dict[str, float | None]:
    return {name: None if x is None else round(x, 6) + 0.0 for name, x in figures.items()}
