"""Everything that can happen in a game. A match is its rules and a list of these."""

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any, ClassVar

from nardi.errors import IllegalActionError, NardiError, quoted
from nardi.game.dice import Throw, check_die, parse_dice
from nardi.game.play import Play, Step
from nardi.game.position import Position
from nardi.game.rules import Rules
from nardi.game.sides import BAR, OFF

if TYPE_CHECKING:
    from nardi.game.moment import Moment


@dataclass(frozen=True)
class _Action:
    type: ClassVar[str]

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values, which `action_from_dict` reads back."""
        return {"type": self.type, **{f.name: _plain(getattr(self, f.name)) for f in fields(self)}}

    def __str__(self) -> str:
        return self.type.replace("_", " ")


@dataclass(frozen=True)
class Roll(_Action):
    """A throw; without `dice`, the game's dice make it. The opening throw is a die a player."""

    type = "roll"
    dice: Throw | None = None

    def __post_init__(self) -> None:
        if self.dice is not None:
            object.__setattr__(self, "dice", parse_dice(self.dice))

    def __str__(self) -> str:
        return "roll {}-{}".format(*self.dice) if self.dice else "roll"


@dataclass(frozen=True)
class Double(_Action):
    """Offer the cube, before rolling."""

    type = "double"


@dataclass(frozen=True)
class Take(_Action):
    """Play on for the raised stake, and own the cube."""

    type = "take"


@dataclass(frozen=True)
class Pass(_Action):
    """Refuse a double, and pay the old stake."""

    type = "pass"


@dataclass(frozen=True)
class Beaver(_Action):
    """Take, raise the stake once more, and keep the cube."""

    type = "beaver"


@dataclass(frozen=True)
class NameDouble(_Action):
    """Choose the double that follows a matador."""

    type = "name_double"
    die: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "die", check_die(self.die))

    def __str__(self) -> str:
        return f"name {self.die}-{self.die}"


@dataclass(frozen=True)
class Resign(_Action):
    """Offer to lose so many points, before the cube. Either player may, at any time."""

    type = "resign"
    player: int
    points: int = 1

    def __str__(self) -> str:
        return f"resign {self.points}"


@dataclass(frozen=True)
class Accept(_Action):
    """Accept a resignation."""

    type = "accept"


@dataclass(frozen=True)
class Decline(_Action):
    """Refuse a resignation, and play on."""

    type = "decline"


@dataclass(frozen=True)
class SetUp(_Action):
    """Go on from another moment of a game with the same rules."""

    type = "set_up"
    moment: "Moment"


@dataclass(frozen=True)
class IllegalPlay(_Action):
    """A play that broke the rules and stood, as happens over a real board."""

    type = "illegal_play"
    after: Position


@dataclass(frozen=True)
class Forfeit(_Action):
    """`player` loses exactly `points`, whatever the board and cube. A reason may be "time"."""

    type = "forfeit"
    player: int
    points: int = 1
    reason: str = "forfeit"


Action = (
    Roll | Play | Double | Take | Pass | Beaver | NameDouble
    | Resign | Accept | Decline | SetUp | IllegalPlay | Forfeit
)  # fmt: skip

_BY_TYPE = {kind.type: kind for kind in _Action.__subclasses__()}


def action_from_dict(data: Mapping[str, Any], rules: Rules) -> Action:
    """The reverse of an action's `to_dict`."""
    try:
        values = {key: _read_field(key, data[key], rules) for key in data if key != "type"}
        action: Action = (Play if data["type"] == "play" else _BY_TYPE[data["type"]])(**values)  # type: ignore[assignment]
    except NardiError:
        raise
    except (KeyError, TypeError, ValueError, AttributeError):
        raise IllegalActionError(f"cannot read the action {quoted(data, 80)}") from None
    return action


def _plain(value: Any) -> Any:
    if isinstance(value, Position):
        return str(value)
    if isinstance(value, tuple):
        return list(value)
    return value.to_dict() if hasattr(value, "to_dict") else value


def _read_field(key: str, value: Any, rules: Rules) -> Any:
    if key == "after":
        return Position.parse(value, rules)
    if key == "steps":
        return tuple(_read_step(*step) for step in value)
    if key == "moment":
        from nardi.game.moment import Moment

        return Moment.from_dict(value)
    return value


def _read_step(source: int, target: int, die: int, hit: bool = False) -> Step:
    if not OFF <= target < source <= BAR:
        raise ValueError
    return Step(int(source), int(target), check_die(die), bool(hit))
