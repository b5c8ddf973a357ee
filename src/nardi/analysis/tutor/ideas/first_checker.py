"""Games in which a side's first checker must pass the opposing head before another may move."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from nardi.analysis.tutor.comparison import Comparison
from nardi.analysis.tutor.explanation import Finding, Idea
from nardi.game.kernels.state import States
from nardi.i18n import Message

NOTABLE_ROLLS = 3


def find(plays: Comparison) -> Iterator[Finding]:
    if plays.rules.first_checker:
        yield from _bring_others(plays)
        yield from _hold_up(plays)


def _bring_others(plays: Comparison) -> Iterator[Finding]:
    """The play made moves only the first checker, though another could have left the head."""
    head, checkers = plays.rules.head, plays.rules.checkers
    if plays.best.board.mine[head] < plays.played.board.mine[head] == checkers - 1:
        sentence = Message(
            "Once the first checker is past the opposing head, the others are free: {best} starts "
            "on them, and {played} runs on with the first.",
            **plays.plays,
        )
        yield Finding(Idea.FIRST_CHECKER, max(plays.loss, 0.1), (sentence,), (head,))


def _hold_up(plays: Comparison) -> Iterator[Finding]:
    if not plays.before.opposing.awaits_first_checker:
        return
    head = plays.rules.opposing_point(plays.rules.head)

    def passes(ends: States) -> NDArray[np.bool_]:
        return np.asarray(ends["mover"][:, :head].any(axis=1))

    boards = plays.played.board.opposing, plays.best.board.opposing
    rolls, best_rolls = (board.rolls_that_can(passes) for board in boards)
    if rolls - best_rolls >= NOTABLE_ROLLS:
        sentence = Message(
            "Hold up the opponent's first checker, since no other may move until it has passed "
            "the head. It gets past with {rolls} of 36 rolls after {played}, and with "
            "{best_rolls} after {best}.",
            **plays.plays,
            rolls=rolls,
            best_rolls=best_rolls,
        )
        yield Finding(Idea.FIRST_CHECKER, 0.012 * (rolls - best_rolls), (sentence,))
