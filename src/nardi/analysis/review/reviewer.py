"""Reviews one action at a time, and decides how deep each one is searched."""

from dataclasses import dataclass
from typing import NamedTuple

from nardi.analysis.review.decisions import (
    DecisionReview,
    judge,
    review_forced_or_illegal,
    with_reasons,
)
from nardi.engine.advice import TIE
from nardi.engine.engine import Engine
from nardi.engine.levels import LEVELS, MAX_PLIES, find_level
from nardi.game.moves.play import Play
from nardi.game.rules.options import Rules
from nardi.game.state.actions import IllegalPlay, Roll
from nardi.game.state.moment import Action, Moment
from nardi.game.turn.due import Decision

CLEAR_NO_DOUBLE = 0.05
"""A no-double that the first search finds better by this much is not searched deeper."""


class Luck(NamedTuple):
    """What a roll gained against the average one."""

    player: int
    equity: float  # normalised
    worth: float  # the same in points for money, and in match-winning chances in a match


@dataclass(frozen=True, slots=True)
class ActionReview:
    """The review of one action: its decision, if it had one, and its luck, if it was a roll."""

    decision: DecisionReview | None
    chance: float | None  # player 0's after the decision: of the match, or for money of the game
    luck: Luck | None


class Reviewer:
    """The engines that one review uses. Threads may share it."""

    def __init__(self, rules: Rules, level: str, plies: int | None, recheck: bool) -> None:
        asked = find_level(level, plies)
        # The weaker levels make mistakes on purpose, so they cannot judge. Rollouts are too slow
        # for the first look, and a stated depth turns them off.
        first = "expert" if asked.handicap else level if LEVELS[level].only_searches else "master"
        self.rolls_out = asked.short_rollouts
        self.level = level if self.rolls_out else first
        # An engine that is given a depth does not search close cube decisions deeper.
        self.fixed_depth = Engine(rules, first, find_level(first, plies).plies)
        self.engine = Engine(rules, first, plies) if recheck else self.fixed_depth
        self.zero_ply = Engine(rules, "expert")
        self.deeper = Engine(rules, level) if self.rolls_out else None
        if recheck and not self.rolls_out and self.engine.plies < MAX_PLIES:
            self.deeper = Engine(rules, plies=self.engine.plies + 1)

    def review(self, step: tuple[Moment, Action]) -> ActionReview:
        moment, action = step
        decision = self._decision(moment, action)
        luck = self.luck(moment, action) if isinstance(action, Roll) else None
        return ActionReview(decision, self._chance_after(decision) if decision else None, luck)

    def luck(self, before: Moment, roll: Roll) -> Luck | None:
        """The luck of a roll; None for an opening roll that gives no dice to play."""
        rolled = before.after(roll)
        if rolled.due.kind is not Decision.PLAY:
            return None
        equity = self.zero_ply.luck(rolled, before)
        at_one, at_zero = (self.zero_ply.match_chance(rolled, each) for each in (1, 0))
        unit = rolled.cube.value if at_one is None or at_zero is None else at_one - at_zero
        return Luck(rolled.player, equity, equity * unit)

    def standing(self, moment: Moment) -> float | None:
        """Player 0's chance of winning the match; None for money."""
        chance = self.zero_ply.evaluate(moment).match_chance
        return None if chance is None else _for_player_0(chance, moment.player)

    def _decision(self, moment: Moment, action: Action) -> DecisionReview | None:
        review = self._clear_no_double(moment, action) or judge(self.engine, moment, action)
        if review is None and isinstance(action, Play | IllegalPlay):
            return review_forced_or_illegal(self.zero_ply, moment, action)
        if review is None:
            return None
        if self.deeper and self._needs_second_look(review, self.deeper):
            review = judge(self.deeper, moment, action) or review
        return with_reasons(self.zero_ply, review)

    def _needs_second_look(self, review: DecisionReview, deeper: Engine) -> bool:
        if self.rolls_out:
            return review.loss > TIE
        return bool(review.label) and review.plies < deeper.plies

    def _clear_no_double(self, moment: Moment, action: Action) -> DecisionReview | None:
        review = judge(self.fixed_depth, moment, action) if isinstance(action, Roll) else None
        if review and review.cube and review.cube.no_double - review.cube.doubled > CLEAR_NO_DOUBLE:
            return review
        return None

    def _chance_after(self, decision: DecisionReview) -> float:
        moment, played = decision.moment, decision.played
        movers_equity = played.equity if decision.player == moment.player else -played.equity
        chance = self.zero_ply.match_chance(moment, movers_equity)
        if chance is None:
            return _for_player_0(played.chances.win + played.chances.draw / 2, decision.player)
        return _for_player_0(chance, moment.player)


def _for_player_0(chance: float, player: int) -> float:
    return 1 - chance if player else chance
