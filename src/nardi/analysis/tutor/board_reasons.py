"""Differences on the board that speak for one play against another.

Each comes with a rough weight, in hundredths of a point, which only decides their order.
"""

from collections.abc import Iterator

from nardi.analysis.tutor.measures import Measures
from nardi.game.moves.play import Play
from nardi.game.sides import BAR, HOME, OFF, point_name
from nardi.i18n import Message

SHORTEST_BLOCK = 3

Reasons = Iterator[tuple[float, Message]]


def board_reasons(before: Measures, mine: Measures, best: Measures) -> Reasons:
    if mine.rules.giveaway:  # what is good in the other games is mostly bad here
        return
    if best.position.pips[0] == 0 or not (mine.has_contact or best.has_contact):
        yield from _race(mine, best)
        return
    yield from _points(before, mine, best)
    yield from _hitting(mine, best) if mine.rules.hitting else _getting_round(mine, best)
    yield from _freedom(mine, best)
    if best.borne_off > mine.borne_off or best.borne_off == 0 < best.position.opponent[OFF]:
        yield from _race(mine, best)


def _hitting(mine: Measures, best: Measures) -> Reasons:
    if (hits := best.opponents_on_bar - mine.opponents_on_bar) > 0:
        message = Message(
            "The better play hits. Opposing checkers on the bar: {best} against {played}. "
            "Your lead in the race: {best_lead} pips against {played_lead}.",
            best=best.opponents_on_bar,
            played=mine.opponents_on_bar,
            best_lead=best.lead,
            played_lead=mine.lead,
        )
        yield 8 * hits, message
    if best.shots < mine.shots:
        message = Message(
            "Rolls out of 36 that hit you: {played} after your play, {best} after the better one.",
            played=mine.shots,
            best=best.shots,
        )
        yield 0.8 * (mine.shots - best.shots), message
    if best.far_back < mine.far_back:
        message = Message(
            "Checkers still in the opponent's home or on the bar: {played} after your play, "
            "{best} after the better one.",
            played=mine.far_back,
            best=best.far_back,
        )
        yield 3, message


def _getting_round(mine: Measures, best: Measures) -> Reasons:
    if best.on_head < mine.on_head:
        message = Message(
            "Checkers left on the head: {played} after your play, {best} after the better one.",
            played=mine.on_head,
            best=best.on_head,
        )
        yield 7, message


def _points(before: Measures, mine: Measures, best: Measures) -> Reasons:
    gained, lost = best.points - mine.points, mine.points - best.points
    weight = 3 + 3 * (len(gained) - len(lost))
    if made := gained - before.points:
        message = Message(
            "Points in the opponent's way that the better play makes and yours does not: {points}.",
            points=_listed(made),
        )
        yield weight, message
    if kept := gained & before.points:
        message = Message(
            "Points in the opponent's way that your play gives up and the better one keeps: "
            "{points}.",
            points=_listed(kept),
        )
        yield weight + 1, message
    if best.block > mine.block and best.block >= SHORTEST_BLOCK:
        message = Message(
            "Your longest block, in points in a row: {played} after your play, "
            "{best} after the better one.",
            played=mine.block,
            best=best.block,
        )
        yield best.block * (best.block - mine.block) + 2, message
    if best.buried < mine.buried and best.outside:
        message = Message(
            "Checkers out of play on your points 1 and 2: {played} after your play, "
            "{best} after the better one.",
            played=mine.buried,
            best=best.buried,
        )
        yield 4 * (mine.buried - best.buried), message


def _freedom(mine: Measures, best: Measures) -> Reasons:
    if best.blocked_rolls > mine.blocked_rolls:
        message = Message(
            "Rolls out of 36 that the opponent cannot play in full: {played} after your play, "
            "{best} after the better one.",
            played=mine.blocked_rolls,
            best=best.blocked_rolls,
        )
        yield 0.6 * (best.blocked_rolls - mine.blocked_rolls), message
    if not mine.rules.hitting and (dead := set(mine.dead_numbers) - set(best.dead_numbers)):
        message = Message(
            "Numbers that you cannot play after your move, and could after the better one: "
            "{numbers}.",
            numbers=_listed(dead),
        )
        yield 5 * len(dead), message


def _race(mine: Measures, best: Measures) -> Reasons:
    if best.borne_off > mine.borne_off:
        message = Message(
            "Checkers borne off: {played} after your play, {best} after the better one.",
            played=mine.borne_off,
            best=best.borne_off,
        )
        yield 8, message
    if best.outside < mine.outside:
        message = Message(
            "Checkers not yet home: {played} after your play, {best} after the better one.",
            played=mine.outside,
            best=best.outside,
        )
        yield 5, message
    if best.pips_to_come_home < mine.pips_to_come_home:
        message = Message(
            "Pips needed to bring every checker home: {played} after your play, "
            "{best} after the better one.",
            played=mine.pips_to_come_home,
            best=best.pips_to_come_home,
        )
        yield 4, message
    gaps = (p for p in range(1, HOME + 1) if best.position.mover[p] and not mine.position.mover[p])
    if filled := {point for point in gaps if any(mine.position.mover[point:])}:
        message = Message(
            "Home points that your play leaves empty and the better one does not: {points}.",
            points=_listed(filled),
        )
        yield 2, message


def placing(played: Play, best: Play) -> Message:
    """Where nothing that is counted tells the plays apart, the checkers still do."""
    mine, better = played.after.mover, best.after.mover
    more = {point for point in range(BAR + 1) if better[point] > mine[point]}
    if not more:
        return Message("The two plays differ only in what they hit on the way.")
    return Message(
        "The better play has more checkers on {best}, where yours has them on {played}.",
        best=_listed(more),
        played=_listed({point for point in range(BAR + 1) if mine[point] > better[point]}),
    )


def _listed(points: set[int]) -> str:
    return ", ".join(map(point_name, sorted(points, reverse=True)))
