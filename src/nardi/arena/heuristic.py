"""The heuristic player: a fixed yardstick for the networks of the games without hitting.

Its weights were tuned by playing it against itself, with no help from a network. They are
frozen, since every figure measured against it would move with them.
"""

import numpy as np

from nardi.arena.kernels import heuristic as term, pin_heuristic as pin_term
from nardi.errors import NardiError
from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.plays import new_plays
from nardi.game.kernels.state import States
from nardi.game.rules.options import Rules

# Each term's weight in the ordinary games, in giveaway, and in fevga.
_WEIGHTS = {
    term.BORNE_OFF: (230, -393, 638),
    term.PIPS_OUTSIDE: (-19, 27, -18),
    term.CROSSOVERS: (-41, 61, -28),
    term.HOME_SPREAD: (67, 35, 329),
    term.PIPS: (-2, -14, -7),
    term.ON_HEAD: (-269, 46, -94),
    term.STACKED: (-58, 30, -71),
    term.REARMOST: (-61, 13, -121),
    term.OWN_EXITS: (35, 4, 13),
    term.OWN_DICE: (71, -33, 58),
    term.BLOCKS: (144, -74, 158),
    term.LONGEST_BLOCK: (6, -10, 15),
    term.THEIR_EXITS: (53, 11, 19),
    term.THEIR_DICE: (-29, 32, -29),
    term.THEIR_MOVES: (-5, -2, -14),
    term.LOCKED_IN: (0, 0, 10),
    term.LOCKED_OUT: (0, 0, -41),
    term.THEIR_HOME: (0, 0, 24),
}
_PIN_WEIGHTS = {
    term.BORNE_OFF: 238,
    term.PIPS_OUTSIDE: -21,
    term.CROSSOVERS: -15,
    term.HOME_SPREAD: 8,
    term.PIPS: -9,
    pin_term.PINS: 583,
    pin_term.PIN_DEPTH: 78,
    pin_term.HOME_PINS: 2785,
    pin_term.MOTHER_PINNED: 3074,
    pin_term.BURIED: -14,
    pin_term.SHOTS: -32,
    pin_term.SHOT_DEPTH: -13,
    pin_term.DEEP_SHOTS: -1,
    pin_term.BLOTS: -4,
    pin_term.DEEP_BLOTS: 22,
    pin_term.LONE_MOTHER: -244,
    pin_term.THREATS: 9,
    pin_term.POINTS: 201,
    pin_term.BACK_POINTS: 6,
    pin_term.HOME_BOARD: 12,
    pin_term.LONGEST_BLOCK: 1,
    pin_term.ON_HEAD: -47,
    pin_term.STACKED: -9,
    pin_term.REARMOST: -48,
}


def weights_for(rules: Rules) -> pin_term.Weights:
    if rules.hitting:
        raise NardiError(f"heuristic knows nothing of hitting, so it cannot play {rules.id}")
    if rules.pinning:
        return np.array([_PIN_WEIGHTS[key] for key in sorted(_PIN_WEIGHTS)])
    column = 1 if rules.giveaway else 2 if rules.first_checker else 0
    return np.array([_WEIGHTS[key][column] for key in sorted(_WEIGHTS)])


class HeuristicPlayer:
    def __init__(self, rules: Rules, weights: pin_term.Weights | None = None) -> None:
        self._rules, self._plays = pack(rules), new_plays()
        self._weights = weights_for(rules) if weights is None else weights

    def __call__(self, states: States) -> States:
        term.decide_by_heuristic(self._rules, states, self._weights, self._plays)
        return states
