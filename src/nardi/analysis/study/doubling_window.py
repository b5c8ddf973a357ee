"""Take points, the doubling window and gammon values, from what each result pays at the score."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from nardi.engine.advice import Chances
from nardi.engine.cube.model import doubling_points
from nardi.engine.cube.payoffs import Stakes
from nardi.engine.cube.pricing import stakes_at
from nardi.engine.engine import Engine
from nardi.game.kernels.state import WHITE
from nardi.game.state.moment import Moment


class TakePoint(NamedTuple):
    """The least chance of winning, from 0 to 1, with which a double can be taken."""

    dead: float
    """If the taker could never redouble."""
    live: float
    """If the taker could always redouble at the ideal moment. The truth lies between the two."""


@dataclass(frozen=True, slots=True)
class DoublingWindow:
    """Thresholds of the doubler's chance of winning, from 0 to 1. Draws are left out."""

    doubling_point: float
    """Below this, a double would be wrong even on the last roll of the game."""
    take_point: TakePoint
    """The taker's. The window closes at 1 minus this, where the opponent should pass."""
    too_good_point: float | None
    """Above this, playing to the end beats cashing; None where it never does."""


class GammonValues(NamedTuple):
    """What turning a single win into a gammon gains, as a share of turning a loss into a win.

    In money play it is 0.5. A mars counts as a gammon.
    """

    mover: float
    opponent: float


def doubling_window(
    engine: Engine, moment: Moment, chances: Chances | None = None
) -> DoublingWindow:
    """The mover's window, with the shares of gammons in `chances`, or else without gammons."""
    stakes = _movers_stakes(engine, moment)
    points = doubling_points(
        stakes, np.array(chances.by_result) if chances else np.zeros(2 * stakes.draw + 1)
    )
    live_cash_point = float(points.cash_point[0])
    win, loss = points.mean_win.tolist(), points.mean_loss.tolist()
    cash, cash_doubled, cash_redoubled = stakes.cash[WHITE, :3].tolist()
    if stakes.jacoby:
        win[0], loss[0] = stakes.cash[:, 0].tolist()
    # A taker who loses the match with this game anyway redoubles at once.
    risk = loss[0] - loss[2 if cash_doubled == cash_redoubled else 1]
    gain = win[1] - win[0]
    dead_cash_point = (cash - loss[1]) / (win[1] - loss[1])
    return DoublingWindow(
        doubling_point=_share(risk / (risk + gain)) if risk > 0 else 0.0,
        take_point=TakePoint(_share(1 - dead_cash_point), _share(1 - live_cash_point)),
        too_good_point=(cash - loss[0]) / (win[0] - loss[0]) if win[0] > cash + 1e-6 else None,
    )


def gammon_values(engine: Engine, moment: Moment, doubled: bool = False) -> GammonValues | None:
    """At the present cube, or once it is `doubled`. None in a game that has no gammons."""
    if moment.rules.scoring in ("flat", "margin"):
        return None
    stakes = _movers_stakes(engine, moment)
    payoffs = stakes.payoffs[1] if doubled else stakes.final
    lose_two, lose, _, win, win_two = payoffs[stakes.draw - 2 : stakes.draw + 3].tolist()
    return GammonValues((win_two - win) / (win - lose), (lose - lose_two) / (win - lose))


def _movers_stakes(engine: Engine, moment: Moment) -> Stakes:
    """Stakes are always White's, so the mover is called White."""
    return stakes_at(replace(moment, colour=WHITE), engine.network)


def _share(value: float) -> float:
    return min(max(value, 0.0), 1.0)
