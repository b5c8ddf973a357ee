"""One cube decision in depth, and the same position at every score."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from nardi.analysis.lookahead import WAYS, market_losers, roll_name
from nardi.analysis.study.arguments import before_roll
from nardi.analysis.study.doubling_window import (
    DoublingWindow,
    GammonValues,
    TakePoint,
    doubling_window,
    gammon_values,
)
from nardi.analysis.study.match_equities import check_length
from nardi.engine.advice import CubeAdvice
from nardi.engine.engine import Engine, Situation
from nardi.errors import RulesError
from nardi.game.dice import Throw
from nardi.game.state.moment import Moment


@dataclass(frozen=True, repr=False)
class CubeStudy:
    """What `study_cube` returns. The mover is the player who may double, or has doubled.

    Where the mover cannot double, only `advice` and `gammon_values` are given.
    """

    advice: CubeAdvice
    gammon_values: GammonValues | None
    """At the present cube; None in a game without gammons."""
    gammon_values_doubled: GammonValues | None = None
    take_point: TakePoint | None = None
    """The opponent's, without gammons."""
    window: DoublingWindow | None = None
    """With the gammons of this position."""
    market_losing_rolls: dict[Throw, int] | None = None
    """For each roll that can lose the market, after how many of the 36 replies it does."""

    @property
    def market_losers(self) -> int | None:
        """After how many of the 1,296 sequences of a roll and a reply a double would be passed."""
        rolls = self.market_losing_rolls
        return None if rolls is None else sum(WAYS[dice] * count for dice, count in rolls.items())

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        window, losing = self.window, self.market_losing_rolls or {}
        return {
            "cube": self.advice.to_dict(),
            "take_point": _named(self.take_point),
            "window": window
            and {
                "doubling_point": round(window.doubling_point, 6),
                "take_point": _named(window.take_point),
                "too_good_point": window.too_good_point and round(window.too_good_point, 6),
            },
            "gammon_value": self.gammon_values and round(self.gammon_values.mover, 6),
            "gammon_values": _named(self.gammon_values),
            "gammon_values_doubled": _named(self.gammon_values_doubled),
            "market_losers": self.market_losers,
            "market_losing_rolls": [
                {"dice": roll_name(dice), "replies": count} for dice, count in losing.items()
            ],
        }

    def __repr__(self) -> str:
        return f"<CubeStudy {self.advice.verdict}>"


def study_cube(engine: Engine, situation: Situation) -> CubeStudy:
    """The cube action with its take points, doubling window, gammon values and market losers.

    `situation` is a game, match or moment in which a roll, or the answer to a double, is due.
    Raises `IllegalActionError` at any other moment, and `RulesError` in a game without a cube.
    """
    moment = _cube_moment(engine, situation)
    advice, values = engine.cube(moment), gammon_values(engine, moment)
    if not advice.available:
        return CubeStudy(advice, values)
    losing = market_losers(engine, moment)
    return CubeStudy(
        advice,
        values,
        gammon_values(engine, moment, doubled=True),
        doubling_window(engine, moment).take_point,
        doubling_window(engine, moment, advice.chances),
        {dice: losing[dice] for dice in sorted(losing, key=lambda d: -losing[d]) if losing[dice]},
    )


def cube_by_score(
    engine: Engine, situation: Situation, length: int
) -> Iterator[tuple[tuple[int, int], CubeAdvice]]:
    """The cube action at each score of a match to `length` at which the mover could double.

    Yields the points that the mover and the opponent still need, and the advice there. The cube
    stays as it is, and an opponent who needs 1 point is past the Crawford game.
    Raises as `study_cube` does, and `NardiError` for a length out of range.
    """
    scores = moments_by_score(_cube_moment(engine, situation), length)
    return ((away, engine.cube(moment)) for away, moment in scores.items())


def moments_by_score(moment: Moment, length: int) -> dict[tuple[int, int], Moment]:
    """The moment at each score at which its mover could double, by the points each side needs."""
    check_length(length)
    moments = {}
    for mover in range(1, length + 1):
        for opponent in range(1, length + 1):
            score = (length - mover, length - opponent)
            moments[mover, opponent] = replace(
                moment,
                match_length=length,
                score=score[::-1] if moment.player else score,
                crawford=False,
                doubled=False,
            )
    return {away: each for away, each in moments.items() if each.can_double}


def _cube_moment(engine: Engine, situation: Situation) -> Moment:
    moment = before_roll(engine, situation)
    if moment.rules.cube == "none":
        raise RulesError(
            f"{moment.rules.id} is played without a cube: the option cube=geometric gives it one"
        )
    return moment


def _named(pair: TakePoint | GammonValues | None) -> dict[str, float] | None:
    return None if pair is None else {k: round(v, 6) for k, v in pair._asdict().items()}
