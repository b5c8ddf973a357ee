"""A moment as it is seen from one seat: what stands where, whatever it is drawn with."""

from dataclasses import dataclass
from typing import TypedDict

from nardi.game.kernels.state import BLACK
from nardi.game.sides import POINTS, Side
from nardi.game.state.moment import Moment, Numbering

COLUMNS = 12


class ViewOptions(TypedDict, total=False):
    viewer: int | None
    numbering: Numbering
    mirrored: bool


@dataclass(frozen=True)
class View:
    """The viewer sits at the bottom, with their home on the right. Points are the viewer's."""

    moment: Moment
    viewer: int | None = None  # a player; None is the mover
    numbering: Numbering = "own"
    mirrored: bool = False

    def player(self, near: bool) -> int:
        viewer = self.moment.player if self.viewer is None else self.viewer
        return viewer if near else 1 - viewer

    def is_mover(self, near: bool) -> bool:
        return self.player(near) == self.moment.player

    def colour(self, near: bool) -> int:
        return self.player(near) ^ self.moment.white

    def side(self, near: bool) -> Side:
        position = self.moment.position
        return position.mover if self.is_mover(near) else position.opponent

    def stack(self, point: int) -> tuple[int, int]:
        """The colour and the number of the checkers on a point."""
        if count := self.side(near=True)[point]:
            return self.colour(near=True), count
        far_point = self.moment.rules.opposing_point(point)
        return self.colour(near=False), self.side(near=False)[far_point]

    def label(self, point: int) -> int:
        in_opponents_numbers = self.numbering == "white" and self.colour(near=True) == BLACK
        return self.moment.rules.opposing_point(point) if in_opponents_numbers else point

    def row(self, near: bool) -> list[int]:
        """The points along one edge, from left to right."""
        points = list(POINTS[:COLUMNS][::-1] if near else POINTS[COLUMNS:])
        return points[::-1] if self.mirrored else points

    def dice(self) -> tuple[int, ...]:
        """The dice to show: a whole double is two."""
        dice = self.moment.dice
        return dice[:2] if len(dice) == 4 else dice
