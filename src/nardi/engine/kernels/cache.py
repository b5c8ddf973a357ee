"""The cache of evaluations: each state has one slot, and the latest to come keeps it.

A slot holds the whole state, so an answer from here is exactly what the network would give.
"""

from typing import NamedTuple

from nardi.engine.kernels.simd import Floats, changed_bytes, word_at
from nardi.game.kernels.state import STATE, State, States
from nardi.jit import inner

_WORDS = STATE.itemsize // 8
_MIXER = 0x1E3779B97F4A7C15


class Memory(NamedTuple):
    """The number of slots is a power of two."""

    states: States  # all zeros in an empty slot, which no game can reach
    chances: Floats  # the mover's


@inner
def slot_of(memory: Memory, state: State) -> int:
    key = 0
    for word in range(_WORDS):
        key = (key + word_at(state, word)) * _MIXER
        key ^= key >> 32
    return key * _MIXER >> 40 & len(memory.states) - 1


@inner
def holds(memory: Memory, slot: int, state: State) -> bool:
    return changed_bytes(memory.states[slot], state) == 0
