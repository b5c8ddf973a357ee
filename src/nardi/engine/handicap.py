"""The mistakes of the weaker levels: a learner's typical errors, not random plays.

Learners fear every blot, hit or pin whatever they can, hurry checkers home, and are unsure which
points matter. With the cube they double late and take too much. The errors follow from the
position, so similar plays are misjudged alike, and a plainly bad play is still left alone.
"""

import zlib
from dataclasses import replace

import numpy as np

from nardi.engine.advice import CubeAdvice
from nardi.engine.cube.payoffs import Reals
from nardi.game.kernels.state import BAR, HOME_POINTS, LAST_POINT, OFF, PINNED, States
from nardi.game.state.moment import Moment

# In points of equity, at a handicap of 1.
BLOT_PENALTY = 0.02
HIT_BONUS = 0.03
HOME_BONUS = 0.005
BEAR_OFF_BONUS = 0.03
MADE_POINT_NOISE = 0.035
POINT_NOISE = 0.015  # where nothing can be hit
EQUITY_NOISE = 0.02
DOUBLING_PENALTY = 0.015


def noise(seed: int, moment: Moment) -> np.random.Generator:
    """Random numbers that are fixed by the seed and the position, so that errors repeat."""
    return np.random.default_rng([seed, zlib.crc32(moment.state.tobytes())])


def bias(moment: Moment, played: States, rng: np.random.Generator) -> Reals:
    """How much better than it is each play looks. In `played`, the mover has not changed."""
    rules, mine = moment.rules, played["mover"]
    points = mine[:, 1 : LAST_POINT + 1]
    hurry = HOME_BONUS * mine[:, : HOME_POINTS + 1].sum(axis=1)
    hurry += BEAR_OFF_BONUS * mine[:, OFF]
    errors = -hurry if rules.giveaway else hurry
    if rules.holders > 1 and moment.position.has_contact(rules):
        pins = played["opponent"][:, LAST_POINT:OFF:-1] == PINNED
        errors += (points > 1) @ rng.normal(0, MADE_POINT_NOISE, LAST_POINT)
        errors += HIT_BONUS * (played["opponent"][:, BAR] + pins.sum(axis=1))
        errors -= BLOT_PENALTY * ((points == 1) & ~pins).sum(axis=1)
    else:
        errors += (points > 0) @ rng.normal(0, POINT_NOISE, LAST_POINT)
    return np.asarray(errors - errors.mean())


def misjudged(advice: CubeAdvice, strength: float, rng: np.random.Generator) -> CubeAdvice:
    """The cube decision as a learner sees it. The error shrinks as the game is decided."""
    size = strength * 4 * advice.chances.win * advice.chances.lose
    error = size * rng.normal(0, EQUITY_NOISE)
    shift = 2 * error - size * DOUBLING_PENALTY
    beavered = advice.double_beaver
    return replace(
        advice,
        no_double=advice.no_double + error,
        double_take=advice.double_take + shift,
        double_beaver=None if beavered is None else beavered + 2 * shift,
    )
