"""How much better or worse a roll was than the average roll."""

from dataclasses import replace

from nardi.engine.cube.model import PRESENT
from nardi.engine.cube.payoffs import sign_of
from nardi.engine.search.expectimax import Search
from nardi.game.kernels.rolls import ROLL_CHANCES, ROLLS, opening_chances
from nardi.game.kernels.state import DOUBLE, WHITE
from nardi.game.position import Position
from nardi.game.state.moment import Moment
from nardi.game.turn.packing import Turn


def luck_of_roll(search: Search, rolled: Moment, before: Moment | None) -> float:
    if before is None or before.opening:
        at_start = rolled.position == Position.start(rolled.rules) and rolled.colour == WHITE
        opening = at_start and rolled.dice[0] != rolled.dice[-1]
        before = _before_roll(rolled)
    else:
        opening = False
    equities = search.rolled(before.state)[1].equities[PRESENT]
    mean = equities @ (opening_chances(rolled.rules.opening_roll) if opening else ROLL_CHANCES)
    thrown = ROLLS.tolist().index([rolled.dice[0], rolled.dice[-1]])
    return sign_of(rolled.colour) * float(equities[thrown] - mean)


def _before_roll(rolled: Moment) -> Moment:
    """Rolls are counted only until ladders begin, so the count before this one is a guess."""
    mine, theirs = rolled.turn.rolls
    was_counted = mine + 1 < rolled.rules.ladder_from_roll or rolled.turn.throw == DOUBLE
    return replace(rolled, turn=Turn(rolls=(max(mine - was_counted, 0), theirs)))
