"""The mother, the last checker on a head: a pin on her decides the game."""

from collections.abc import Iterator

from nardi.analysis.tutor import events
from nardi.analysis.tutor.comparison import Comparison
from nardi.analysis.tutor.explanation import Finding, Idea
from nardi.analysis.tutor.phrases import left_on_head
from nardi.game.sides import POINTS
from nardi.i18n import Message

DECISIVE = 10.0
"""The weight of what decides the game: no other idea is told beside it."""
LAST_FEW = 5
CLOSING_IN = 12
"""An opposing checker within so many pips of the head threatens the mother."""


def find(plays: Comparison) -> Iterator[Finding]:
    if plays.rules.mother:
        yield from _attack(plays)
        yield from _guard(plays)


def _attack(plays: Comparison) -> Iterator[Finding]:
    played, best, head = plays.played.board, plays.best.board, plays.rules.head
    point, name = plays.rules.opposing_point(head), plays.plays["best"]
    if point not in best.pins or plays.played.after.is_over:
        return
    if head in best.pinned:
        sentence = Message("{best} pins the opposing mother too, which draws the game.", best=name)
    elif not best.mine[head]:
        sentence = Message(
            "{best} wins a mars at once: the opposing mother is pinned, and the head is empty.",
            best=name,
        )
    elif point not in played.pins:
        sentence = Message(
            "{best} has the opposing mother pinned. That wins a mars, if the last checker gets "
            "off the head without being pinned too.",
            best=name,
        )
    else:
        if best.mine[head] < played.mine[head]:
            lead = Message("The opposing mother is pinned, so emptying the head wins a mars.")
            yield Finding(Idea.MOTHER, 0.1, (lead, left_on_head(plays)), (head,))
        return
    yield Finding(Idea.MOTHER, DECISIVE, (sentence,), (point,))


def _guard(plays: Comparison) -> Iterator[Finding]:
    played, best, head = plays.played.board, plays.best.board, plays.rules.head
    shots = plays.swing(events.pins_on([head]))
    if shots.played > shots.best:
        sentence = Message(
            "Guard the mother: after {played} the best reply pins her with {rolls} of 36 rolls, "
            "and after {best} with {best_rolls}.",
            **plays.plays,
            rolls=shots.played,
            best_rolls=shots.best,
        )
        yield Finding(Idea.MOTHER, max(shots.equity, plays.loss), (sentence,), (head,))
        return
    near = (p for p in POINTS if 0 < head - p <= CLOSING_IN and p not in played.pins)
    if best.mine[head] < played.mine[head] <= LAST_FEW and any(map(played.theirs, near)):
        lead = Message("Clear the head before the opponent closes in on the mother.")
        weight = 0.1 if not best.mine[head] else 0.04
        yield Finding(Idea.MOTHER, weight, (lead, left_on_head(plays)), (head,))
