"""The back checkers in a game with hitting: anchoring, splitting, running and staying."""

from collections.abc import Iterator

from nardi.analysis.tutor.board import ADVANCED_ANCHORS, OPPOSING_BAR_POINT, Board
from nardi.analysis.tutor.comparison import Comparison
from nardi.analysis.tutor.explanation import Finding, Idea
from nardi.analysis.tutor.phrases import gets_moving, hemmed_in
from nardi.game.dice import FACES
from nardi.game.sides import BAR, HOME, rearmost
from nardi.i18n import Message

# A rough worth of an anchor on each point, for choosing which difference to speak of.
_ANCHOR_WORTH = {18: 0.11, 19: 0.1, 20: 0.14, 21: 0.13, 22: 0.09, 23: 0.06, 24: 0.02}
DEEP_ANCHORS = (23, 24)
CLEAR_LEAD = 5
CLEAR_DEFICIT = 12
NOTABLE_ROLLS = 4
SHORTEST_WALL = 3


def find(plays: Comparison) -> Iterator[Finding]:
    played, best = plays.played.board, plays.best.board
    if played.mine == best.mine:
        return
    if played.mine[OPPOSING_BAR_POINT:] != best.mine[OPPOSING_BAR_POINT:]:
        yield from _anchor(plays)
        yield from _step_up(plays)
        yield from _spread(plays)
        yield from _bid_for_an_anchor(plays)
    is_out_sooner = best.back_checkers < played.back_checkers
    if is_out_sooner or not best.has_contact:
        yield from _run(plays)
    elif best.back_checkers > played.back_checkers or _to_pass(best) > _to_pass(played) + 1:
        yield from _stay(plays)


def _to_pass(board: Board) -> int:
    """The opposing checkers that have still to get past the rearmost one."""
    return sum(board.position.opponent[BAR - rearmost(board.mine) :])


def _anchor(plays: Comparison) -> Iterator[Finding]:
    played, best = (_anchors(each.board) for each in (plays.played, plays.best))
    gain = sum(best.values()) - sum(played.values())
    if gain <= 0:
        return
    point = max(best.keys() - played.keys(), key=best.__getitem__)
    if point in plays.before.held:
        sentence = Message(
            "{played} gives up the anchor on the {point}-point too soon, and with it the back "
            "checkers' shelter from attack.",
            played=plays.plays["played"],
            point=point,
        )
    else:
        sentence = Message(
            "{best} makes an anchor on the {point}-point, which shelters the back checkers.",
            best=plays.plays["best"],
            point=point,
        )
    yield Finding(Idea.ANCHOR, gain + plays.worth_of_covering(point), (sentence,), (point,))


def _anchors(board: Board) -> dict[int, float]:
    held = (point for point in board.held if point in _ANCHOR_WORTH)
    return {point: _ANCHOR_WORTH[point] for point in held if board.is_in_the_way(point)}


def _step_up(plays: Comparison) -> Iterator[Finding]:
    """The better play has a lone back checker on a point where the other has none."""
    played, best = plays.played.board, plays.best.board
    points = [p for p in range(OPPOSING_BAR_POINT, BAR) if best.mine[p] == 1 > played.mine[p]]
    for point in points:
        wall = next(die for die in range(1, BAR) if not best.is_closed(point - die)) - 1
        if SHORTEST_WALL <= wall < HOME and best.back_checkers <= played.back_checkers:
            sentence = Message(
                "{best} has a checker at the edge of the opposing prime: from the {point}-point, "
                "a {die} jumps it.",
                best=plays.plays["best"],
                point=point,
                die=wall + 1,
            )
            yield Finding(Idea.ESCAPE, 0.025 * wall, (sentence,), (point,))
            return
    arrived = [point for point in points if not plays.before.mine[point]]
    if not arrived or _depth(best) >= _depth(played):
        return
    if best.held & set(ADVANCED_ANCHORS) or played.held & set(ADVANCED_ANCHORS):
        return
    rolls, best_rolls = (each.rolls_that_make(ADVANCED_ANCHORS, ()) for each in (played, best))
    if best_rolls - rolls >= NOTABLE_ROLLS:
        sentence = Message(
            "Get the back checkers moving: as the board stands, {best_rolls} of 36 rolls make an "
            "advanced anchor after {best}, and {rolls} after {played}.",
            **plays.plays,
            rolls=rolls,
            best_rolls=best_rolls,
        )
        yield Finding(Idea.SPLIT, 0.06, (sentence,), tuple(arrived))


