"""Where the checkers stand."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import chain
from numbers import Integral

from nardi.arguments import expect
from nardi.errors import PositionError, quoted
from nardi.game.rules.options import Rules
from nardi.game.sides import (
    BAR,
    OFF,
    POINTS,
    Side,
    format_side,
    parse_side_with_pins,
    pip_count,
    rearmost,
)
from nardi.i18n import Message

MAX_TEXT = 1000
_WHOLE = (int, Integral)  # `int` first, since it is far quicker to check

Pins = tuple[frozenset[int], frozenset[int]]
NO_PINS: Pins = (frozenset(), frozenset())


@dataclass(frozen=True, slots=True)
class Position:
    """Both sides' checkers, each as 26 counts in its own numbering: 0 is off and 25 the bar.

    `pinned` has the points on which the mover's, and the opponent's, lone checker lies under
    opposing ones, where the rules have `pinning`. It counts as 1 on its point.
    """

    mover: Side
    opponent: Side
    pinned: Pins = NO_PINS

    @classmethod
    def start(cls, rules: Rules) -> "Position":
        """Where a game with these rules begins."""
        _expect_rules(rules)
        return cls(rules.start, rules.start)

    @classmethod
    def parse(cls, text: str, rules: Rules) -> "Position":
        """Read `MOVER / OPPONENT`, such as `24:14 13 / 24:15`. What is missing is borne off.

        Raises `PositionError` if the text is malformed, or impossible under the rules.
        """
        expect(text, str, "a position", "text", PositionError)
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
        (mover, mine), (opponent, theirs) = map(parse_side_with_pins, text.split("/"))
        return cls.from_counts(mover, opponent, rules, (mine, theirs))

    @classmethod
    def from_counts(
        cls, mover: Side, opponent: Side, rules: Rules, pinned: Pins = NO_PINS
    ) -> "Position":
        """A position from each side's 26 counts. Checkers that are not counted are borne off.

        Raises `PositionError` as `check` does.
        """
        _expect_rules(rules)
        for side in (mover, opponent):
            _expect_side(side)
        position = cls(_with_rest_off(mover, rules), _with_rest_off(opponent, rules), pinned)
        position.check(rules)
        return position

    def check(self, rules: Rules) -> None:
        """Raise `PositionError` if these rules cannot give such a position."""
        _expect_rules(rules)
        for fault in chain(
            _side_faults(self.mover, Message("the mover"), rules),
            _side_faults(self.opponent, Message("the opponent"), rules),
            _pin_faults(self, rules),
            _board_faults(self, rules),
        ):
            raise PositionError(fault)

    def swapped(self) -> "Position":
        """The same board, seen by the other side."""
        return Position(self.opponent, self.mover, self.pinned[::-1])

    @property
    def pips(self) -> tuple[int, int]:
        """How far the mover and the opponent still have to go."""
        return pip_count(self.mover), pip_count(self.opponent)

    def has_contact(self, rules: Rules) -> bool:
        """Whether one side can still stand in the other's way."""
        _expect_rules(rules)
        mine, theirs = rearmost(self.mover), rearmost(self.opponent)
        if rules.direction == "opposite":
            return mine + theirs > BAR or self.pinned != NO_PINS
        return min(mine, theirs) > OFF and max(mine, theirs) > rules.opposing_point(24)

    def is_closed(self, point: int, rules: Rules) -> bool:
        """Whether the opponent holds one of the mover's points, 1 to 24."""
        _expect_rules(rules)
        expect(point, Integral, "a point", "a whole number", PositionError)
        if point not in POINTS:
            return False
        return (
            point in self.pinned[0] or self.opponent[rules.opposing_point(point)] >= rules.holders
        )

    def __str__(self) -> str:
        mine, theirs = self.pinned
        return f"{format_side(self.mover, mine)} / {format_side(self.opponent, theirs)}"

    def __repr__(self) -> str:
        return f"<Position {self}>"


def _expect_rules(rules: Rules) -> None:
    expect(rules, Rules, "rules", "Rules, as load_rules returns", PositionError)
    rules.expect_one_game()


def _expect_side(side: Side) -> None:
    if not (
        isinstance(side, Collection) and len(side) and all(isinstance(n, _WHOLE) for n in side)
    ):
        raise PositionError("a side is 26 whole numbers: Position.parse reads text")


def _side_faults(side: Side, name: Message, rules: Rules) -> Iterator[Message]:
    _expect_side(side)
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


def _pin_faults(position: Position, rules: Rules) -> Iterator[Message]:
    pins = position.pinned
    if pins == NO_PINS:
        return
    if not (
        isinstance(pins, tuple) and len(pins) == 2 and all(type(it) is frozenset for it in pins)
    ):
        raise PositionError("pinned is two frozensets of points: the mover's and the opponent's")
    if not rules.pinning:
        yield Message("a checker is pinned, but {game} has no pins", game=rules.id)
    for seen, name in (
        (position, Message("the mover")),
        (position.swapped(), Message("the opponent")),
    ):
        for point in seen.pinned[0]:
            if not isinstance(point, _WHOLE) or point not in POINTS or not seen.mover[point]:
                yield Message("{side} has a pin on a place where it has no checker", side=name)
            other = rules.opposing_point(point)
            if seen.mover[point] > 1 or other in seen.pinned[1]:
                yield Message(
                    "only one checker can be pinned on a point, and there are more where {side} "
                    "is on {point}",
                    side=name,
                    point=point,
                )
            if not seen.opponent[other]:
                yield Message(
                    "{side} is pinned on {point}, but no checker pins it: the other side has "
                    "none on its {other}",
                    side=name,
                    point=point,
                    other=other,
                )


def _board_faults(position: Position, rules: Rules) -> Iterator[Message]:
    for point in POINTS:
        if position.mover[point] and position.opponent[other := rules.opposing_point(point)]:
            if point in position.pinned[0] or other in position.pinned[1]:
                continue
            if rules.pinning:
                yield Message(
                    "both sides are on the mover's {point}, which is the opponent's {other}: "
                    "write p after the point of the lone checker that is pinned",
                    point=point,
                    other=other,
                )
            yield Message(
                "both sides are on one point: the mover's {point} is the opponent's {other} "
                "in {game}",
                point=point,
                other=other,
                game=rules.id,
            )
    if position.pips == (0, 0) and not rules.last_roll:
        yield Message("both sides have borne off every checker")


def _with_rest_off(side: Side, rules: Rules) -> Side:
    return (side[OFF] + max(rules.checkers - sum(side), 0), *side[1:])
