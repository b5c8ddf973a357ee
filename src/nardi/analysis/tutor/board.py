"""What can be counted on a board, from the side of the player who has just moved.

Every point is in that player's numbering, and rolls are counted out of 36.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from nardi.analysis.lookahead import WAYS
from nardi.game.dice import FACES
from nardi.game.kernels.state import DOUBLE, PINNED, PLAIN, PLAY, States
from nardi.game.moves.legal import LegalPlays
from nardi.game.position import Position
from nardi.game.rules.options import Rules
from nardi.game.sides import BAR, HOME, POINTS, Side, rearmost
from nardi.game.turn.packing import Turn, pack_state

OPPOSING_BAR_POINT = 18
"""In a game with hitting, checkers on this point or behind it are back checkers."""
ADVANCED_ANCHORS = (18, 19, 20, 21)

PlayTest = Callable[[States], NDArray[np.bool_]]
"""Says of the state after each legal play whether it is of the kind that is looked for."""


@dataclass(frozen=True)
class Board:
    """Each figure is worked out when it is first asked for."""

    rules: Rules
    position: Position
    colour: int

    @property
    def mine(self) -> Side:
        return self.position.mover

    def theirs(self, point: int) -> int:
        """The opposing checkers on a point."""
        return self.position.opponent[self.rules.opposing_point(point)]

    @property
    def has_contact(self) -> bool:
        return self.position.has_contact(self.rules)

    @property
    def lead(self) -> int:
        """In the race, in pips; negative when behind."""
        return self.position.pips[1] - self.position.pips[0]

    @cached_property
    def held(self) -> frozenset[int]:
        """The points on which the opponent cannot land."""
        return self.pins.union(p for p in POINTS if self.mine[p] >= self.rules.holders)

    def held_in(self, ends: States) -> NDArray[np.bool_]:
        """As `held`, by point, for the state after each of the player's next plays."""
        return np.asarray((ends["mover"] >= self.rules.holders) | pins_in(ends))

    @cached_property
    def pins(self) -> frozenset[int]:
        """The points on which the player pins an opposing checker."""
        return frozenset(map(self.rules.opposing_point, self.position.pinned[1]))

    @property
    def pinned(self) -> frozenset[int]:
        """The points on which a checker of the player's is pinned."""
        return self.position.pinned[0]

    @property
    def has_pins(self) -> bool:
        """Whether a checker of either side is pinned."""
        return any(self.position.pinned)

    @property
    def awaits_first_checker(self) -> bool:
        """Whether only the leading checker may move, since none has passed the opposing head."""
        their_head = self.rules.opposing_point(self.rules.head)
        return self.rules.first_checker and not any(self.mine[:their_head])

    @cached_property
    def opposing(self) -> "Board":
        """The same board from the opponent's side."""
        return Board(self.rules, self.position.swapped(), 1 - self.colour)

    def is_closed(self, point: int) -> bool:
        """Whether the opponent holds a point."""
        return point in POINTS and self.position.is_closed(point, self.rules)

    def is_in_the_way(self, point: int) -> bool:
        """Whether an opposing checker has still to pass a point."""
        return self.rules.opposing_point(point) < self._opposing_rear

    def behind(self, point: int, die: int) -> int | None:
        """The point from which this die would bring an opposing checker onto `point`, if one is."""
        source = self.rules.opposing_point(point) + die
        is_there = source < BAR and self.position.opponent[source]
        can_move = is_there and source not in self.position.pinned[1]
        return self.rules.opposing_point(source) if can_move else None

    def open_numbers(self, point: int) -> list[int]:
        """The dice that no opposing point stops for a checker on `point`."""
        return [die for die in FACES if not self.is_closed(point - die)]

    @cached_property
    def rows(self) -> list[tuple[int, ...]]:
        """Each unbroken row of held points, in the order in which the opponent meets them."""
        rows: list[tuple[int, ...]] = [()]
        for point in map(self.rules.opposing_point, reversed(POINTS)):
            rows = [*rows[:-1], (*rows[-1], point)] if point in self.held else [*rows, ()]
        return [row for row in rows if row]

    @property
    def block(self) -> tuple[int, ...]:
        """The longest row that has an opposing checker behind all of it."""
        return max((row for row in self.rows if self.is_in_the_way(row[0])), key=len, default=())

    @property
    def home_points(self) -> int:
        return sum(point <= HOME for point in self.held)

    @property
    def blots(self) -> list[int]:
        """The lone checkers, outside any pin, that an opposing one has still to pass."""
        lone = (p for p in POINTS if self.mine[p] == 1 and p not in self.pins | self.pinned)
        return [point for point in lone if self.is_in_the_way(point)]

    @property
    def on_their_bar(self) -> int:
        return self.position.opponent[BAR]

    @property
    def back_checkers(self) -> int:
        return sum(self.mine[OPPOSING_BAR_POINT:])

    @property
    def pips_to_come_home(self) -> int:
        return sum(count * pips for pips, count in enumerate(self.mine[HOME:]))

    def rolls_that_can(self, test: PlayTest) -> int:
        """The player's next rolls, as the board stands, with a legal play that passes a test."""
        return sum(ways for ways, ends in self._next_plays if test(ends).any())

    def rolls_that_must(self, test: PlayTest) -> int:
        """The player's next rolls, as the board stands, all of whose legal plays pass a test."""
        return sum(ways for ways, ends in self._next_plays if test(ends).all())

    def rolls_that_make(self, wanted: Iterable[int], kept: Iterable[int]) -> int:
        """The next rolls that can make one of the `wanted` points, and hold all that are `kept`."""
        new, old = sorted(set(wanted) - self.held), sorted(kept)

        def makes_one(ends: States) -> NDArray[np.bool_]:
            held = self.held_in(ends)
            return np.asarray(held[:, new].any(axis=1) & held[:, old].all(axis=1))

        return self.rolls_that_can(makes_one)

    @property
    def rolls_cut_short(self) -> int:
        """The next rolls that cannot be played in full."""

        def is_cut_short(ends: States) -> NDArray[np.bool_]:
            has_checkers = ends["mover"][:, 1:].any(axis=1)
            return np.asarray(((ends["die_count"] > 0) | (ends["low_die"] > 0)) & has_checkers)

        return self.rolls_that_must(is_cut_short)

    @cached_property
    def _opposing_rear(self) -> int:
        return rearmost(self.position.opponent)

    @cached_property
    def _next_plays(self) -> list[tuple[int, States]]:
        turns = (
            Turn(PLAY, (high,) * 4, DOUBLE) if high == low else Turn(PLAY, (high, low), PLAIN)
            for high, low in WAYS
        )
        states = (pack_state(self.position, self.colour, turn) for turn in turns)
        ends = (LegalPlays(self.rules, state).ends() for state in states)
        return list(zip(WAYS.values(), ends, strict=True))


def pins_in(ends: States) -> NDArray[np.bool_]:
    """By the mover's points, where each state has an opposing checker pinned."""
    # Only sides that move against each other pin, so the opponent's board is read backwards.
    return np.asarray(ends["opponent"][:, ::-1] == PINNED)
