"""The mistakes of the weaker levels: a learner's habits, and not a throw of the dice.

Learners fear every blot, hit whatever they can, hurry checkers home, and are unsure which
points matter. With the cube they double late and take too much. The errors follow from the
position, so similar plays are misjudged alike, and a plainly bad play is still left alone.
"""

import zlib
from dataclasses import replace

import numpy as np

from nardi.engine.advice import CubeAdvice
from nardi.engine.cube.payoffs import Reals
from nardi.game.kernels.state import BAR, HOME_POINTS, LAST_POINT, OFF, States
from nardi.game.state.moment import Moment

# In points of equity, at a misjudgement of 1.
FEAR_OF_A_BLOT = 0.02
JOY_OF_A_HIT = 0.03
JOY_OF_A_CHECKER_HOME = 0.005
JOY_OF_A_CHECKER_OFF = 0.03
DOUBT_ABOUT_A_MADE_POINT = 0.035
DOUBT_ABOUT_A_POINT = 0.015  # where nothing can be hit
DOUBT_ABOUT_THE_GAME = 0.02
FEAR_OF_DOUBLING = 0.015


def whims(seed: int, moment: Moment) -> np.random.Generator:
    """The same player sees the same position in the same way."""
    return np.random.default_rng([seed, zlib.crc32(moment.state.tobytes())])


def liking(moment: Moment, played: States, rng: np.random.Generator) -> Reals:
    """How much better than it is each play looks. In `played`, the mover has not changed."""
    rules, mine = moment.rules, played["mover"]
    points = mine[:, 1 : LAST_POINT + 1]
    hurry = JOY_OF_A_CHECKER_HOME * mine[:, : HOME_POINTS + 1].sum(axis=1)
    hurry += JOY_OF_A_CHECKER_OFF * mine[:, OFF]
    liked = -hurry if rules.giveaway else hurry
    if rules.hitting and moment.position.has_contact(rules):
        liked += (points > 1) @ rng.normal(0, DOUBT_ABOUT_A_MADE_POINT, LAST_POINT)
        liked += JOY_OF_A_HIT * played["opponent"][:, BAR]
        liked -= FEAR_OF_A_BLOT * (points == 1).sum(axis=1)
    else:
        liked += (points > 0) @ rng.normal(0, DOUBT_ABOUT_A_POINT, LAST_POINT)
    return np.asarray(liked - liked.mean())


def misjudged(advice: CubeAdvice, strength: float, rng: np.random.Generator) -> CubeAdvice:
    """The cube decision as a learner sees it. Nobody misjudges a game that is decided."""
    doubt = strength * 4 * advice.chances.win * advice.chances.lose
    error = doubt * rng.normal(0, DOUBT_ABOUT_THE_GAME)
    shift = 2 * error - doubt * FEAR_OF_DOUBLING
    beavered = advice.double_beaver
    return replace(
        advice,
        no_double=advice.no_double + error,
        double_take=advice.double_take + shift,
        double_beaver=None if beavered is None else beavered + 2 * shift,
    )
