"""Where the checkers stand."""

from dataclasses import dataclass

from nardi.errors import PositionError, quoted
from nardi.game.rules import Rules
from nardi.game.sides import BAR, OFF, POINTS, Side, format_side, parse_side, pip_count, rearmost

MAX_TEXT = 1000


@dataclass(frozen=True, slots=True)
class Position:
    """Both sides' checkers, each as 26 counts in its own numbering: 0 is off and 25 the bar."""

    mover: Side
    opponent: Side

    @classmethod
    def start(cls, rules: Rules) -> "Position":
        return cls(rules.start, rules.start)

    @classmethod
    def parse(cls, text: str, rules: Rules) -> "Position":
        """Read `MOVER / OPPONENT`, such as `24:14 13 / 24:15`. What is missing is borne off."""
        if len(text) > MAX_TEXT:
            raise PositionError(f"a position is at most {MAX_TEXT} characters long")
        if text.count("/") != 1:
            raise PositionError(
                f"cannot read the position {quoted(text)}: write MOVER / OPPONENT, "
                "such as 24:15 / 24:15"
            )
        mover, opponent = text.split("/")
        return cls.from_counts(parse_side(mover), parse_side(opponent), rules)

    @classmethod
    def from_counts(cls, mover: Side, opponent: Side, rules: Rules) -> "Position":
        """A checked position, in which the checkers that are not counted are borne off."""
        position = cls(_with_rest_off(mover, rules), _with_rest_off(opponent, rules))
        position.check(rules)
        return position

    def check(self, rules: Rules) -> None:
        """Raise `PositionError` if these rules cannot give such a position."""
        for name, side in (("the mover", self.mover), ("the opponent", self.opponent)):
            if len(side) != BAR + 1 or min(side) < 0:
                raise PositionError(f"{name} needs 26 counts, none of them negative")
            if sum(side) != rules.checkers:
                raise PositionError(
                    f"{name} has {sum(side)} checkers, and {rules.id} has {rules.checkers} a side"
                )
            if side[BAR] and not rules.hitting:
                raise PositionError(f"{name} is on the bar, but nothing is hit in {rules.id}")
            if rearmost(side) > rules.head and not rules.hitting:
                raise PositionError(
                    f"{name} is on {rearmost(side)}, but {rules.id} starts from {rules.head}"
                )
        for point in POINTS:
            if self.mover[point] and self.opponent[rules.opposing_point(point)]:
                raise PositionError(
                    f"both sides are on one point: the mover's {point} is the opponent's "
                    f"{rules.opposing_point(point)} in {rules.id}"
                )
        if self.pips == (0, 0) and not rules.last_roll:
            raise PositionError("both sides have borne off every checker")

    def swapped(self) -> "Position":
        """The same board, seen by the other side."""
        return Position(self.opponent, self.mover)

    @property
    def pips(self) -> tuple[int, int]:
        """How far the mover and the opponent still have to go."""
        return pip_count(self.mover), pip_count(self.opponent)

    def has_contact(self, rules: Rules) -> bool:
        """Whether one side can still stand in the other's way."""
        mine, theirs = rearmost(self.mover), rearmost(self.opponent)
        if rules.direction == "opposite":
            return mine + theirs > BAR
        return min(mine, theirs) > OFF and max(mine, theirs) > rules.opposing_point(24)

    def __str__(self) -> str:
        return f"{format_side(self.mover)} / {format_side(self.opponent)}"

    def __repr__(self) -> str:
        return f"<Position {self}>"


def _with_rest_off(side: Side, rules: Rules) -> Side:
    return (side[OFF] + max(rules.checkers - sum(side), 0), *side[1:])
