"""Hitting: to gain in the race, for tempo, and in a blitz."""

from collections.abc import Iterator

from nardi.analysis.tutor import events
from nardi.analysis.tutor.comparison import Comparison
from nardi.analysis.tutor.explanation import Finding, Idea
from nardi.game.sides import HOME, POINTS
from nardi.i18n import Message

ZONE = 11
"""Checkers up to this point can join an attack in the home board."""
DEEP_POINT = 2
"""Points up to this one are not worth a fight."""
BLITZ_CHECKERS = 9
NOTABLE_ROLLS = 6
NOTABLE_PIPS = 3


def find(plays: Comparison) -> Iterator[Finding]:
    played, best = plays.played.board, plays.best.board
    points = [point for point in POINTS if played.theirs(point) and not best.theirs(point)]
    more, pips = best.on_their_bar - played.on_their_bar, best.lead - played.lead
    if not points or more < 0:
        return
    point = max(points)
    reason = _purpose(plays, point) if more and point <= HOME + 2 else None
    # A hit in the home board gains too few pips for the race to be its reason.
    if not reason and point > HOME and (more or pips >= NOTABLE_PIPS):
        reason = _race_gain(plays, point)
    if reason:
        idea, sentence = reason
        yield Finding(idea, 0.15 * bool(more) + 0.01 * pips, (sentence,), (point,))
    elif not more:
        yield from _better_place(plays, point)
    elif point > DEEP_POINT and best.mine[point]:
        yield _fight(plays, point, 0.15)
    elif best.on_their_bar == 1:
        sentence = Message(
            "Take away half the roll: after {best} the opponent must spend a die on entering, "
            "and after {played} both dice are free.",
            **plays.plays,
        )
        yield Finding(Idea.TEMPO, 0.025, (sentence,), (point,))


def _better_place(plays: Comparison, point: int) -> Iterator[Finding]:
    """Both plays hit, the better one on a home point that is more worth fighting for."""
    played, best = plays.played.board, plays.best.board
    others = [other for other in POINTS if best.theirs(other) and not played.theirs(other)]
    if point <= HOME and len(others) == 1 and not point < others[0] <= HOME + 1:
        yield _fight(plays, point, 0.04)


def _fight(plays: Comparison, point: int, weight: float) -> Finding:
    sentence = Message(
        "Hit where it matters: {best} fights for the {point}-point, and {played} leaves the "
        "opposing checker there.",
        **plays.plays,
        point=point,
    )
    return Finding(Idea.CONTAINMENT, weight, (sentence,), (point,))


def _race_gain(plays: Comparison, point: int) -> tuple[Idea, Message]:
    return Idea.HIT, Message(
        "Hit: {best} sends a checker back from the {point}-point, which leaves the opponent {pips} "
        "pips to go instead of {played_pips}.",
        best=plays.plays["best"],
        point=point,
        pips=plays.best.board.position.pips[1],
        played_pips=plays.played.board.position.pips[1],
    )


def _purpose(plays: Comparison, point: int) -> tuple[Idea, Message] | None:
    """What a hit in or near the home board is for, since it gains little in the race."""
    best = plays.best.board
    in_zone = sum(best.mine[1 : ZONE + 1])
    threats, freed = (
        plays.swing(events.hits_or_makes_a_point),
        plays.swing(events.anchors_or_escapes),
    )
    if in_zone >= BLITZ_CHECKERS and (best.on_their_bar > 1 or best.home_points > 2):
        return Idea.BLITZ, Message(
            "Attack: {best} hits on the {point}-point, with {in_zone} checkers in or near the home "
            "board to follow up. Opposing checkers on the bar: {on_bar}. Home points closed: "
            "{closed}.",
            best=plays.plays["best"],
            point=point,
            in_zone=in_zone,
            on_bar=best.on_their_bar,
            closed=best.home_points,
        )
    if threats.played - threats.best >= NOTABLE_ROLLS:
        return Idea.TEMPO, Message(
            "Tempo: {best} hits, so the opponent must enter first. The best reply then hits or "
            "makes a point with {best_rolls} of 36 rolls, against {rolls} after {played}.",
            **plays.plays,
            rolls=threats.played,
            best_rolls=threats.best,
        )
    if freed.played - freed.best >= NOTABLE_ROLLS and point > DEEP_POINT:
        return Idea.CONTAINMENT, Message(
            "{best} hits to fight for the {point}-point. Without that hit, the back checkers "
            "anchor or escape with {rolls} of 36 rolls, and after it with {best_rolls}.",
            best=plays.plays["best"],
            point=point,
            rolls=freed.played,
            best_rolls=freed.best,
        )
    return None
