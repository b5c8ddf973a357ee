"""Blots: the shots that they leave now, and those that the next roll may force."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from nardi.analysis.tutor import events
from nardi.analysis.tutor.board import OPPOSING_BAR_POINT, Board
from nardi.analysis.tutor.comparison import Candidate, Comparison, Swing
from nardi.analysis.tutor.explanation import Finding, Idea
from nardi.game.dice import FACES
from nardi.game.kernels.state import States
from nardi.game.sides import BAR, HOME, POINTS, rearmost
from nardi.i18n import Message

STRONG_BOARD = 4
WEAK_BOARD = 2
NOTABLE_ROLLS = 4


def find(plays: Comparison) -> Iterator[Finding]:
    if plays.best.board.on_their_bar > plays.played.board.on_their_bar:
        return  # a hit takes shots away, and is itself the idea
    shots = plays.swing(events.hits)
    more = shots.played - shots.best
    if shots.equity > 0 and (more >= NOTABLE_ROLLS or 0 < more >= shots.best / 2):
        yield _fewer_shots(plays, shots)
    elif shots.equity > 0 and shots.played:
        yield from _cheaper_shots(plays, shots)
    if plays.swings and not plays.before.back_checkers and more <= 0:
        yield from _next_turn(plays, shots)


def _fewer_shots(plays: Comparison, shots: Swing) -> Finding:
    played, best = plays.played.board, plays.best.board
    targets = _targets(plays.played)
    new = [point for point in targets if point not in _targets(plays.best)] or targets
    counts = Message(
        "After {played} the best reply hits with {rolls} of 36 rolls, and after {best} with "
        "{best_rolls}.",
        **plays.plays,
        rolls=shots.played,
        best_rolls=shots.best,
    )
    if played.on_their_bar > best.on_their_bar == plays.before.on_their_bar:
        idea, lead = Idea.NEEDLESS_HIT, Message("The hit is not worth the risk.")
    elif duplicated := _duplication(plays):
        idea, lead = Idea.DUPLICATION, duplicated
    elif min(new) >= OPPOSING_BAR_POINT:
        idea = Idea.UNDER_THE_GUN
        lead = Message("The back checker on the {point}-point invites an attack.", point=new[0])
    elif _could_wait(plays) and not shots.best:
        idea, lead = Idea.PAY_LATER, Message("Pay later: there is no need to leave a shot yet.")
    else:
        idea, lead = (
            Idea.SAFETY,
            Message("The blot on the {point}-point is too exposed.", point=new[0]),
        )
    return Finding(idea, shots.equity, (lead, counts, *_their_board(played)), tuple(new[:2]))


def _cheaper_shots(plays: Comparison, shots: Swing) -> Iterator[Finding]:
    """Both plays are hit about as often, but the hits are worse after the one that was made."""
    played, best = plays.played.board, plays.best.board
    points = tuple(point for point in played.blots if point not in best.blots)
    pointed = plays.swing(events.points_on_a_blot)
    if pointed.played - pointed.best >= NOTABLE_ROLLS and pointed.equity > 0:
        sentence = Message(
            "Under the gun: the best reply makes a point on a blot with {rolls} of 36 rolls after "
            "{played}, and with {best_rolls} after {best}.",
            **plays.plays,
            rolls=pointed.played,
            best_rolls=pointed.best,
        )
        yield Finding(Idea.UNDER_THE_GUN, max(pointed.equity, shots.equity), (sentence,), points)
    elif len(played.blots) > max(len(best.blots), 1):
        sentence = Message(
            "Too many blots: {played} leaves {blots} within the opponent's reach, and {best} "
            "leaves {best_blots}, so one hit can lead to more.",
            **plays.plays,
            blots=len(played.blots),
            best_blots=len(best.blots),
        )
        yield Finding(Idea.SAFETY, shots.equity, (sentence, *_their_board(played)), points)
    elif shots.played - shots.best >= 2 and set(_targets(plays.best)) <= set(played.blots):
        yield _fewer_shots(plays, shots._replace(equity=shots.equity / 4))


def _next_turn(plays: Comparison, shots: Swing) -> Iterator[Finding]:
    played, best = plays.played.board, plays.best.board
    if played.position.opponent != best.position.opponent:
        return
    forced, best_forced = (each.rolls_that_must(_leaves_a_blot) for each in (played, best))
    later = Message(
        "As the board stands, {rolls} of 36 rolls leave a blot next turn after {played}, and "
        "{best_rolls} after {best}.",
        **plays.plays,
        rolls=forced,
        best_rolls=best_forced,
    )
    rear = max(plays.before.held, default=0)
    is_notable = forced - best_forced >= NOTABLE_ROLLS
    if shots.best > shots.played and rear in played.held - best.held:
        pay = Message(
            "Pay now: the {point}-point must be cleared some time, and {best} starts on it "
            "at once.",
            best=plays.plays["best"],
            point=rear,
        )
        weak = weak_board(best)
        weight = 0.03 + 0.04 * is_notable + 0.04 * bool(weak)
        yield Finding(Idea.PAY_NOW, weight, (pay, *[later] * is_notable, *weak), (rear,))
    elif forced - best_forced >= 2 and shots.best == shots.played:
        lead = Message("Think of the next roll.")
        yield Finding(Idea.CLEARING, 0.01 * (forced - best_forced), (lead, later))
    elif shots.best == shots.played and rear in played.held and not any(best.mine[rear:]):
        lead = Message(
            "Clear from the rear: {best} empties the {point}-point while the roll allows it.",
            best=plays.plays["best"],
            point=rear,
        )
        yield Finding(Idea.CLEARING, 0.02, (lead,), (rear,))


def _leaves_a_blot(ends: States) -> NDArray[np.bool_]:
    """Whether a lone checker stands where an opposing one has still to pass."""
    has_one_behind = np.cumsum(ends["opponent"][:, ::-1], axis=1)[:, : BAR - 1] > 0
    return np.asarray(((ends["mover"][:, 1:BAR] == 1) & has_one_behind).any(axis=1))


def _targets(candidate: Candidate) -> list[int]:
    """The blots that some best reply hits, the most often hit first."""
    mine, replies = candidate.board.mine, candidate.replies.values()
    times = {
        p: sum(not reply.position.mover[p] for reply in replies) for p in POINTS if mine[p] == 1
    }
    return sorted(filter(times.__getitem__, times), key=lambda point: -times[point])


def _duplication(plays: Comparison) -> Message | None:
    """The better play has as many blots, but one number is needed to hit two of them."""
    played, best = plays.played.board, plays.best.board
    if best.on_their_bar or len(best.blots) < len(played.blots):
        return None
    targets = [point for point in _targets(plays.best) if point <= OPPOSING_BAR_POINT]
    for die in FACES:
        twice = [point for point in targets if best.behind(point, die)]
        if len(twice) > 1 and any(played.mine[point] != 1 for point in twice[:2]):
            return Message(
                "Duplication: after {best} the opponent needs the same number, {die}, to hit on "
                "the {point}-point and on the {other_point}-point.",
                best=plays.plays["best"],
                die=die,
                point=twice[0],
                other_point=twice[1],
            )
    return None


def _could_wait(plays: Comparison) -> bool:
    """The play made gave up the rearmost point on the way home, and the better one kept it."""
    rear = rearmost(plays.before.mine)
    is_kept = rear in plays.best.board.held and rear not in plays.played.board.held
    return is_kept and not plays.before.back_checkers


def _their_board(board: Board) -> tuple[Message, ...]:
    closed = board.opposing.home_points
    if closed < STRONG_BOARD:
        return ()
    return (Message("Against a home board of {closed} points, a hit is costly.", closed=closed),)


def weak_board(board: Board) -> tuple[Message, ...]:
    """A sentence on why a risk can be afforded, if the opposing home board gives a reason."""
    blots = board.position.opponent[1 : HOME + 1].count(1)
    if not blots or board.opposing.home_points - blots > WEAK_BOARD:
        return ()
    sentence = Message.plural(
        "The better play can afford its risk while the opposing home board has {count} blot.",
        "The better play can afford its risk while the opposing home board has {count} blots.",
        count=blots,
    )
    return (sentence,)
