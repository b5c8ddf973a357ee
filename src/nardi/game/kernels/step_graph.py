"""Every order in which the steps of the legal plays can be made.

The move generator finds each result once, by one order. A board must follow whichever the
player chooses, so this walks the orders that it skips, and keeps those that end in its plays.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nardi.game.kernels.bits import highest_bit
from nardi.game.kernels.packed_rules import EACH_STEP, PackedRules
from nardi.game.kernels.plays import MAX_NODES, Plays, generate_plays
from nardi.game.kernels.state import OFF, STATE, State, States, new_states
from nardi.game.kernels.steps import breaks_block_rule, head_floor, make_step, step_sources
from nardi.jit import inner, kernel

# Only the 816 nodes that still have a die to play have edges, and no more than 15 each.
MAX_EDGES = 4 * MAX_NODES
_SLOT_MASK = 2 * MAX_NODES - 1
_WORDS = STATE.itemsize // 8
_DEAD_END, _LEADS_ON, _WHOLE_PLAY = range(3)

# The columns of `Graph.edges`.
SOURCE, TARGET, DIE, HIT, CHILD, PARENT = range(6)


class Graph(NamedTuple):
    """Room to work in. Node 0 is the state before the play."""

    states: States
    words: NDArray[np.int64]  # the same memory as `states`, for hashing and comparing
    marks: NDArray[np.int64]
    numbers: NDArray[np.int64]  # by node: its number once the dead ends are gone
    edges: NDArray[np.int64]
    slots: NDArray[np.int16]  # a hash table of nodes


def new_graph() -> Graph:
    states = new_states(MAX_NODES)
    return Graph(
        states,
        states.view(np.int64).reshape(MAX_NODES, _WORDS),
        np.zeros(MAX_NODES, np.int64),
        np.zeros(MAX_NODES, np.int64),
        np.zeros((MAX_EDGES, PARENT + 1), np.int64),
        np.zeros(_SLOT_MASK + 1, np.int16),
    )


@kernel
def build_graph(
    rules: PackedRules, state: State, plays: Plays, graph: Graph
) -> tuple[int, int, int]:
    """Fill `graph.edges`. Returns how many nodes, edges and distinct plays there are."""
    count = generate_plays(rules, state, plays)
    nodes, edges = _explore(rules, state, graph)
    for play in range(count):
        graph.states[nodes] = plays.states[plays.legal[play]]
        graph.marks[_find(graph, nodes)] = _WHOLE_PLAY
    for edge in range(edges - 1, -1, -1):
        if graph.marks[graph.edges[edge, CHILD]] != _DEAD_END:
            graph.marks[graph.edges[edge, PARENT]] = _LEADS_ON
    return _number_nodes(graph, nodes), _keep_live_edges(graph, edges), count


@inner
def _explore(rules: PackedRules, state: State, graph: Graph) -> tuple[int, int]:
    for slot in range(_SLOT_MASK + 1):
        graph.slots[slot] = 0
    graph.states[0] = state
    floor = head_floor(rules, state)
    parent, nodes, edges = 0, 1, 0
    while parent < nodes:
        graph.marks[parent] = _DEAD_END
        before = graph.states[parent]
        for higher in (True, False):
            die = before.die * (before.die_count > 0) if higher else before.low_die
            sources = step_sources(rules, before, die, floor) if die else 0
            while sources:
                source = highest_bit(sources)
                sources ^= 1 << source
                graph.states[nodes] = before
                hit = make_step(rules, graph.states[nodes], source, die)
                if rules.block_check == EACH_STEP and breaks_block_rule(rules, graph.states[nodes]):
                    continue
                child = _find(graph, nodes)
                _set_edge(graph.edges[edges], parent, source, die, hit, child)
                nodes += child == nodes
                edges += 1
        parent += 1
    return nodes, edges


@inner
def _set_edge(
    edge: NDArray[np.int64], parent: int, source: int, die: int, hit: bool, child: int
) -> None:
    edge[SOURCE], edge[TARGET], edge[DIE], edge[HIT] = source, max(source - die, OFF), die, hit
    edge[CHILD], edge[PARENT] = child, parent


@inner
def _find(graph: Graph, trial: int) -> int:
    """The node that has the same state as `trial`. If there is none, `trial` becomes it."""
    key = 0
    for word in range(_WORDS):
        key = (key ^ key >> 29 ^ graph.words[trial, word]) * 0x2545F4914F6CDD1D
    slot = key >> 48 & _SLOT_MASK
    while graph.slots[slot]:
        differences = 0
        for word in range(_WORDS):
            differences |= graph.words[trial, word] ^ graph.words[graph.slots[slot], word]
        if differences == 0:
            return int(graph.slots[slot])
        slot = (slot + 1) & _SLOT_MASK
    graph.slots[slot] = trial
    return trial


@inner
def _number_nodes(graph: Graph, nodes: int) -> int:
    kept = 0
    for node in range(nodes):
        graph.numbers[node] = kept
        kept += node == 0 or graph.marks[node] != _DEAD_END
    return kept


@inner
def _keep_live_edges(graph: Graph, edges: int) -> int:
    kept = 0
    for index in range(edges):
        edge = graph.edges[index]
        if graph.marks[edge[CHILD]] != _DEAD_END:
            parent, child = graph.numbers[edge[PARENT]], graph.numbers[edge[CHILD]]
            _set_edge(graph.edges[kept], parent, edge[SOURCE], edge[DIE], edge[HIT] > 0, child)
            kept += 1
    return kept
