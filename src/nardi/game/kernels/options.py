"""Every option of many decisions at once: their legal plays, or a matador's six doubles."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardi.game.kernels.packed_rules import PackedRules
from nardi.game.kernels.plays import DIE, PARENT, SOURCE, Plays, grow_tree
from nardi.game.kernels.rolls import DICE_IN_A_DOUBLE, FACE_COUNT
from nardi.game.kernels.state import NAME_DOUBLE, States
from nardi.game.kernels.steps import head_floor
from nardi.game.kernels.turns import end_play, set_roll
from nardi.jit import inner, kernel

NEW_PLAY = -1
"""In place of a head floor: no step of the play has been made yet."""


class Options(NamedTuple):
    """A row for each option. Those of one decision stand together."""

    decisions: NDArray[np.intp]  # whose option it is
    played: States  # with the mover unchanged
    following: States  # another roll, the next rung, handed-over dice or the end
    steps: NDArray[np.int8]  # [step, 2]: source and die, then zeros. A named double has no source


@kernel
def list_options(
    rules: PackedRules, states: States, floors: NDArray[np.int64], plays: Plays, out: Options
) -> tuple[int, int]:
    """Fill `out` as far as it holds whole decisions. Returns how many, and their options.

    Dice that cannot be played give one option, without steps.
    """
    size = 0
    for index in range(len(states)):
        naming = states[index].phase == NAME_DOUBLE
        count = FACE_COUNT
        if not naming:
            floor = head_floor(rules, states[index]) if floors[index] == NEW_PLAY else floors[index]
            count = max(grow_tree(rules, states[index], floor, plays, plays.trail[:0])[0], 1)
        if size + count > len(out.decisions):
            return index, size
        for option in range(count):
            out.decisions[size] = index
            if naming:
                out.played[size] = out.following[size] = states[index]
                set_roll(rules, out.following[size], option + 1, option + 1)
                _copy_steps(plays, 0, out.steps[size])
                out.steps[size, 0, 1] = option + 1
            else:
                out.played[size] = out.following[size] = plays.states[plays.legal[option]]
                end_play(rules, out.following[size])
                _copy_steps(plays, plays.legal[option], out.steps[size])
            size += 1
    return len(states), size


@inner
def _copy_steps(plays: Plays, node: int, out: NDArray[np.int8]) -> None:
    depth, above = 0, node
    while above:
        depth, above = depth + 1, plays.trail[above, PARENT]
    for step in range(DICE_IN_A_DOUBLE - 1, -1, -1):
        out[step, 0] = out[step, 1] = 0
        if step < depth:
            out[step, 0], out[step, 1] = plays.trail[node, SOURCE], plays.trail[node, DIE]
            node = plays.trail[node, PARENT]
