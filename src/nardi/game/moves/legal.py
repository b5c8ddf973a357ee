"""The legal plays of one decision, whole or a step at a time, as the kernels find them."""

import threading
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

import numpy as np

from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.plays import DIE, PARENT, SOURCE, Plays, generate_plays, new_plays
from nardi.game.kernels.state import STATE
from nardi.game.kernels.steps import breaks_block_rule, head_floor, make_step, step_sources
from nardi.game.moves.play import Play, Step
from nardi.game.position import Position
from nardi.game.rules.options import Rules
from nardi.game.sides import BAR, OFF
from nardi.game.turn.packing import as_record, unpack_state

_thread = threading.local()


def scratch() -> Plays:
    """This thread's room for the move generator."""
    if not hasattr(_thread, "plays"):
        _thread.plays = new_plays()
    plays: Plays = _thread.plays
    return plays


class LegalPlays:
    """What the rules allow from one packed state in which dice are to be played."""

    def __init__(self, rules: Rules, state: bytes) -> None:
        self.rules, self.state = rules, state
        self._packed = pack(rules)
        room = scratch()
        self.count = generate_plays(self._packed, as_record(state)[0], room)
        # With no legal play, the one way to go on is node 0: the state as it is.
        nodes = room.legal[: max(self.count, 1)]
        self._nodes: list[int] = nodes.tolist()
        self._trail = room.trail[: max(self._nodes) + 1].copy()
        self._ends = np.take(room.states, nodes)

    def index(self, after: Position) -> int | None:
        """Which play leads to a position."""
        return self._by_boards.get((bytes(after.mover), bytes(after.opponent)))

    def with_mover(self, mover: Sequence[int]) -> list[int]:
        """Which plays leave the mover's checkers so; they differ in what they hit."""
        wanted = bytes(mover)
        return [index for (board, _), index in self._by_boards.items() if board == wanted]

    def end(self, index: int) -> bytes:
        """The state after a play, with the dice that could not be played still pending."""
        return self._ends[index : index + 1].tobytes()

    def play(self, index: int) -> Play:
        moves, node = [], self._nodes[index]
        while node:
            row = self._trail[node].tolist()
            moves.append((row[SOURCE], row[DIE]))
            node = row[PARENT]
        blots, steps = list(self._opponent), []
        for source, die in reversed(moves):
            target = max(source - die, OFF)
            landing = self.rules.opposing_point(target)
            hit = target != OFF and blots[landing] > 0
            if hit:
                blots[landing] = 0
            steps.append(Step(source, target, die, hit))
        mover, opponent = self._boards[index]
        return Play(tuple(steps), Position(tuple(mover), tuple(opponent)))

    @cached_property
    def plays(self) -> tuple[Play, ...]:
        return tuple(self.play(index) for index in range(self.count))

    def is_end(self, state: bytes) -> bool:
        return state in self._end_set

    def leads_to_end(self, state: bytes) -> bool:
        """Whether a state that is part of the way through a play can finish as a legal one."""
        return self.is_end(state) or any(map(self.leads_to_end, self.steps(state).values()))

    def steps(self, state: bytes) -> dict[Step, bytes]:
        """Each step that is allowed in itself, with the state after it. It may be a dead end."""
        dice = dict.fromkeys(unpack_state(state)[2].dice)
        return {step: after for die in dice for step, after in self._steps_with(state, die)}

    def sources(self, state: bytes, die: int) -> list[int]:
        """The points from which a die can be played, the block rule aside."""
        mask = step_sources(self._packed, as_record(state)[0], die, self.floor)
        return [point for point in range(BAR, OFF, -1) if mask >> point & 1]

    def breaks_block_rule(self, state: bytes) -> bool:
        return breaks_block_rule(self._packed, as_record(state)[0])

    @cached_property
    def floor(self) -> int:
        """How many checkers must stay on the head."""
        return head_floor(self._packed, as_record(self.state)[0])

    def _steps_with(self, state: bytes, die: int) -> Iterator[tuple[Step, bytes]]:
        for source in self.sources(state, die):
            record, after = as_record(state)
            hit = make_step(self._packed, record, source, die)
            if self.rules.block_check != "step" or not breaks_block_rule(self._packed, record):
                yield Step(source, max(source - die, OFF), die, hit), bytes(after)

    @cached_property
    def _opponent(self) -> tuple[int, ...]:
        return unpack_state(self.state)[0].opponent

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

    @cached_property
    def _end_set(self) -> frozenset[bytes]:
        ends, size = self._ends.tobytes(), STATE.itemsize
        return frozenset(ends[i : i + size] for i in range(0, len(ends), size))


@lru_cache(maxsize=512)
def legal_plays(rules: Rules, state: bytes) -> LegalPlays:
    """One decision is asked about several times: to list, to read, to check and to apply."""
    return LegalPlays(rules, state)
