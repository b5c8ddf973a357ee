"""The cache of evaluations: each state hashes to one slot, and replaces what was there.

A slot holds the whole state, so an answer from here is exactly what the network would give.
"""

from typing import NamedTuple

import numpy as np

from nardi.engine.kernels.simd import Floats, prefetch, word_at
from nardi.game.kernels.bits import same_state
from nardi.game.kernels.state import STATE, State, States
from nardi.jit import inner

_WORDS = STATE.itemsize // 8
_MIXER = 0x1E3779B97F4A7C15
_MULTIPLIERS = np.array([pow(_MIXER, word + 2, 2**63) for word in range(_WORDS)])


class EvalCache(NamedTuple):
    """The number of slots is a power of two."""

    states: States  # all zeros in an empty slot, which no game can reach
    chances: Floats  # the mover's


@inner
def slot_of(cache: EvalCache, state: State) -> int:
    key = 0
    for word in range(_WORDS):
        cells = word_at(state, word)
        key += (cells ^ cells >> 28) * _MULTIPLIERS[word]
    return (key ^ key >> 32) * _MIXER >> 40 & len(cache.states) - 1


@inner
def holds(cache: EvalCache, slot: int, state: State) -> bool:
    return same_state(cache.states[slot], state)


@inner
def prefetch_slot(cache: EvalCache, state: State) -> None:
    """The cache is larger than the processor's, so a slot is best asked for early."""
    prefetch(cache.states[slot_of(cache, state)])
