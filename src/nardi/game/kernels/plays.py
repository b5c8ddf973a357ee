"""The move generator: every distinct way to play the pending dice.

It grows a tree one die at a time. The legal plays are the nodes of the highest `precedence`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardi.game.kernels.bits import highest_bit, same_state
from nardi.game.kernels.packed_rules import EACH_STEP, PackedRules
from nardi.game.kernels.state import BAR, BOARD_SIZE, OFF, State, States, new_states
from nardi.game.kernels.steps import (
    FORBIDDEN,
    HIGHER_DIE_BIT,
    head_floor,
    make_step,
    may_pass_through,
    option_die,
    option_source,
    precedence,
    step_options,
    waits_for_first_checker,
)
from nardi.jit import inner, kernel

# n equal dice shared among 15 checkers give at most C(14 + n, n) results, and these sum to 3,876.
MAX_NODES = 4096
_SLOT_MASK = 2 * MAX_NODES - 1

# The columns of `Plays.trail`.
PARENT, SOURCE, DIE, _KEY = range(4)
# An edge has the first three of those, and then these.
CHILD, HIT = 3, 4
# Only the 816 nodes that still have a die to play have edges, and no more than 15 each.
MAX_EDGES = 4 * MAX_NODES

DEAD_END, LEADS_ON, WHOLE_PLAY = range(3)

# A key adds one number for each checker, so that any order of steps gives the same key.
_POINT_KEYS = np.array([pow(48271, point + 3, 2**31 - 1) for point in range(BOARD_SIZE)])


class Plays(NamedTuple):
    """Working memory for the generator. Node 0 is the state before the play."""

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
    return grow_tree(rules, state, head_floor(rules, state), plays, plays.trail[:0])[0]


@kernel
def grow_tree(
    rules: PackedRules, state: State, floor: int, plays: Plays, edges: NDArray[np.int64]
) -> tuple[int, int, int]:
    """As `generate_plays`. Returns the numbers of legal plays, of nodes and of edges.

    `floor` checkers stay on the head. Unless `edges` is empty, steps are tried in every order and
    recorded there.
    """
    plays.states[0] = state
    plays.trail[0, SOURCE] = BAR
    plays.trail[0, _KEY] = 0
    plays.legal[0] = 0
    # A double's steps can be made from the back forwards, unless a rule forbids that order.
    in_order = state.low_die == 0 and rules.block_check != EACH_STEP and len(edges) == 0
    in_order = in_order and not waits_for_first_checker(rules, state)
    count, best, first, end, edge_count = 0, FORBIDDEN + 1, 0, 1, 0
    while first < end:
        size = end
        for parent in range(first, end):
            options = step_options(rules, plays.states[parent], floor)
            if in_order:
                options &= (2 << HIGHER_DIE_BIT + plays.trail[parent, SOURCE]) - 1
            while options:
                option = highest_bit(options)
                options ^= 1 << option
                hit = _make_child(rules, plays, parent, option, size)
                if may_pass_through(rules, plays.states[size]):
                    child = size if in_order else _find(plays, size)
                    if len(edges):
                        _record_edge(edges[edge_count], plays.trail[size], child, hit)
                        edge_count += 1
                    size += child == size
        if not in_order:
            _clear_slots(plays, end, size)
        first, end = end, size
        count, best = _list_legal(rules, plays, first, end, count, best)
    return count, end, edge_count


@inner
def _make_child(rules: PackedRules, plays: Plays, parent: int, option: int, node: int) -> bool:
    """Make one step from the parent into a free node. True if it hits or pins."""
    source, die = option_source(option), option_die(plays.states[parent], option)
    plays.states[node] = plays.states[parent]
    hit = make_step(rules, plays.states[node], source, die)
    landing = _POINT_KEYS[max(source - die, OFF)]
    key = plays.trail[parent, _KEY] + landing - _POINT_KEYS[source]
    # A pin is left out: it follows from where the mover's checkers stand, whatever the way there.
    key += (hit & rules.hitting) * (landing >> 7)
    plays.trail[node, PARENT] = parent
    plays.trail[node, SOURCE] = source
    plays.trail[node, DIE] = die
    plays.trail[node, _KEY] = key
    return hit


@inner
def _record_edge(edge: NDArray[np.int64], trail: NDArray[np.int64], child: int, hit: bool) -> None:
    edge[PARENT], edge[SOURCE], edge[DIE] = trail[PARENT], trail[SOURCE], trail[DIE]
    edge[CHILD], edge[HIT] = child, hit


@inner
def _find(plays: Plays, node: int) -> int:
    """The node of this level that has the same state. If there is none, `node` is entered."""
    key = plays.trail[node, _KEY]
    slot = key & _SLOT_MASK
    while plays.slots[slot]:
        known = int(plays.slots[slot])
        if plays.trail[known, _KEY] == key and same_state(plays.states[known], plays.states[node]):
            return known
        slot = (slot + 1) & _SLOT_MASK
    plays.slots[slot] = node
    return node


@inner
def _clear_slots(plays: Plays, first: int, end: int) -> None:
    for node in range(first, end):
        slot = plays.trail[node, _KEY] & _SLOT_MASK
        while plays.slots[slot] != node:
            slot = (slot + 1) & _SLOT_MASK
        plays.slots[slot] = 0


@inner
def _list_legal(
    rules: PackedRules, plays: Plays, first: int, end: int, listed: int, best: int
) -> tuple[int, int]:
    """List one level's best nodes in place of the earlier ones, if they rank at least as high."""
    count = 0
    for node in range(first, end):
        rank = precedence(rules, plays.states[node])
        if rank > best:
            count, best = 0, rank
        if rank == best:
            plays.legal[count] = node
            count += 1
    return count or listed, best


@kernel
def mark_nodes(
    rules: PackedRules, plays: Plays, count: int, edges: NDArray[np.int64], marks: NDArray[np.int8]
) -> None:
    """Mark each node of a grown tree as a dead end, the start of a legal play or a whole one."""
    best = precedence(rules, plays.states[plays.legal[0]])
    for node in range(1, len(marks)):
        is_whole = count > 0 and precedence(rules, plays.states[node]) == best
        if is_whole and node < plays.legal[0]:
            # The last checker is off with a die to spare. That will not do if both dice must hit.
            is_whole = same_state(plays.states[node], plays.states[plays.legal[0]])
        marks[node] = WHOLE_PLAY if is_whole else DEAD_END
    marks[0] = LEADS_ON if count else WHOLE_PLAY
    for edge in range(len(edges) - 1, -1, -1):
        if marks[edges[edge, CHILD]] != DEAD_END:
            marks[edges[edge, PARENT]] = LEADS_ON
