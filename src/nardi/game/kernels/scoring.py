"""What a finished game is worth, before the cube."""

import numpy as np
from numpy.typing import NDArray

from nardi.game.kernels.bits import occupied_points
from nardi.game.kernels.packed_rules import AMATEUR, BACKGAMMON, FLAT, MARGIN, PackedRules
from nardi.game.kernels.state import BAR, OFF, PINNED, WHITE, Board, State, States
from nardi.game.kernels.steps import FIRST_QUARTER, HOME_MASK, across, all_home
from nardi.jit import kernel

SINGLE, MARS, KOKS, HOME_MARS = 1, 2, 3, 4


@kernel
def points_lost(rules: PackedRules, loser: Board) -> int:
    """What a side with these checkers pays when the other is off. The board is a STATE's."""
    if rules.scoring == MARGIN:
        return int(rules.checkers - loser[OFF])
    if rules.scoring == FLAT or loser[OFF]:
        return SINGLE
    occupied = occupied_points(loser)
    if rules.scoring == BACKGAMMON and occupied & (1 << BAR | across(rules, HOME_MASK)):
        return KOKS
    if rules.scoring == AMATEUR and occupied & FIRST_QUARTER:
        return KOKS
    if rules.scoring == AMATEUR and all_home(loser):
        return HOME_MARS
    return MARS


@kernel
def mother_decides(rules: PackedRules, state: State) -> bool:
    """Whether a mother is pinned by a side whose own has left the start, or is pinned too."""
    mine, theirs = state.mover[rules.head], state.opponent[rules.head]
    return rules.mother != 0 and bool(min(mine, theirs) == PINNED and max(mine, theirs) <= 0)


@kernel
def mover_points(rules: PackedRules, state: State) -> int:
    """The mover's result in a game that is over: negative for a loss, zero for a draw."""
    if mother_decides(rules, state):
        has_won, has_lost = state.opponent[rules.head] == PINNED, state.mover[rules.head] == PINNED
        return MARS * (int(has_won) - int(has_lost))
    mover_is_off = state.mover[OFF] == rules.checkers
    if mover_is_off == (state.opponent[OFF] == rules.checkers):
        return 0
    if mover_is_off:
        points = points_lost(rules, state.opponent)
    else:
        points = -points_lost(rules, state.mover)
    return -points if rules.giveaway else points


@kernel
def white_points(rules: PackedRules, state: State) -> int:
    points = mover_points(rules, state)
    return points if state.colour == WHITE else -points


@kernel
def white_points_of_each(rules: PackedRules, states: States, out: NDArray[np.int64]) -> None:
    for index in range(len(states)):
        out[index] = white_points(rules, states[index])
