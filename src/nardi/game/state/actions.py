"""What players do: roll, play, double, answer, resign."""

from dataclasses import dataclass, fields
from typing import Any, ClassVar

from nardi.game.dice import Throw, check_die, parse_dice
from nardi.game.moves.play import Play
from nardi.game.position import Position


@dataclass(frozen=True)
class BaseAction:
    type: ClassVar[str]

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values, which `action_from_dict` reads back."""
        return {"type": self.type, **{f.name: _plain(getattr(self, f.name)) for f in fields(self)}}

    def __str__(self) -> str:
        return self.type.replace("_", " ")


@dataclass(frozen=True)
class Roll(BaseAction):
    """A throw; without `dice`, the game's dice make it. The opening throw is a die a player."""

    type = "roll"
    dice: Throw | None = None

    def __post_init__(self) -> None:
        if self.dice is not None:
            object.__setattr__(self, "dice", parse_dice(self.dice))

    def __str__(self) -> str:
        return "roll {}-{}".format(*self.dice) if self.dice else "roll"


@dataclass(frozen=True)
class Double(BaseAction):
    """Offer the cube, before rolling."""

    type = "double"


@dataclass(frozen=True)
class Take(BaseAction):
    """Play on for the raised stake, and own the cube."""

    type = "take"


@dataclass(frozen=True)
class Pass(BaseAction):
    """Refuse a double, and pay the old stake."""

    type = "pass"


@dataclass(frozen=True)
class Beaver(BaseAction):
    """Take, raise the stake once more, and keep the cube."""

    type = "beaver"


@dataclass(frozen=True)
class NameDouble(BaseAction):
    """Choose the double that follows a matador."""

    type = "name_double"
    die: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "die", check_die(self.die))

    def __str__(self) -> str:
        return f"name {self.die}-{self.die}"


@dataclass(frozen=True)
class Resign(BaseAction):
    """Offer to lose so many points, before the cube. Either player may, at any time."""

    type = "resign"
    player: int
    points: int = 1

    def __str__(self) -> str:
        return f"resign {self.points}"


@dataclass(frozen=True)
class Accept(BaseAction):
    """Accept a resignation."""

    type = "accept"


@dataclass(frozen=True)
class Decline(BaseAction):
    """Refuse a resignation, and play on."""

    type = "decline"


@dataclass(frozen=True)
class IllegalPlay(BaseAction):
    """A play that broke the rules and stood, as happens over a real board."""

    type = "illegal_play"
    after: Position


@dataclass(frozen=True)
class Forfeit(BaseAction):
    """`player` loses exactly `points`, whatever the board and cube. A reason may be "time"."""

    type = "forfeit"
    player: int
    points: int = 1
    reason: str = "forfeit"


PlayerAction = (
    Roll | Play | Double | Take | Pass | Beaver | NameDouble
    | Resign | Accept | Decline | IllegalPlay | Forfeit
)  # fmt: skip
"""Every action but `SetUp`, which holds a `Moment` and so is defined beside it."""


def _plain(value: Any) -> Any:
    if isinstance(value, Position):
        return str(value)
    if isinstance(value, tuple):
        return list(value)
    return value.to_dict() if hasattr(value, "to_dict") else value
