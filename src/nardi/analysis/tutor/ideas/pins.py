"""Pins: making them, holding them, and keeping lone checkers out of their way."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from nardi.analysis.tutor import events
from nardi.analysis.tutor.board import pins_in
from nardi.analysis.tutor.comparison import Comparison
from nardi.analysis.tutor.explanation import Finding, Idea
from nardi.game.kernels.state import States
from nardi.game.sides import BAR, HOME, POINTS
from nardi.i18n import Message

WORTH_A_PIP = 0.02
"""A rough worth of a pin, for each pip that the pinned checker has still to go."""
HALF_WAY = 12
NOTABLE_ROLLS = 4


def find(plays: Comparison) -> Iterator[Finding]:
    yield from _pin(plays)
    yield from _shots(plays)
    if plays.played.board.pins == plays.best.board.pins:
        yield from _aim(plays)


def _pin(plays: Comparison) -> Iterator[Finding]:
    played, best = plays.played.board, plays.best.board
    gained, lost = best.pins - played.pins, played.pins - best.pins
    if gained and min(gained) < min(lost, default=BAR):
        pips = sum(BAR - point for point in gained) - sum(BAR - point for point in lost)
        yield _better_pin(plays, min(gained), WORTH_A_PIP * max(pips, 2))
    elif lost and (point := min(lost)) > HALF_WAY:
        sentence = Message(
            "The pin that {played} holds on the {point}-point is worth little: it ties down a "
            "checker that has further to go than the one under it.",
            played=plays.plays["played"],
            point=point,
        )
        yield Finding(Idea.SHALLOW_PIN, 0.04, (sentence,), (point,))


def _better_pin(plays: Comparison, point: int, weight: float) -> Finding:
    if point in plays.before.pins:
        idea = Idea.KEEP_PIN
        sentence = Message(
            "{played} releases the checker on the {point}-point too soon, and {best} keeps it "
            "pinned.",
            **plays.plays,
            point=point,
        )
    else:
        idea = Idea.PIN
        sentence = Message(
            "{best} pins a checker on the {point}-point, and the opponent cannot bear off until "
            "it is released.",
            best=plays.plays["best"],
            point=point,
        )
    sentences = [sentence]
    if others := plays.played.board.pins - plays.best.board.pins:
        sentences.append(
            Message(
                "The other play has a pin on the {other_point}-point instead, where the checker "
                "has less far to go.",
                other_point=min(others),
            )
        )
    if point > HOME:
        return Finding(idea, weight, tuple(sentences), (point,))
    deep = Message("A pin in the home board can be held while all the other checkers come home.")
    return Finding(Idea.DEEP_PIN, weight, (*sentences, deep), (point,))


def _shots(plays: Comparison) -> Iterator[Finding]:
    """The lone checkers that the opponent pins. The mother is an idea of her own."""
    played, best = plays.played.board, plays.best.board
    points = [p for p in POINTS if not (plays.rules.mother and p == plays.rules.head)]
    their_home = [point for point in points if point >= BAR - HOME]
    shots, deep = (plays.swing(events.pins_on(each)) for each in (POINTS, their_home))
    new = [point for point in played.blots if point in points and point not in best.blots]
    times = {point: plays.swing(events.pins_on([point])) for point in played.blots}
    exposed = [p for p in points if p in times and times[p].played > times[p].best]
    if deep.played > deep.best and deep.equity > 0:
        sentence = Message(
            "A checker pinned in the opponent's home may stay there to the end. After {played} "
            "the best reply pins one there with {rolls} of 36 rolls, and after {best} with "
            "{best_rolls}.",
            **plays.plays,
            rolls=deep.played,
            best_rolls=deep.best,
        )
        shown = tuple(point for point in exposed if point in their_home)
        yield Finding(Idea.DEEP_PIN, max(deep.equity, shots.equity), (sentence,), shown)
    elif exposed and shots.played > shots.best and shots.equity > 0:
        point = max(exposed, key=lambda each: times[each].played - times[each].best)
        lead = Message("The blot on the {point}-point is too exposed.", point=point)
        counts = Message(
            "After {played} the best reply pins with {rolls} of 36 rolls, and after {best} with "
            "{best_rolls}.",
            **plays.plays,
            rolls=shots.played,
            best_rolls=shots.best,
        )
        yield Finding(Idea.SAFETY, shots.equity, (lead, counts), (point,))
    elif new and (point := max(new)) in their_home and point > max(best.blots, default=0):
        sentence = Message(
            "{played} leaves a lone checker on the {point}-point, in the opponent's home, where "
            "a pin would last longest.",
            played=plays.plays["played"],
            point=point,
        )
        yield Finding(Idea.DEEP_PIN, 0.03, (sentence,), (point,))


def _aim(plays: Comparison) -> Iterator[Finding]:
    played, best = plays.played.board, plays.best.board
    free = [point for point in POINTS if point not in best.pins]

    def pins_another(ends: States) -> NDArray[np.bool_]:
        return np.asarray(pins_in(ends)[:, free].any(axis=1))

    rolls, best_rolls = played.rolls_that_can(pins_another), best.rolls_that_can(pins_another)
    if best_rolls - rolls >= NOTABLE_ROLLS:
        sentence = Message(
            "Aim at the lone checkers: as the board stands, {best_rolls} of 36 rolls can pin one "
            "after {best}, and {rolls} after {played}.",
            **plays.plays,
            rolls=rolls,
            best_rolls=best_rolls,
        )
        yield Finding(Idea.PIN, 0.004 * (best_rolls - rolls), (sentence,))
