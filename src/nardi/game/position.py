"""Where the checkers stand."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from nardi.errors import PositionError, quoted
from nardi.game.rules.options import Rules
from nardi.game.sides import BAR, OFF, POINTS, Side, format_side, parse_side, pip_count, rearmost
from nardi.i18n import Message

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
            raise PositionError(
                Message("a position is at most {limit} characters long", limit=MAX_TEXT)
            )
        if text.count("/") != 1:
            raise PositionError(
                Message(
                    "cannot read the position {text}: write MOVER / OPPONENT, such as 24:15 / "
                    "24:15",
                    text=quoted(text),
                )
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
        for fault in chain(
            _side_faults(self.mover, Message("the mover"), rules),
            _side_faults(self.opponent, Message("the opponent"), rules),
            _board_faults(self, rules),
        ):
            raise PositionError(fault)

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


def _side_faults(side: Side, name: Message, rules: Rules) -> Iterator[Message]:
    if len(side) != BAR + 1 or min(side) < 0:
        yield Message("{side} needs 26 counts, none of them negative", side=name)
    if sum(side) != rules.checkers:
        yield Message(
            "{side} has {count} checkers, and {game} has {checkers} a side",
            side=name,
            count=sum(side),
            game=rules.id,
            checkers=rules.checkers,
        )
    if side[BAR] and not rules.hitting:
        yield Message(
            "{side} is on the bar, but nothing is hit in {game}", side=name, game=rules.id
        )
    if not rules.hitting and rearmost(side) > rules.head:
        yield Message(
            "{side} is on {point}, but {game} starts from {head}",
            side=name,
            point=rearmost(side),
            game=rules.id,
            head=rules.head,
        )


def _board_faults(position: Position, rules: Rules) -> Iterator[Message]:
    for point in POINTS:
        if position.mover[point] and position.opponent[rules.opposing_point(point)]:
            yield Message(
                "both sides are on one point: the mover's {point} is the opponent's {other} "
                "in {game}",
                point=point,
                other=rules.opposing_point(point),
                game=rules.id,
            )
    if position.pips == (0, 0) and not rules.last_roll:
        yield Message("both sides have borne off every checker")


def _with_rest_off(side: Side, rules: Rules) -> Side:
    return (side[OFF] + max(rules.checkers - sum(side), 0), *side[1:])
