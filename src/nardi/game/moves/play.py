"""A play, and the single steps that make it up."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from nardi.game.moves.notation import Hop, Renumber, format_hops, own_numbers
from nardi.game.position import Position


class Step(NamedTuple):
    """One checker moved by one die, in the mover's numbering: 25 is the bar and 0 is off."""

    source: int
    target: int
    die: int
    hit: bool = False


@dataclass(frozen=True, slots=True)
class Play:
    """The dice of one decision, played. Two plays are equal when they lead to one position.

    In `after`, the player who moved is still the mover. A play without steps gives up dice
    that cannot be played.
    """

    steps: tuple[Step, ...] = field(compare=False)
    after: Position

    def notation(self, renumber: Renumber = own_numbers) -> str:
        """Standard notation, such as `24/18 13/11*`. `Moment.renumber` gives other numberings."""
        hops = (Hop(step.source, step.target, step.hit) for step in self.steps)
        return format_hops(hops, renumber)

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        steps = [list(step) for step in self.steps]
        return {"type": "play", "steps": steps, "after": str(self.after)}

    def __str__(self) -> str:
        return self.notation()

    def __repr__(self) -> str:
        return f"<Play {self}>"
