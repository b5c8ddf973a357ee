"""How often a game ends in each result, for the player who starts it.

The games of the built-in mixed matches were played out: `python -m benchmarks.tavli --measure`
writes the file. Any other game has its network's estimate.
"""

import json
from functools import lru_cache
from pathlib import Path

import numpy as np

from nardi.engine.cube.payoffs import Reals
from nardi.engine.evaluation.evaluator import Evaluator
from nardi.engine.evaluation.registry import distance
from nardi.game.kernels.rolls import opening_chances
from nardi.game.kernels.state import start_states
from nardi.game.rules.files import built_in
from nardi.game.rules.options import Rules

FILE = Path(__file__).with_suffix(".json")


@lru_cache(maxsize=64)
def outcome_rates(rules: Rules) -> Reals:
    """From the starter's worst loss to the best win."""
    for name, measured in json.loads(FILE.read_text(encoding="utf-8"))["games"].items():
        game = built_in(name)
        if not distance(rules, game) and rules.opening_roll == game.opening_roll:
            return _as_shares(np.array(measured["rates"]))
    return estimated_rates(rules)


def estimated_rates(rules: Rules) -> Reals:
    (chances,) = Evaluator(rules).replies(start_states(rules.start))[1]
    return _as_shares(opening_chances(rules.opening_roll) @ chances)


def _as_shares(rates: Reals) -> Reals:
    return np.asarray(rates / rates.sum())
