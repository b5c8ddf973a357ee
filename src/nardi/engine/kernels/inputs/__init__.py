"""What a network sees of a state, from the mover's side. Each version has its own encoder.

Every input is a multiple of 1/32, which keeps the first layer's running sums exact. Every version
begins with BOARD_INPUTS that depend on one point each, which are all that the pruning network sees.
"""

from nardi.engine.kernels.inputs import v1, v2, v3, v4, v5
from nardi.engine.kernels.simd import Floats
from nardi.game.kernels.packed_rules import PackedRules
from nardi.game.kernels.state import State, States
from nardi.jit import inner, kernel

BOARD_INPUTS = v1.BOARD_INPUTS
INPUT_COUNTS = {1: v1.INPUTS, 2: v2.INPUTS, 3: v3.INPUTS, 4: v4.INPUTS, 5: v5.INPUTS}
"""How many inputs each version has."""


@inner
def encode(rules: PackedRules, version: int, state: State, out: Floats) -> None:
    if version == 1:
        v1.encode(rules, state, out)
    elif version == 4:
        v4.encode(rules, state, out)
    else:
        v2.encode(rules, state, out)
        if version >= 3:
            v3.encode_additions(rules, state, out)
        if version == 5:
            v5.encode_additions(rules, state, out)


@kernel
def encode_each(rules: PackedRules, version: int, states: States, out: Floats) -> None:
    """Fill a zeroed row of inputs for each state."""
    for index in range(len(states)):
        encode(rules, version, states[index], out[index])
