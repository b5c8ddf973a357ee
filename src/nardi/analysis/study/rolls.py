"""The best play and the equity of each of the 21 rolls."""

from dataclasses import dataclass
from typing import Any

from nardi.analysis.lookahead import WAYS, roll_name
from nardi.analysis.study.arguments import before_roll
from nardi.engine.advice import Chances
from nardi.engine.engine import Engine, Situation
from nardi.game.dice import Throw
from nardi.game.moves.play import Play
from nardi.game.state.actions import Roll, Take
from nardi.game.state.moment import Moment


@dataclass(frozen=True, slots=True, repr=False)
class RankedRoll:
    """One roll at its best. The equity and the chances are those of the player who rolls."""

    dice: Throw
    play: Play
    """It has no steps if the roll cannot be played. For a ladder, it is the first rung."""
    equity: float
    chances: Chances
    luck: float
    """The equity less the average over all 36 throws."""

    def to_dict(self) -> dict[str, Any]:
        """Plain JSON values."""
        return {
            "dice": roll_name(self.dice),
            "play": str(self.play),
            "after": str(self.play.after),
            "equity": round(self.equity, 6),
            "luck": round(self.luck, 6),
            "chances": self.chances.to_dict(),
        }

    def __repr__(self) -> str:
        return f"<RankedRoll {roll_name(self.dice)} {self.play}: {self.equity:+.3f}>"


def rank_rolls(engine: Engine, situation: Situation) -> list[RankedRoll]:
    """The 21 rolls of the player who is about to roll, the best first.

    A double that is on offer is taken first. Raises `IllegalActionError` if dice are already
    thrown or the game is over.
    """
    moment = before_roll(engine, situation)
    moment = moment.after(Take()) if moment.doubled else moment
    best = {dice: _best_play(engine, moment.after(Roll(dice))) for dice in WAYS}
    mean = sum(WAYS[dice] * equity for dice, (_, equity, _) in best.items()) / 36
    rolls = [
        RankedRoll(dice, play, equity, chances, equity - mean)
        for dice, (play, equity, chances) in best.items()
    ]
    return sorted(rolls, key=lambda roll: -roll.equity)


def _best_play(engine: Engine, rolled: Moment) -> tuple[Play, float, Chances]:
    if ranked := engine.rank(rolled):
        return ranked[0].play, ranked[0].equity, ranked[0].chances
    value = engine.evaluate(rolled)
    return Play((), rolled.position), value.equity, value.chances
