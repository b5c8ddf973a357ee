"""What each result is worth to White, with the cube as it stands and as it may become."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from nardi.engine.kernels.cube import CUBE_LEVELS_READ, CubeTerms
from nardi.game.kernels.state import BLACK, WHITE
from nardi.game.rules.options import Rules

Reals = NDArray[np.float64]

CUBE_LEVELS = 24
"""How many values of the cube are priced, starting with the present one."""


@dataclass(frozen=True, eq=False)
class Stakes:
    """Money play and match play differ only in these numbers."""

    payoffs: Reals  # [level, result]: results run from the worst loss to the best win
    access: tuple[bool, bool] = (False, False)  # by colour: who may make the next double
    jacoby: bool = False  # only single games count until the cube is turned
    doubling_money: bool = False  # each level pays twice the one before
    match_scale: tuple[float, float] | None = None  # White's match chance at 0, and for each 1
    cubeful_utility: Reals | None = None  # by result: its worth with the doubles still to come

    @property
    def has_cube(self) -> bool:
        return any(self.access)

    @property
    def draw(self) -> int:
        """The index of a draw among the results."""
        return len(self.payoffs[0]) // 2

    @cached_property
    def cash(self) -> Reals:
        """[colour, level]: what White gets when that colour doubles and is passed."""
        return self.payoffs[:, [self.draw + 1, self.draw - 1]].T

    @cached_property
    def final(self) -> Reals:
        """The payoff of each result if the cube stays as it is."""
        payoffs: Reals = self.payoffs[0]
        return payoffs.clip(self.cash[BLACK, 0], self.cash[WHITE, 0]) if self.jacoby else payoffs

    @cached_property
    def utility(self) -> NDArray[np.float32]:
        """What plays are chosen by where the cube is not weighed."""
        return np.asarray(
            self.payoffs[0] if self.cubeful_utility is None else self.cubeful_utility, np.float32
        )

    @cached_property
    def terms(self) -> CubeTerms:
        white, black = map(bool, self.access)
        payoffs = np.ascontiguousarray(self.payoffs)
        return CubeTerms(payoffs, white, black, bool(self.jacoby), self.doubling_money)

    def doubled(self, colour: int) -> Self:
        """The stakes once this colour's double is taken."""
        live = len(self.payoffs) > CUBE_LEVELS_READ + 1
        access = (live and colour == BLACK, live and colour == WHITE)
        return replace(
            self, payoffs=self.payoffs[1:], access=access, jacoby=False, cubeful_utility=None
        )


def cube_values(rules: Rules, value: int) -> Reals:
    """The cube's value at each level, from `value` on."""
    levels = np.arange(CUBE_LEVELS, dtype=np.float64)
    return value + levels if rules.cube == "arithmetic" else value * 2**levels


def sign_of(colour: int) -> int:
    """What turns White's equity into this colour's."""
    return 1 if colour == WHITE else -1
