"""How far each level looks ahead, and its handicap. This module imports nothing heavy."""

from dataclasses import dataclass
from typing import NamedTuple

from nardi.errors import NardiError, quoted
from nardi.game.rules.options import suggest

MAX_PLIES = 4


class Stage(NamedTuple):
    """One step of a search: which plays go on to the next ply."""

    most: int
    margin: float  # how far behind the best one they may be
    runner_up: bool = True  # the two best go on however far apart, so that their gap is known


_STAGES = (Stage(12, 0.14), Stage(5, 0.05), Stage(4, 0.04), Stage(3, 0.025))


@dataclass(frozen=True)
class Level:
    name: str
    plies: int = 0
    handicap: float = 0  # the size of the errors that are added to the equities
    careful_cube: bool = False  # close cube decisions get a further ply, and a look beyond it
    short_rollouts: bool = False  # for the choices that the search leaves open

    @property
    def only_searches(self) -> bool:
        return not (self.handicap or self.short_rollouts)

    @property
    def stages(self) -> tuple[Stage, ...]:
        return _STAGES[: self.plies]

    @property
    def choosing_stages(self) -> tuple[Stage, ...]:
        """Where only the best play is wanted, the search ends once it has no close rival."""
        if not self.only_searches:
            return self.stages
        return tuple(stage._replace(runner_up=False) for stage in self.stages)


LEVELS = {
    level.name: level
    for level in (
        Level("beginner", handicap=7.0),
        Level("casual", handicap=3.5),
        Level("advanced", handicap=1.5),
        Level("expert"),
        Level("master", plies=2, careful_cube=True),
        Level("grandmaster", plies=2, careful_cube=True, short_rollouts=True),
    )
}


def find_level(name: str, plies: int | None = None) -> Level:
    """A level by name; with `plies`, it looks exactly that far ahead."""
    if not isinstance(name, str) or name not in LEVELS:
        raise NardiError(f"unknown level {quoted(name)}: {suggest(str(name), LEVELS)}")
    if plies is None:
        return LEVELS[name]
    if not isinstance(plies, int) or not 0 <= plies <= MAX_PLIES:
        raise NardiError(f"plies must be from 0 to {MAX_PLIES}, not {quoted(plies)}")
    return Level(name, plies, LEVELS[name].handicap)
