"""Random numbers for simulations. A stream is one 64-bit counter that the caller owns."""

import numpy as np
from numpy.typing import NDArray

from nardi.game.kernels.packed_rules import PackedRules
from nardi.game.kernels.rolls import FACE_COUNT
from nardi.game.kernels.state import ROLL, State, States
from nardi.game.kernels.turns import set_roll
from nardi.jit import inner, kernel

Stream = NDArray[np.uint64]

# The constants of the SplitMix64 generator.
_STRIDE = np.uint64(0x9E3779B97F4A7C15)
_MIX_1, _MIX_2 = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


def new_stream(*seed: int) -> Stream:
    """A stream decided by some non-negative numbers, such as a seed and a chunk."""
    return np.random.SeedSequence(seed).generate_state(1, np.uint64).astype(np.uint64)


@inner
def random_below(stream: Stream, limit: int) -> int:
    stream[0] += _STRIDE
    bits = stream[0]
    bits = (bits ^ bits >> np.uint64(30)) * _MIX_1
    bits = (bits ^ bits >> np.uint64(27)) * _MIX_2
    return int(np.int64(bits >> np.uint64(32))) * limit >> 32


@inner
def roll_at_random(rules: PackedRules, state: State, stream: Stream, opening: bool) -> None:
    """Throw the dice. Where the opening throw is played, it is never a double."""
    while True:
        first, second = divmod(random_below(stream, FACE_COUNT * FACE_COUNT), FACE_COUNT)
        if first != second or not (opening and rules.opening_roll):
            set_roll(rules, state, first + 1, second + 1)
            return


@kernel
def set_roll_of_each(rules: PackedRules, states: States, dice: NDArray[np.int64]) -> None:
    """Give each state in which a roll is due its own row of `dice`."""
    for index in range(len(states)):
        if states[index].phase == ROLL:
            set_roll(rules, states[index], dice[index, 0], dice[index, 1])
