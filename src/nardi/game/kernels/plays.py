"""The move generator: every distinct way to play the pending dice.

It grows a tree one die at a time. The legal plays are the deepest nodes that obey the rules.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardi.game.kernels.bits import highest_bit
from nardi.game.kernels.packed_rules import EACH_STEP, EACH_TURN, PackedRules
from nardi.game.kernels.state import BAR, BOARD_SIZE, OFF, State, States, new_states
from nardi.game.kernels.steps import breaks_block_rule, head_floor, make_step, step_sources
from nardi.jit import inner, kernel

# n equal dice shared among 15 checkers give at most C(14 + n, n) results, and these sum to 3,876.
MAX_NODES = 4096
_SLOT_MASK = 2 * MAX_NODES - 1

# The columns of `Plays.trail`.
PARENT, SOURCE, DIE, _KEY = range(4)

# A key adds one number for each checker, so that any order of steps gives the same key.
_POINT_KEYS = np.array([pow(48271, point + 3, 2**31 - 1) for point in range(BOARD_SIZE)])


class Plays(NamedTuple):
    """Room for the generator. Node 0 is the state before the play."""

    states: States  # by node: the mover is unchanged, and dice that were not played are pending
    trail: NDArray[np.int64]  # by node: its parent, and the step that led here
    legal: NDArray[np.int64]  # the nodes that are legal plays
    slots: NDArray[np.int16]  # a hash table of nodes


def new_plays() -> Plays:
    return Plays(
        new_states(MAX_NODES),
        np.zeros((MAX_NODES, 4), np.int64),
        np.zeros(MAX_NODES, np.int64),
        np.zeros(_SLOT_MASK + 1, np.int16),
    )


@kernel
def generate_plays(rules: PackedRules, state: State, plays: Plays) -> int:
    """List the legal plays in `plays.legal`, and count them. With none, `legal[0]` is node 0."""
    plays.states[0] = state
    plays.trail[0, SOURCE] = BAR
    plays.trail[0, _KEY] = 0
    plays.legal[0] = 0
    floor = head_floor(rules, state)
    # A double's steps can be made from the back forwards, unless a block forbids that order.
    in_order = state.low_die == 0 and rules.block_check != EACH_STEP
    count, first, end = 0, 0, 1
    while first < end:
        size = end
        for parent in range(first, end):
            size = _add_children(rules, plays, parent, floor, in_order, size)
        if not in_order:
            _clear_slots(plays, end, size)
        first, end = end, size
        count = _list_legal(rules, plays, first, end) or count
    return count


@inner
def _add_children(
    rules: PackedRules, plays: Plays, parent: int, floor: int, in_order: bool, size: int
) -> int:
    before = plays.states[parent]
    for higher in (True, False):
        die = before.die * (before.die_count > 0) if higher else before.low_die
        sources = step_sources(rules, before, die, floor) if die else 0
        if in_order:
            sources &= (2 << plays.trail[parent, SOURCE]) - 1
        while sources:
            source = highest_bit(sources)
            sources ^= 1 << source
            plays.states[size] = before
            hit = make_step(rules, plays.states[size], source, die)
            if rules.block_check == EACH_STEP and breaks_block_rule(rules, plays.states[size]):
                continue
            landing = _POINT_KEYS[max(source - die, OFF)]
            key = plays.trail[parent, _KEY] + landing - _POINT_KEYS[source] + hit * (landing >> 7)
            plays.trail[size, PARENT] = parent
            plays.trail[size, SOURCE] = source
            plays.trail[size, DIE] = die
            plays.trail[size, _KEY] = key
            size += in_order or _is_new(plays, size)
    return size


@inner
def _is_new(plays: Plays, node: int) -> bool:
    """Enter a node in the hash table, unless its state is there already."""
    key = plays.trail[node, _KEY]
    slot = key & _SLOT_MASK
    while plays.slots[slot]:
        known = plays.slots[slot]
        if plays.trail[known, _KEY] == key and _same(plays.states[known], plays.states[node]):
            return False
        slot = (slot + 1) & _SLOT_MASK
    plays.slots[slot] = node
    return True


@inner
def _clear_slots(plays: Plays, first: int, end: int) -> None:
    for node in range(first, end):
        slot = plays.trail[node, _KEY] & _SLOT_MASK
        while plays.slots[slot] != node:
            slot = (slot + 1) & _SLOT_MASK
        plays.slots[slot] = 0


@inner
def _same(one: State, other: State) -> bool:
    differences = one.low_die ^ other.low_die
    for point in range(BOARD_SIZE):
        differences |= one.mover[point] ^ other.mover[point]
        differences |= one.opponent[point] ^ other.opponent[point]
    return differences == 0


@inner
def _list_legal(rules: PackedRules, plays: Plays, first: int, end: int) -> int:
    """List the legal nodes of one level. With none, the list stays as it was."""
    count, any_used_higher = 0, False
    for node in range(first, end):
        after = plays.states[node]
        if rules.block_check == EACH_TURN and breaks_block_rule(rules, after):
            continue
        # Steps with the higher die come first in their level.
        used_higher = plays.trail[node, DIE] == after.die
        if rules.higher_die and first == 1 and any_used_higher and not used_higher:
            break
        any_used_higher |= used_higher
        plays.legal[count] = node
        count += 1
    return count
