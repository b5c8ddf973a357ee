"""What can be counted on a board, from the side of the player who has just moved."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from nardi.game.dice import FACES
from nardi.game.kernels.state import DOUBLE, PLAIN, PLAY, States
from nardi.game.moves.legal import LegalPlays
from nardi.game.position import Position
from nardi.game.rules.options import Rules
from nardi.game.sides import BAR, HOME, OFF, POINTS, rearmost
from nardi.game.turn.packing import Turn, pack_state

DEEP_POINTS = (1, 2)


@dataclass(frozen=True)
class Measures:
    """Each figure is worked out when it is first asked for. Rolls are counted out of 36."""

    rules: Rules
    position: Position
    colour: int

    @property
    def has_contact(self) -> bool:
        return self.position.has_contact(self.rules)

    @cached_property
    def shots(self) -> int:
        """The opponent's rolls for which some legal play hits."""
        on_bar = self.position.mover[BAR]
        return sum(ways for ways, ends in self._replies if ends["opponent"][:, BAR].max() > on_bar)

    @cached_property
    def blocked_rolls(self) -> int:
        """The opponent's rolls that cannot be played in full."""
        return sum(ways for ways, ends in self._replies if ends[0].die_count or ends[0].low_die)

    @cached_property
    def dead_numbers(self) -> list[int]:
        """The numbers that no checker of the player's could play next, as the board stands."""
        return [die for die in FACES if not self._legal(self.position, self.colour, (die,)).count]

    @cached_property
    def points(self) -> set[int]:
        """The points held that an opposing checker has still to pass."""
        behind = rearmost(self.position.opponent)
        return {
            point
            for point in POINTS
            if self.position.mover[point] > self.rules.hitting
            and self.rules.opposing_point(point) < behind
        }

    @property
    def block(self) -> int:
        """The longest row of such points, along the opponent's way."""
        longest = run = 0
        for point in POINTS:
            run = run + 1 if self.rules.opposing_point(point) in self.points else 0
            longest = max(longest, run)
        return longest

    @property
    def opponents_on_bar(self) -> int:
        return self.position.opponent[BAR]

    @property
    def on_head(self) -> int:
        return self.position.mover[self.rules.head]

    @property
    def far_back(self) -> int:
        """Checkers in the first quarter of their way, or on the bar."""
        return sum(self.position.mover[BAR - HOME :])

    @property
    def buried(self) -> int:
        return sum(self.position.mover[point] for point in DEEP_POINTS)

    @property
    def outside(self) -> int:
        return sum(self.position.mover[HOME + 1 :])

    @property
    def pips_to_come_home(self) -> int:
        return sum(count * pips for pips, count in enumerate(self.position.mover[HOME:]))

    @property
    def borne_off(self) -> int:
        return self.position.mover[OFF]

    @property
    def lead(self) -> int:
        """In the race, in pips; negative when behind."""
        return self.position.pips[1] - self.position.pips[0]

    @cached_property
    def _replies(self) -> list[tuple[int, States]]:
        theirs = self.position.swapped()
        return [
            (ways, self._legal(theirs, 1 - self.colour, dice).ends()) for ways, dice in _rolls()
        ]

    def _legal(self, position: Position, colour: int, dice: tuple[int, ...]) -> LegalPlays:
        turn = Turn(PLAY, dice, DOUBLE if len(dice) > 2 else PLAIN)
        return LegalPlays(self.rules, pack_state(position, colour, turn))


def _rolls() -> Iterator[tuple[int, tuple[int, ...]]]:
    for high in FACES:
        yield 1, (high,) * 4
        yield from ((2, (high, low)) for low in range(1, high))