def _bid_for_an_anchor(plays: Comparison) -> Iterator[Finding]:
    """A back checker steps up to an anchor point, with another behind it to cover."""
    played, best = plays.played.board, plays.best.board
    if (best.held | played.held) & set(ADVANCED_ANCHORS):
        return
    for point in reversed(ADVANCED_ANCHORS):
        is_new = best.mine[point] == 1 and not (played.mine[point] or plays.before.mine[point])
        if is_new and any(best.mine[point + 1 :]) and best.is_in_the_way(point):
            sentence = Message(
                "{best} steps up to the {point}-point, to fight for an advanced anchor while "
                "another back checker can still join it.",
                best=plays.plays["best"],
                point=point,
            )
            yield Finding(Idea.SPLIT, 0.012, (sentence,), (point,))
            return


def _spread(plays: Comparison) -> Iterator[Finding]:
    """As many checkers stay back, but the better play has them apart, or not so deep."""
    played, best = plays.played.board, plays.best.board
    rear = rearmost(played.mine)
    if best.back_checkers != played.back_checkers or rear == BAR:
        return
    stacked = [point for point in DEEP_ANCHORS if played.mine[point] == 2 and best.mine[point] < 2]
    if stacked and not _anchors(best).keys() - _anchors(played).keys():
        sentence = Message(
            "{best} has the back checkers split, so that different numbers can hit, anchor or run. "
            "{played} has two on the {point}-point, where they need the same ones.",
            **plays.plays,
            point=stacked[0],
        )
        yield Finding(Idea.SPLIT, 0.03, (sentence,), (stacked[0],))
    elif rearmost(best.mine) < rear == rearmost(plays.before.mine) and (
        hemmed := hemmed_in(plays, rear)
    ):
        yield Finding(Idea.ESCAPE, 0.04, (gets_moving(plays, rear), *hemmed), (rear,))
    elif best.mine[OPPOSING_BAR_POINT] == 1 > played.mine[OPPOSING_BAR_POINT] and (
        not plays.before.mine[OPPOSING_BAR_POINT]
    ):
        sentence = Message(
            "{best} takes a checker out of the opposing home board, to run or to make the "
            "opposing bar point.",
            best=plays.plays["best"],
        )
        yield Finding(Idea.SPLIT, 0.02, (sentence,), (OPPOSING_BAR_POINT,))


def _depth(board: Board) -> int:
    """The pips that the back checkers need to get past the opposing bar point."""
    return sum(pips * count for pips, count in enumerate(board.mine[OPPOSING_BAR_POINT:], 1))


def _run(plays: Comparison) -> Iterator[Finding]:
    played, best = plays.played.board, plays.best.board
    point = max(p for p in range(BAR + 1) if played.mine[p] > best.mine[p])
    is_last = not best.back_checkers
    if best.lead >= CLEAR_LEAD:
        sentence = Message(
            "Time to run: after {best} the race is {pips} pips to {opposing_pips}, and the side "
            "that leads wants less contact.",
            best=plays.plays["best"],
            pips=best.position.pips[0],
            opposing_pips=best.position.pips[1],
        )
        yield Finding(Idea.RUN, 0.07 + 0.04 * is_last, (sentence,), (point,))
    elif point >= OPPOSING_BAR_POINT and _is_held_back(played, point):
        sentence = Message(
            "{best} frees a back checker while the roll allows it.", best=plays.plays["best"]
        )
        hemmed = hemmed_in(plays, point)
        weight = 0.04 + 0.03 * is_last + 0.03 * len(hemmed)
        yield Finding(Idea.ESCAPE, weight, (sentence, *hemmed), (point,))


def _is_held_back(board: Board, point: int) -> bool:
    """Whether a back checker needs freeing. Outside their home, one blocked number is too few."""
    blocked = len(FACES) - len(board.open_numbers(point))
    return blocked >= (1 if point > OPPOSING_BAR_POINT else 2)


def _stay(plays: Comparison) -> Iterator[Finding]:
    played, best = plays.played.board, plays.best.board
    point = max(p for p in range(BAR + 1) if best.mine[p] > played.mine[p])
    is_kept = best.mine[point] <= plays.before.mine[point]
    if best.lead <= -CLEAR_DEFICIT and point < BAR and is_kept and best.is_in_the_way(point):
        sentence = Message(
            "Stay for a shot: the race is {pips} pips to {opposing_pips}, and the side that "
            "trails needs contact. {best} keeps a checker back on the {point}-point.",
            best=plays.plays["best"],
            point=point,
            pips=best.position.pips[0],
            opposing_pips=best.position.pips[1],
        )
        is_last = not played.back_checkers or not played.has_contact
        yield Finding(Idea.STAY_FOR_SHOT, 0.035 + 0.05 * is_last, (sentence,), (point,))
