"""Two plays side by side, with the opponent's 21 replies to each."""

from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

from nardi.analysis.lookahead import WAYS, Reply, best_replies, equities_with
from nardi.analysis.study.doubling_window import GammonValues, gammon_values
from nardi.analysis.tutor.board import Board
from nardi.analysis.tutor.events import Event, hits
from nardi.engine.advice import Chances
from nardi.engine.engine import Engine
from nardi.game.dice import Throw
from nardi.game.moves.play import Play
from nardi.game.position import Position
from nardi.game.rules.options import Rules
from nardi.game.sides import POINTS
from nardi.game.state.moment import Moment
from nardi.game.turn.due import Decision


@dataclass(frozen=True)
class Candidate:
    """One of the two plays. Boards and equities are those of the player who makes it."""

    engine: Engine
    moment: Moment
    play: Play
    chances: Chances

    @cached_property
    def board(self) -> Board:
        return Board(self.moment.rules, self.play.after, self.moment.colour)

    @cached_property
    def after(self) -> Moment:
        return self.moment.after(self.play)

    @cached_property
    def replies(self) -> dict[Throw, Reply]:
        """Empty unless the opponent rolls next."""
        due = self.after.due
        is_reply_due = due.kind is Decision.ROLL and due.player != self.moment.player
        return best_replies(self.engine, self.after) if is_reply_due else {}

    def rolls_with(self, event: Event) -> set[Throw]:
        """The rolls whose best reply brings an event."""
        replies = self.replies.items()
        return {dice for dice, reply in replies if event(self.play.after, reply.position)}

    def worth_of(self, point: int) -> float:
        """What the engine gives for holding a point, over having its checkers on other own points.

        The checkers are moved to the nearest own point on each side, and the two results are
        weighed so that the pips cancel.
        """
        board, head = self.board, self.moment.rules.head
        behind = [p for p in POINTS[point:] if p in board.held and p != head][:1]
        ahead = [p for p in POINTS[: point - 1] if p in board.held][-1:]
        if not (others := behind + ahead) or self.after.is_over:
            return 0.0
        boards = [board.position, *(_moved(board.position, point, other) for other in others)]
        held, *without = equities_with(self.engine, self.after, self.moment.colour, boards)
        return held - fmean(without, [1 / abs(other - point) for other in others])


class Swing(NamedTuple):
    """How often an event follows each play, and the equity that it gains for the better one."""

    played: int
    best: int
    equity: float


@dataclass(frozen=True)
class Comparison:
    """The play that was made and the best one. `loss` is the equity between them."""

    played: Candidate
    best: Candidate
    loss: float

    @property
    def rules(self) -> Rules:
        return self.best.moment.rules

    @cached_property
    def before(self) -> Board:
        return Board(self.rules, self.best.moment.position, self.best.moment.colour)

    @property
    def plays(self) -> dict[str, str]:
        """Both plays, as the fields of a sentence."""
        return {"played": str(self.played.play), "best": str(self.best.play)}

    @cached_property
    def swings(self) -> dict[Throw, float]:
        """By roll, how much better the best play fares; empty unless both have replies."""
        mine, better = self.played.replies, self.best.replies
        return {dice: better[dice].equity - mine[dice].equity for dice in mine if dice in better}

    def swing(self, event: Event) -> Swing:
        """The event's equity is the difference over all rolls, less that over the other rolls."""
        if not self.swings:
            return Swing(0, 0, 0.0)
        played, best = self.played.rolls_with(event), self.best.rolls_with(event)
        quiet = set(WAYS) - played - best or played & best
        equity = self._mean(set(WAYS)) - (self._mean(quiet) if quiet else 0.0)
        return Swing(_throws(played), _throws(best), equity)

    def worth_of_covering(self, point: int) -> float:
        """What the better play gains in safety, if it makes a point where the other has a blot."""
        is_cover = self.before.mine[point] == self.played.board.mine[point] == 1
        return max(self.swing(hits).equity, 0.0) if is_cover else 0.0

    @cached_property
    def gammon_values(self) -> GammonValues:
        """Both are 0 in a game without gammons."""
        return gammon_values(self.best.engine, self.best.moment) or GammonValues(0, 0)

    def _mean(self, rolls: set[Throw]) -> float:
        return sum(WAYS[dice] * self.swings[dice] for dice in rolls) / _throws(rolls)


def _throws(rolls: set[Throw]) -> int:
    return sum(WAYS[dice] for dice in rolls)


def _moved(position: Position, source: int, target: int) -> Position:
    side = list(position.mover)
    side[target], side[source] = side[target] + side[source], 0
    return Position(tuple(side), position.opponent, position.pinned)
