"""The legal plays of one decision, as the move generator finds them."""

import threading
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

import numpy as np

from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.plays import DIE, PARENT, SOURCE, Plays, generate_plays, new_plays
from nardi.game.kernels.state import States
from nardi.game.moves.play import Play, Step
from nardi.game.position import Position
from nardi.game.rules.options import Rules
from nardi.game.sides import BAR, OFF
from nardi.game.turn.packing import (
    as_record,
    as_states,
    counts_of,
    pack_boards,
    position_of,
    unpack_boards,
)

_thread = threading.local()


def scratch() -> Plays:
    """This thread's working memory for the move generator."""
    if not hasattr(_thread, "plays"):
        _thread.plays = new_plays()
    plays: Plays = _thread.plays
    return plays


class LegalPlays:
    """What the rules allow from one packed state in which dice are to be played."""

    def __init__(self, rules: Rules, state: bytes) -> None:
        self.rules, self.state = rules, state
        plays = scratch()
        self.count = generate_plays(pack(rules), as_record(state)[0], plays)
        # With no legal play, the one way to go on is node 0: the state as it is.
        nodes = plays.legal[: max(self.count, 1)]
        self._nodes: list[int] = nodes.tolist()
        self._trail = plays.trail[: max(self._nodes) + 1].copy()
        self._ends = np.take(plays.states, nodes)

    def index(self, after: Position) -> int | None:
        """Which play leads to a position."""
        return self._by_boards.get(pack_boards(after))

    def with_mover(self, mover: Sequence[int]) -> list[int]:
        """Which plays leave the mover's checkers so; they differ in what they hit."""
        wanted = bytes(mover)
        return [i for i, (board, _) in enumerate(self._boards) if counts_of(board) == wanted]

    def end(self, index: int) -> bytes:
        """The state after a play, with the dice that could not be played still pending."""
        return self._ends[index : index + 1].tobytes()

    def ends(self) -> States:
        """A copy of the state after each play, as `end` gives it; one state if there is no play."""
        return as_states(self._ends.tobytes())

    def play(self, index: int) -> Play:
        moves, node = [], self._nodes[index]
        while node:
            row = self._trail[node].tolist()
            moves.append((row[SOURCE], row[DIE]))
            node = row[PARENT]
        return build_play(
            self.rules, self._before, moves[::-1], unpack_boards(*self._boards[index])
        )

    @cached_property
    def plays(self) -> tuple[Play, ...]:
        return tuple(self.play(index) for index in range(self.count))

    @cached_property
    def _before(self) -> Position:
        return position_of(self.state)

    @cached_property
    def _boards(self) -> list[tuple[bytes, bytes]]:
        movers, opponents = (self._ends[side].tobytes() for side in ("mover", "opponent"))
        size = BAR + 1
        return [
            (movers[i : i + size], opponents[i : i + size]) for i in range(0, len(movers), size)
        ]

    @cached_property
    def _by_boards(self) -> dict[tuple[bytes, bytes], int]:
        return {boards: index for index, boards in enumerate(self._boards)}


def build_play(
    rules: Rules, before: Position, moves: Iterable[tuple[int, int]], after: Position
) -> Play:
    """A play from the source and die of each step."""
    blots, steps = list(before.opponent), []
    for source, die in moves:
        target = max(source - die, OFF)
        landing = rules.opposing_point(target)
        hit = target != OFF and blots[landing] > 0
        if hit:
            blots[landing] = 0
        if rules.pinning:  # a pin that is given up within the play leaves no trace
            hit = hit and landing in after.pinned[1] - before.pinned[1]
        steps.append(Step(source, target, die, hit))
    return Play(tuple(steps), after)


@lru_cache(maxsize=512)
def legal_plays(rules: Rules, state: bytes) -> LegalPlays:
    """One decision is asked about several times: to list, to read, to check and to apply."""
    return LegalPlays(rules, state)
