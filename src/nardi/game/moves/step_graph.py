"""The single steps of one decision, in every order in which they can be made.

The move generator finds each legal play once. A board must follow whichever order the player
chooses, and an illegal play is explained by where it leaves the legal ones.
"""

import threading
from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.plays import (
    DEAD_END,
    HIT,
    MAX_EDGES,
    PARENT,
    WHOLE_PLAY,
    grow_tree,
    mark_nodes,
)
from nardi.game.kernels.state import STATE, State, States
from nardi.game.kernels.steps import (
    breaks_block_rule,
    closes_quarter,
    head_floor,
    shuts_in_opponent,
    step_sources,
    waits_for_first_checker,
)
from nardi.game.moves.legal import scratch
from nardi.game.moves.play import Step
from nardi.game.position import Position
from nardi.game.rules.options import Rules
from nardi.game.sides import BAR, OFF
from nardi.game.turn.packing import as_record, unpack_state

StepGraph = list[list[tuple[int, int, int, bool, int]]]
"""By node, its edges: source, target, die, hit, next node. A node without any is a whole play."""

ROOT = 0
"""The node before the first step."""

_thread = threading.local()


class StepTree:
    """Every step that is allowed in itself, dead ends included. Nodes are numbers."""

    def __init__(self, rules: Rules, state: bytes) -> None:
        self.rules, self._packed = rules, pack(rules)
        plays, edges = scratch(), _edge_buffer()
        record = as_record(state)[0]
        self.floor = head_floor(self._packed, record)
        """How many checkers must stay on the head."""
        self.play_count, nodes, count = grow_tree(self._packed, record, self.floor, plays, edges)
        marks = np.empty(nodes, np.int8)
        mark_nodes(self._packed, plays, self.play_count, edges[:count], marks)
        self._states, self._marks = plays.states[:nodes].tobytes(), marks.tobytes()
        self._edges = edges[:count].astype(np.int16)
        self._a_legal_end = int(plays.legal[0])

    def steps(self, node: int) -> dict[Step, int]:
        """Each step from a node, with the node that it leads to."""
        parents = self._edges[:, PARENT]
        edges = self._edges[bisect_left(parents, node) : bisect_left(parents, node + 1)]
        return {
            Step(source, max(source - die, OFF), die, hit > 0): child
            for _, source, die, child, hit in edges.tolist()
        }

    def is_end(self, node: int) -> bool:
        """Whether the steps to a node are a whole legal play."""
        return self._marks[node] == WHOLE_PLAY

    def leads_to_end(self, node: int) -> bool:
        """Whether the steps to a node are a legal play, or the start of one."""
        return self._marks[node] != DEAD_END

    def position(self, node: int) -> Position:
        return unpack_state(self._state(node))[0]

    def dice_left(self, node: int) -> tuple[int, ...]:
        return unpack_state(self._state(node))[2].dice

    @property
    def unplayable_dice(self) -> tuple[int, ...]:
        """The dice that a legal play leaves."""
        return self.dice_left(self._a_legal_end)

    def sources(self, node: int, die: int) -> list[int]:
        """The points from which a die can be played, the limits on blocks aside."""
        mask = step_sources(self._packed, self._record(node), die, self.floor)
        return [point for point in range(BAR, OFF, -1) if mask >> point & 1]

    def breaks_block_rule(self, node: int) -> bool:
        return breaks_block_rule(self._packed, self._record(node))

    def closes_quarter(self, node: int) -> bool:
        return closes_quarter(self._packed, self._record(node))

    def shuts_in_opponent(self, node: int) -> bool:
        return shuts_in_opponent(self._packed, self._record(node))

    def waits_for_first_checker(self, node: int) -> bool:
        return waits_for_first_checker(self._packed, self._record(node))

    def without_dead_ends(self) -> StepGraph:
        live = (node for node, mark in enumerate(self._marks) if mark != DEAD_END)
        numbers = {node: number for number, node in enumerate(live)}
        graph: StepGraph = [[] for _ in numbers]
        for parent, source, die, child, hit in self._edges.tolist():
            if child in numbers:
                target = source - die if source > die else OFF
                graph[numbers[parent]].append((source, target, die, hit > 0, numbers[child]))
        return graph

    def _state(self, node: int) -> bytes:
        return self._states[node * STATE.itemsize : (node + 1) * STATE.itemsize]

    def _record(self, node: int) -> State:
        return as_record(self._state(node))[0]


@lru_cache(maxsize=1024)
def step_tree(rules: Rules, state: bytes) -> StepTree:
    """A server needs each tree twice: to show the decision, and later to check the play."""
    return StepTree(rules, state)


class Moves(NamedTuple):
    graph: StepGraph
    plays: int


def step_graph(rules: Rules, state: States) -> Moves:
    """What a board needs to move and undo without asking the server."""
    tree = step_tree(rules, state.tobytes())
    return Moves(tree.without_dead_ends(), tree.play_count)


def _edge_buffer() -> NDArray[np.int64]:
    if not hasattr(_thread, "edges"):
        _thread.edges = np.zeros((MAX_EDGES, HIT + 1), np.int64)
    edges: NDArray[np.int64] = _thread.edges
    return edges
