"""Going through a match one action at a time, with a quick, a usual and a deeper engine."""

from dataclasses import dataclass
from typing import NamedTuple

from nardi.analysis.review.decisions import DecisionReview, judge, with_reasons, without_choice
from nardi.engine.engine import Engine
from nardi.engine.levels import MAX_PLIES, find_level
from nardi.game.moves.play import Play
from nardi.game.rules.options import Rules
from nardi.game.state.actions import IllegalPlay, Roll
from nardi.game.state.moment import Action, Moment
from nardi.game.turn.due import Decision

CLEAR = 0.05
"""Not doubling needs no second look if a plain search finds it better by this much."""


class Luck(NamedTuple):
    """What a roll gained against the average one."""

    player: int
    equity: float  # normalised
    worth: float  # in points for money, and in chances of winning a match


@dataclass(frozen=True, slots=True)
class Finding:
    """What there is to say about one action."""

    decision: DecisionReview | None
    chance: float | None  # player 0's after the decision: of the match, or for money of the game
    luck: Luck | None


class Reviewer:
    """Threads may share it."""

    def __init__(self, rules: Rules, level: str, plies: int | None, recheck: bool) -> None:
        # The weaker levels misjudge on purpose, which is of no use in a judge.
        self.level = "expert" if find_level(level, plies).misjudgement else level
        # At a stated depth an engine takes no second look at a close cube decision.
        self.plain = Engine(rules, self.level, find_level(self.level, plies).plies)
        self.engine = Engine(rules, self.level, plies) if recheck else self.plain
        self.quick = Engine(rules, "expert")
        deeper = self.engine.plies + 1
        self.deeper = Engine(rules, plies=deeper) if recheck and deeper <= MAX_PLIES else None

    def examine(self, step: tuple[Moment, Action]) -> Finding:
        moment, action = step
        decision = self._decision(moment, action)
        luck = self.luck(moment, action) if isinstance(action, Roll) else None
        return Finding(decision, self._chance_after(decision) if decision else None, luck)

    def luck(self, before: Moment, roll: Roll) -> Luck | None:
        """None for an opening throw that gives no dice to play."""
        rolled = before.after(roll)
        if rolled.due.kind is not Decision.PLAY:
            return None
        equity = self.quick.luck(rolled, before)
        at_one, at_zero = (self.quick.match_chance(rolled, each) for each in (1, 0))
        unit = rolled.cube.value if at_one is None or at_zero is None else at_one - at_zero
        return Luck(rolled.player, equity, equity * unit)

    def standing(self, moment: Moment) -> float | None:
        """Player 0's chance of winning the match; None for money."""
        chance = self.quick.evaluate(moment).match_chance
        return None if chance is None else _for_player_0(chance, moment.player)

    def _decision(self, moment: Moment, action: Action) -> DecisionReview | None:
        review = self._clear_no_double(moment, action) or judge(self.engine, moment, action)
        if review is None and isinstance(action, Play | IllegalPlay):
            return without_choice(self.quick, moment, action)
        if review is None:
            return None
        if review.label and self.deeper and review.plies < self.deeper.plies:
            review = judge(self.deeper, moment, action) or review
        return with_reasons(review)

    def _clear_no_double(self, moment: Moment, action: Action) -> DecisionReview | None:
        review = judge(self.plain, moment, action) if isinstance(action, Roll) else None
        if review and review.cube and review.cube.no_double - review.cube.doubled > CLEAR:
            return review
        return None

    def _chance_after(self, decision: DecisionReview) -> float:
        moment, played = decision.moment, decision.played
        movers_equity = played.equity if decision.player == moment.player else -played.equity
        chance = self.quick.match_chance(moment, movers_equity)
        if chance is None:
            return _for_player_0(played.chances.win + played.chances.draw / 2, decision.player)
        return _for_player_0(chance, moment.player)


def _for_player_0(chance: float, player: int) -> float:
    return 1 - chance if player else chance
