"""A moment as one player sees it. The SVG, PNG and text boards are all drawn from this."""

from dataclasses import dataclass
from typing import TypedDict, get_args

from nardi.errors import NardiError, quoted
from nardi.game.kernels.state import BLACK
from nardi.game.sides import POINTS, Side
from nardi.game.state.moment import Moment, Numbering

POINTS_IN_A_ROW = 12
MAX_STACK = 5  # a higher stack shows its count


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

    @classmethod
    def checked(cls, moment: Moment, options: ViewOptions) -> "View":
        """The view for a public function's arguments. Raises `NardiError` if one is wrong."""
        if not isinstance(moment, Moment):
            raise NardiError(
                f"a board is drawn from a Moment, not from {type(moment).__name__}: "
                "pass game.moment, or read_moment(text)"
            )
        if unknown := options.keys() - ViewOptions.__annotations__.keys():
            known = ", ".join(ViewOptions.__annotations__)
            raise NardiError(f"unknown option {quoted(min(unknown))}: choose from {known}")
        view = cls(moment, **options)
        if view.viewer not in (None, 0, 1):
            raise NardiError(f"viewer must be player 0 or 1, not {quoted(view.viewer)}")
        if view.numbering not in get_args(Numbering):
            raise NardiError(f"numbering must be 'own' or 'white', not {quoted(view.numbering)}")
        if view.mirrored not in (None, False, True):
            raise NardiError(f"mirrored must be True or False, not {quoted(view.mirrored)}")
        return view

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
        """The colour and the number of the checkers on a point, a pinned one aside."""
        if (count := self.side(near=True)[point]) and self.pinned(point) != self.colour(near=True):
            return self.colour(near=True), count
        far_point = self.moment.rules.opposing_point(point)
        return self.colour(near=False), self.side(near=False)[far_point]

    def pinned(self, point: int) -> int | None:
        """The colour of the checker that lies under the stack on a point, if one does."""
        for near, own_point in (True, point), (False, self.moment.rules.opposing_point(point)):
            if own_point in self.moment.position.pinned[not self.is_mover(near)]:
                return self.colour(near)
        return None

    def label(self, point: int) -> int:
        in_opponents_numbers = self.numbering == "white" and self.colour(near=True) == BLACK
        return self.moment.rules.opposing_point(point) if in_opponents_numbers else point

    def row(self, near: bool) -> list[int]:
        """The points along one edge, from left to right."""
        points = list(POINTS[:POINTS_IN_A_ROW][::-1] if near else POINTS[POINTS_IN_A_ROW:])
        return points[::-1] if self.mirrored else points

    def dice(self) -> tuple[int, ...]:
        """The dice to show. A double has four moves, but is shown as two dice."""
        dice = self.moment.dice
        return dice[:2] if len(dice) == 4 else dice
