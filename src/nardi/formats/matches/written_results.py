"""Results as files write them: a number of points, with no word on how the game ended."""

import math

from nardi.game.scoring.scores import Score
from nardi.game.state.actions import Accept, Forfeit, Resign
from nardi.game.state.moment import Action, Moment


def giving_up(moment: Moment, loser: int, points: int) -> list[Action]:
    """A resignation where one gives these points, and otherwise a forfeit."""
    offer = Resign(loser, math.ceil(points / moment.cube.value))
    is_exact = offer.points * moment.cube.value == points
    if offer in moment.resignations(loser) and (is_exact or ends_match(moment, 1 - loser, points)):
        return [offer, Accept()]
    return [Forfeit(loser, points)]


def ends_match(moment: Moment, winner: int, points: float) -> bool:
    """Some sites cut the last game's points down to what the match needed."""
    return 0 < moment.match_length <= moment.score[winner] + points


def gains_by(moment: Moment, next_score: Score | None) -> list[float]:
    """What each player must have won in this game, for the next to begin at that score."""
    pairs = zip(moment.score, next_score or moment.score, strict=True)
    return [after - before for before, after in pairs]
