"""What the network misjudges beyond the end of a search, found by following a sample of games.

At each step of a game, the network's view is compared with the average over all 21 rolls. Those
differences add up to what a deeper search would find, and the dice add little noise to them.
"""

import numpy as np

from nardi.engine.kernels.simd import Floats
from nardi.engine.search.expectimax import Search
from nardi.game.kernels.chance import set_roll_of_each
from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.rolls import ROLL_CHANCES, ROLL_COUNT, ROLL_OF_THROW, ROLLS
from nardi.game.kernels.state import States
from nardi.game.turn.packing import as_states
from nardi.parallel import stop_if_abandoned

GAMES = 4 * len(ROLL_OF_THROW)
PLY_WEIGHTS = (1.0, 1.0, 0.75, 0.5, 0.25)
"""How much each further ply counts. Later ones add less information but as much noise."""


def corrected_chances(search: Search, state: States, chances: Floats, plies: int) -> Floats:
    """White's chances in one state, given those that a search of so many plies found."""
    evaluator, utility = search.evaluator, search.stakes.utility
    # Each turn holds every throw equally often, and the fixed seed makes the result repeatable.
    dice = np.random.default_rng(0)
    turns = (
        dice.permutation(np.resize(ROLL_OF_THROW, GAMES)) for _ in range(plies + len(PLY_WEIGHTS))
    )
    states = as_states(state.tobytes() * GAMES)
    for _ in range(plies):
        set_roll_of_each(pack(search.rules), states, ROLLS[next(turns)])
        states, seen = evaluator.settle(states, utility)
    total = chances.astype(np.float64)
    for weight, rolls in zip(PLY_WEIGHTS, turns, strict=True):
        stop_if_abandoned()
        after, ahead = evaluator.replies(states, utility)
        total += weight * (ROLL_CHANCES @ ahead - seen).mean(axis=0)
        thrown = np.arange(GAMES) * ROLL_COUNT + rolls
        states, seen = after.take(thrown), ahead.reshape(after.size, -1)[thrown]
    total = total.clip(0, 1)
    return np.asarray(total / total.sum(), np.float32)
