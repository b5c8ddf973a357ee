"""The cache of evaluations: each state hashes to one slot, and replaces what was there.

A slot holds the whole state, so an answer from here is exactly what the network would give.
"""

from typing import NamedTuple

from nardi.engine.kernels.simd import Floats, word_at
from nardi.game.kernels.bits import same_state
from nardi.game.kernels.state import STATE, State, States
from nardi.jit import inner

_WORDS = STATE.itemsize // 8
_MIXER = 0x1E3779B97F4A7C15


class EvalCache(NamedTuple):
    """The number of slots is a power of two."""

    states: States  # all zeros in an empty slot, which no game can reach
    chances: Floats  # the mover's


@inner
def slot_of(cache: EvalCache, state: State) -> int:
    key = 0
    for word in range(_WORDS):
        key = (key + word_at(state, word)) * _MIXER
        key ^= key >> 32
    return key * _MIXER >> 40 & len(cache.states) - 1


@inner
def holds(cache: EvalCache, slot: int, state: State) -> bool:
    return same_state(cache.states[slot], state)
