"""How a game ended."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from nardi.game.rules.options import Rules, has_oin
from nardi.i18n import Message


class Ending(StrEnum):
    """How a game ended: the kind of win, in that game's words, or what cut it short."""

    SINGLE = "single"
    GAMMON = "gammon"
    BACKGAMMON = "backgammon"
    OIN = "oin"
    MARS = "mars"
    KOKS = "koks"
    HOME_MARS = "home_mars"
    MARGIN = "margin"
    DRAW = "draw"
    PASS = "pass"
    RESIGNATION = "resignation"
    FORFEIT = "forfeit"
    TIME = "time"
    MOTHER = "mother"

    @classmethod
    def of(cls, rules: Rules, points: int) -> "Ending":
        """What the game's players call a win of so many points, before the cube."""
        if rules.scoring == "margin":
            return cls.MARGIN
        if rules.scoring in ("backgammon", "flat"):
            return (cls.SINGLE, cls.GAMMON, cls.BACKGAMMON)[points - 1]
        if points == 1 and not has_oin(rules):
            return cls.SINGLE
        return (cls.OIN, cls.MARS, cls.KOKS, cls.HOME_MARS)[points - 1]

    @property
    def message(self) -> Message:
        """The ending's name, ready to be translated."""
        return _NAMES[self]


_NAMES = {
    Ending.SINGLE: Message("single game"),
    Ending.GAMMON: Message("gammon"),
    Ending.BACKGAMMON: Message("backgammon"),
    Ending.OIN: Message("oin"),
    Ending.MARS: Message("mars"),
    Ending.KOKS: Message("koks"),
    Ending.HOME_MARS: Message("home mars"),
    Ending.MARGIN: Message("checkers left"),
    Ending.DRAW: Message("draw"),
    Ending.PASS: Message("double passed"),
    Ending.RESIGNATION: Message("resignation"),
    Ending.FORFEIT: Message("forfeit"),
    Ending.TIME: Message("loss on time"),
    Ending.MOTHER: Message("pinned mother"),
}


@dataclass(frozen=True, slots=True)
class Result:
    """`points` go to the winner, cube included. In a draw they go to each player."""

    winner: int | None
    points: float
    kind: Ending

    def scored_by(self, player: int) -> float:
        """What the game adds to a player's score."""
        return self.points if self.winner in (player, None) else 0

    def net(self, player: int) -> float:
        """What a player wins for money: negative for a loss, zero for a draw."""
        return self.scored_by(player) - self.scored_by(1 - player)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        return {"winner": self.winner, "points": self.points, "kind": self.kind.value}

    def __str__(self) -> str:
        if self.winner is None:
            return f"Draw, {self.points:g} each"
        points = f"{self.points:.10g} point{'' if self.points == 1 else 's'}"
        return f"Player {self.winner} wins {points} ({self.kind.message})"
