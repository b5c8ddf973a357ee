"""The doubling cube."""

from dataclasses import dataclass

from nardi.game.rules.options import Rules

MAX_CUBE = 2**20


@dataclass(frozen=True, slots=True)
class Cube:
    """The stake, and the player (0 or 1) who alone may raise it; None while either may."""

    value: int = 1
    owner: int | None = None

    def raised(self, rules: Rules, owner: int | None) -> "Cube":
        """The cube after one double."""
        return Cube(self.value + 1 if rules.cube == "arithmetic" else self.value * 2, owner)
