"""The heuristic player: a fixed yardstick for the networks of the long nardi family.

Its weights were tuned by playing it against itself, before those networks were trained. They are
frozen, since every figure measured against it would move with them.
"""

import numpy as np

from nardi.arena.kernels import heuristic as term
from nardi.errors import NardiError
from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.plays import new_plays
from nardi.game.kernels.state import States
from nardi.game.rules.options import Rules

# Each term's weight in the ordinary games, and in giveaway.
_WEIGHTS = {
    term.BORNE_OFF: (230, -393),
    term.PIPS_OUTSIDE: (-19, 27),
    term.CROSSOVERS: (-41, 61),
    term.HOME_SPREAD: (67, 35),
    term.PIPS: (-2, -14),
    term.ON_HEAD: (-269, 46),
    term.STACKED: (-58, 30),
    term.REARMOST: (-61, 13),
    term.OWN_EXITS: (35, 4),
    term.OWN_DICE: (71, -33),
    term.BLOCKS: (144, -74),
    term.LONGEST_BLOCK: (6, -10),
    term.THEIR_EXITS: (53, 11),
    term.THEIR_DICE: (-29, 32),
    term.THEIR_MOVES: (-5, -2),
}


class HeuristicPlayer:
    def __init__(self, rules: Rules) -> None:
        if rules.hitting:
            raise NardiError(f"heuristic knows nothing of hitting, so it cannot play {rules.id}")
        self._rules, self._plays = pack(rules), new_plays()
        self._weights = np.array([_WEIGHTS[key][rules.giveaway] for key in sorted(_WEIGHTS)])

    def __call__(self, states: States) -> States:
        term.decide_by_heuristic(self._rules, states, self._weights, self._plays)
        return states
