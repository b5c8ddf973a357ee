"""The legal plays as a graph of single steps, so that moving and undoing need no round trip."""

import threading
from typing import NamedTuple

from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.state import States
from nardi.game.kernels.step_graph import build_graph, new_graph
from nardi.game.moves.legal import scratch
from nardi.game.rules.options import Rules

StepGraph = list[list[tuple[int, int, int, bool, int]]]
"""By node, its edges: source, target, die, hit, next node. A node without any is a whole play."""

_thread = threading.local()


class Moves(NamedTuple):
    graph: StepGraph
    plays: int


def step_graph(rules: Rules, state: States) -> Moves:
    if not hasattr(_thread, "room"):
        _thread.room = new_graph()
    nodes, edges, plays = build_graph(pack(rules), state[0], scratch(), _thread.room)
    graph: StepGraph = [[] for _ in range(nodes)]
    for source, target, die, hit, child, parent in _thread.room.edges[:edges].tolist():
        graph[parent].append((source, target, die, hit > 0, child))
    return Moves(graph, plays)
