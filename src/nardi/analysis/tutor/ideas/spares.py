"""Spare checkers: as builders, slots and spare moves, and not stacked or played out of the game."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from nardi.analysis.tutor.board import Board
from nardi.analysis.tutor.comparison import Comparison
from nardi.analysis.tutor.explanation import Finding, Idea
from nardi.game.kernels.state import States
from nardi.game.sides import BAR, HOME, POINTS
from nardi.i18n import Message

KEY_POINTS = range(3, 10)
"""In a game with hitting, the points that make a prime."""
DEEPEST_USEFUL = 3
TALL_STACK = 4
NOTABLE_ROLLS = 3


def find(plays: Comparison) -> Iterator[Finding]:
    played, best = plays.played.board, plays.best.board
    if played.position.opponent == best.position.opponent and played.pins == best.pins:
        yield from _builders(plays)
        yield from _timing(plays)
        yield from _aim(plays) if best.on_their_bar else ()
    yield from _out_of_play(plays)
    yield from _unstack(plays)


def _builders(plays: Comparison) -> Iterator[Finding]:
    played, best = plays.played.board, plays.best.board
    blocking = [p for p in (KEY_POINTS if plays.rules.hitting else POINTS) if best.is_in_the_way(p)]
    # With nobody to block, a home point is still worth slotting for a later hit.
    useful = blocking or [p for p in KEY_POINTS if p <= HOME and plays.rules.hitting]
    # A point that one of the plays has already made would count for the other.
    wanted = set(useful) - played.held - best.held
    if len(played.held & set(useful)) > len(best.held & set(useful)):
        return
    rolls, best_rolls = (b.rolls_that_make(wanted, b.held & set(useful)) for b in (played, best))
    if not _is_clearly_more(best_rolls, rolls):
        return
    sentence = Message(
        "Builders: as the board stands, {best_rolls} of 36 rolls add a blocking point after "
        "{best}, and {rolls} after {played}.",
        **plays.plays,
        rolls=rolls,
        best_rolls=best_rolls,
    )
    weight = (0.004 if plays.rules.hitting else 0.0025) * (best_rolls - rolls)
    slots = [p for p in wanted if p <= HOME + 1 and best.mine[p] > played.mine[p]]
    if slots and not plays.before.mine[point := max(slots)]:
        slot = Message(
            "{best} slots the {point}-point, to cover it next turn.",
            best=plays.plays["best"],
            point=point,
        )
        yield Finding(Idea.SLOT, weight, (slot, sentence) if blocking else (slot,), (point,))
    elif blocking:
        yield Finding(Idea.BUILDERS, weight, (sentence,), _only_in(best, played))


def _timing(plays: Comparison) -> Iterator[Finding]:
    """Whether the next roll can be played without opening the points that both plays hold."""
    played, best = plays.played.board, plays.best.board
    last = KEY_POINTS[-1] if plays.rules.hitting else plays.rules.head - 1
    kept = [
        point
        for point in sorted(played.held & best.held, reverse=True)
        if point <= last and best.is_in_the_way(point)
    ]

    def opens_one(ends: States) -> NDArray[np.bool_]:
        return np.asarray(~best.held_in(ends)[:, kept].all(axis=1))

    rolls, best_rolls = played.rolls_that_must(opens_one), best.rolls_that_must(opens_one)
    is_waiting = not plays.rules.hitting or best.back_checkers
    if is_waiting and _is_clearly_more(rolls, best_rolls) and len(best.held) >= len(played.held):
        sentence = Message(
            "Timing: keep spare moves. As the board stands, {rolls} of 36 rolls force a blocking "
            "point open after {played}, and {best_rolls} after {best}.",
            **plays.plays,
            rolls=rolls,
            best_rolls=best_rolls,
        )
        yield Finding(Idea.TIMING, 0.004 * (rolls - best_rolls), (sentence,))


def _aim(plays: Comparison) -> Iterator[Finding]:
    """With the opponent on the bar, their blots are likely to be where they are next turn."""
    played, best = plays.played.board, plays.best.board

    def hits_another(ends: States) -> NDArray[np.bool_]:
        return np.asarray(ends["opponent"][:, BAR] > best.on_their_bar)

    rolls, best_rolls = played.rolls_that_can(hits_another), best.rolls_that_can(hits_another)
    if _is_clearly_more(best_rolls, rolls):
        sentence = Message(
            "Aim at the next blot while the opponent is on the bar: as the board stands, "
            "{best_rolls} of 36 rolls hit again after {best}, and {rolls} after {played}.",
            **plays.plays,
            rolls=rolls,
            best_rolls=best_rolls,
        )
        yield Finding(Idea.SECOND_CHECKER, 0.004 * (best_rolls - rolls), (sentence,))


def _out_of_play(plays: Comparison) -> Iterator[Finding]:
    """The play made takes a checker beyond every point that is still worth making."""
    played, best, before = plays.played.board, plays.best.board, plays.before
    open_points = [p for p in POINTS if p not in played.held and not played.is_closed(p)]
    if plays.rules.hitting:
        deepest = min((p for p in open_points if p >= DEEPEST_USEFUL), default=0)
        # Behind an opposing anchor, even a point that is made blocks nothing.
        anchor = next((p for p in POINTS[:HOME] if before.theirs(p)), 0) * (not before.on_their_bar)
        anchor *= before.is_closed(anchor)
        limit = min(deepest, DEEPEST_USEFUL + 1) if deepest <= KEY_POINTS[-1] else 0
        deep = range(1, max(limit, min(anchor, DEEPEST_USEFUL + 1)))
        idle = [p for p in deep if played.mine[p] != 2 or p < min(anchor, DEEPEST_USEFUL)]
    else:
        # The checker must have been able to reach a point that blocks somebody.
        kept_on = max(_only_in(best, played), default=0)
        better = (p for p in open_points if p <= kept_on and played.is_in_the_way(p))
        deep = range(1, min(min(better, default=0), DEEPEST_USEFUL + 1))
        needed = {p: 1 if p in played.pins else plays.rules.holders for p in deep}
        works = {p for p in deep if p in played.pins or played.is_in_the_way(p)}
        idle = [p for p in deep if played.mine[p] > needed[p] or p not in works]
    more = sum(played.mine[p] - best.mine[p] for p in deep)
    # A hit has a purpose of its own, and depth is not the point where both plays go deep.
    idle = [p for p in idle if not before.theirs(p)]
    buried = [p for p in idle if played.mine[p] > max(best.mine[p], before.mine[p])]
    is_as_deep = any(best.mine[p] > before.mine[p] for p in range(1, max(buried, default=0) + 1))
    if more > 0 and buried and played.pips_to_come_home and not is_as_deep:
        sentence = Message(
            "{played} buries a checker on the {point}-point, where it can no longer help to make "
            "a better one. {best} keeps it in play.",
            **plays.plays,
            point=buried[0],
        )
        yield Finding(
            Idea.OUT_OF_PLAY,
            0.038 * more,
            (sentence,),
            (buried[0],),
        )


def _unstack(plays: Comparison) -> Iterator[Finding]:
    played, best = plays.played.board, plays.best.board
    tall = TALL_STACK + plays.rules.holders - 1
    points = POINTS[DEEPEST_USEFUL : plays.rules.head - 1]
    stacks = [p for p in points if played.mine[p] >= tall and played.mine[p] > best.mine[p]]
    if stacks:
        point = max(stacks, key=played.mine.__getitem__)
        sentence = Message(
            "{played} leaves a stack of {stack} on the {point}-point, where spare checkers do "
            "little. {best} spreads them.",
            **plays.plays,
            point=point,
            stack=played.mine[point],
        )
        if max(best.mine[p] for p in points) <= played.mine[point]:
            yield Finding(Idea.UNSTACK, 0.015, (sentence,), (point,))


def _is_clearly_more(rolls: int, other: int) -> bool:
    return rolls - other >= max(NOTABLE_ROLLS, other / 4)


def _only_in(board: Board, other: Board) -> tuple[int, ...]:
    return tuple(point for point in POINTS if board.mine[point] > other.mine[point])
