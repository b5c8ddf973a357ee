"""Getting round in games without hitting: the head and the rear checkers."""

from collections.abc import Iterator

from nardi.analysis.tutor.comparison import Comparison
from nardi.analysis.tutor.explanation import Finding, Idea
from nardi.analysis.tutor.phrases import gets_moving, hemmed_in, left_on_head
from nardi.game.sides import HOME, POINTS
from nardi.i18n import Message

NOTABLE_ROLLS = 5
CROWDED_HEAD = 3


def find(plays: Comparison) -> Iterator[Finding]:
    yield from _head(plays)
    yield from _rear_checkers(plays)
    yield from _mobility(plays)


def _head(plays: Comparison) -> Iterator[Finding]:
    head = plays.rules.head
    left, best_left = plays.played.board.mine[head], plays.best.board.mine[head]
    if best_left >= left or left < 2:
        return
    hemmed = hemmed_in(plays, head)
    if plays.rules.head_limit != 1:
        if left >= CROWDED_HEAD:
            lead = Message("Bring checkers off the head, where they do no work.")
            weight = 0.03 + 0.015 * len(hemmed)
            yield Finding(Idea.HEAD, weight, (lead, left_on_head(plays), *hemmed), (head,))
        return
    sentence = Message(
        "Play off the head: only one checker may leave it each turn, so a turn without one is "
        "lost for good. {played} leaves {left} there, and {best} leaves {best_left}.",
        **plays.plays,
        left=left,
        best_left=best_left,
    )
    yield Finding(Idea.HEAD, 0.07 + 0.02 * len(hemmed), (sentence, *hemmed), (head,))


def _rear_checkers(plays: Comparison) -> Iterator[Finding]:
    """The rearmost point on which the plays differ is one that the better play leaves."""
    played, best = plays.played.board, plays.best.board
    point = max(p for p in POINTS if played.mine[p] != best.mine[p])
    left, best_left, before = (board.mine[point] for board in (played, best, plays.before))
    is_queue = point == plays.rules.head and left >= (
        2 if plays.rules.head_limit == 1 else CROWDED_HEAD
    )
    if is_queue or best_left >= min(left, before) or point in played.pins - best.pins:
        return
    ahead = sum(played.is_closed(p) for p in range(HOME + 1, point))
    behind = sum(played.mine[point + 1 :])
    # The play made may have freed a checker that was just as hemmed in.
    freed = [p for p in POINTS if played.mine[p] < min(best.mine[p], plays.before.mine[p])]
    numbers = len(played.open_numbers(point))
    is_tighter = all(len(played.open_numbers(other)) > numbers for other in freed)
    landings = [p for p in range(1, point) if best.mine[p] > played.mine[p]]
    gets_out = any(p <= HOME or len(best.open_numbers(p)) > numbers for p in landings)
    if hemmed := hemmed_in(plays, point) * (is_tighter and gets_out):
        lead, weight = gets_moving(plays, point), 0.015 * (HOME - numbers)
    elif ahead >= 3 and behind <= 2:
        weight = 0.04 - 0.008 * behind
        lead = Message(
            "Bring the rear checkers along: {best} moves one from the {point}-point, where it had "
            "{ahead} opposing points still to pass.",
            best=plays.plays["best"],
            point=point,
            ahead=ahead,
        )
    else:
        return
    if before - best_left > 1:
        lead = Message(
            "Do not leave checkers behind: {played} leaves {left} on the {point}-point, and {best} "
            "leaves {best_left}.",
            **plays.plays,
            point=point,
            left=left,
            best_left=best_left,
        )
    yield Finding(Idea.ESCAPE, weight, (lead, *hemmed), (point,))


def _mobility(plays: Comparison) -> Iterator[Finding]:
    if plays.played.board.has_pins or plays.best.board.has_pins:
        return  # dice that cannot be played may then be a gain
    rolls, best_rolls = plays.played.board.rolls_cut_short, plays.best.board.rolls_cut_short
    # Lost dice can help a player who waits, unless the opponent gets them or there is a hurry.
    each = 0.008 if plays.rules.handover != "none" or plays.rules.extra_roll else 0.003
    if rolls - best_rolls >= (2 if plays.rules.handover != "none" else NOTABLE_ROLLS):
        sentence = Message(
            "Keep the numbers playable: as the board stands, {rolls} of 36 rolls cannot be played "
            "in full after {played}, and {best_rolls} after {best}.",
            **plays.plays,
            rolls=rolls,
            best_rolls=best_rolls,
        )
        yield Finding(Idea.MOBILITY, each * (rolls - best_rolls), (sentence,))
