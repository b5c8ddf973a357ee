"""Timing with pins on the board: whoever runs out of other moves must let go first."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from nardi.analysis.tutor import events
from nardi.analysis.tutor.board import Board, pins_in
from nardi.analysis.tutor.comparison import Comparison
from nardi.analysis.tutor.explanation import Finding, Idea
from nardi.game.kernels.state import States
from nardi.i18n import Message

NOTABLE_ROLLS = 3


def find(plays: Comparison) -> Iterator[Finding]:
    played, best = plays.played.board, plays.best.board
    if best.pins and best.pins == played.pins:
        yield from _holding_on(plays)
    if best.pinned:
        yield from _forcing_release(plays)
        yield from _saving_time(plays)


def _holding_on(plays: Comparison) -> Iterator[Finding]:
    rolls, best_rolls = _forced_releases(plays.played.board), _forced_releases(plays.best.board)
    if rolls - best_rolls > 1:
        sentence = Message(
            "Timing: a pin lasts only while there are other moves. As the board stands, {rolls} "
            "of 36 rolls force one open after {played}, and {best_rolls} after {best}.",
            **plays.plays,
            rolls=rolls,
            best_rolls=best_rolls,
        )
        points = tuple(sorted(plays.best.board.pins))
        yield Finding(Idea.TIMING, 0.02 + 0.015 * (rolls - best_rolls), (sentence,), points)


def _forced_releases(board: Board) -> int:
    points = sorted(board.pins)

    def lets_go(ends: States) -> NDArray[np.bool_]:
        return np.asarray(~pins_in(ends)[:, points].all(axis=1))

    return board.rolls_that_must(lets_go)


def _forcing_release(plays: Comparison) -> Iterator[Finding]:
    freed = plays.swing(events.releases_a_pin)
    # A reply may also let go by choice, to pin something better.
    forced = [_forced_releases(each.board.opposing) for each in (plays.played, plays.best)]
    if freed.best - freed.played >= NOTABLE_ROLLS and freed.equity > 0 and forced[1] > forced[0]:
        sentence = Message(
            "Timing: make the opponent let go first. The best reply releases a pinned checker "
            "with {best_rolls} of 36 rolls after {best}, and with {rolls} after {played}.",
            **plays.plays,
            rolls=freed.played,
            best_rolls=freed.best,
        )
        yield Finding(Idea.TIMING, freed.equity, (sentence,))


def _saving_time(plays: Comparison) -> Iterator[Finding]:
    rolls, best_rolls = plays.played.board.rolls_cut_short, plays.best.board.rolls_cut_short
    if best_rolls - rolls >= NOTABLE_ROLLS:
        sentence = Message(
            "Timing: a side that waits on a pin gains by dice that it cannot play. As the board "
            "stands, {best_rolls} of 36 rolls cannot be played in full after {best}, and {rolls} "
            "after {played}.",
            **plays.plays,
            rolls=rolls,
            best_rolls=best_rolls,
        )
        yield Finding(Idea.TIMING, 0.003 * (best_rolls - rolls), (sentence,))
