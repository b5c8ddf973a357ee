"""Points in a game with hitting: primes, the home board, and containing a checker."""

from collections.abc import Iterator

from nardi.analysis.tutor import events
from nardi.analysis.tutor.board import ADVANCED_ANCHORS, OPPOSING_BAR_POINT, Board
from nardi.analysis.tutor.comparison import Comparison
from nardi.analysis.tutor.explanation import Finding, Idea
from nardi.analysis.tutor.phrases import blocked_number, holds, longer_row
from nardi.game.sides import HOME
from nardi.i18n import Message

SHORTEST_PRIME = 4
NOTABLE_ROLLS = 4

# A rough worth of holding each point, for choosing which difference to speak of.
_WORTH = {1: 0.02, 2: 0.04, 3: 0.07, 4: 0.11, 5: 0.13, 6: 0.14, 7: 0.09, 8: 0.08, 9: 0.06}
_OUTFIELD_WORTH = 0.045


def find(plays: Comparison) -> Iterator[Finding]:
    played, best = plays.played.board, plays.best.board
    gained, lost = _worths(best, played), _worths(played, best)
    if gained:
        point = max(gained, key=gained.__getitem__)
        net = sum(gained.values()) - sum(lost.values())
        prime = best.block
        # To point on a blot is to attack, unless the row is long.
        is_prime = len(prime) >= SHORTEST_PRIME + bool(plays.before.theirs(point))
        if is_prime and (row := longer_row(plays)):
            lead = holds(plays, max(gained.keys() & set(prime), default=point))
            yield Finding(Idea.PRIME, max(net, 0) + 0.02 * len(prime), (lead, row), prime)
        elif net > 0 or gained[point] > max(lost.values()):
            yield _point(plays, point, max(net, gained[point] / (2 if net > 0 else 3)))
        elif best.home_points > played.home_points:
            yield _point(plays, max(p for p in gained if p <= HOME), 0.01)
    is_anchored = best.opposing.held & set(ADVANCED_ANCHORS)
    if played.on_their_bar == best.on_their_bar and not is_anchored:
        yield from _containment(plays)


def _containment(plays: Comparison) -> Iterator[Finding]:
    freed = plays.swing(events.anchors_or_escapes)
    if freed.played - freed.best >= NOTABLE_ROLLS and freed.equity > 0:
        sentence = Message(
            "Contain the back checkers: the best reply anchors or escapes with {rolls} of 36 "
            "rolls after {played}, and with {best_rolls} after {best}.",
            **plays.plays,
            rolls=freed.played,
            best_rolls=freed.best,
        )
        yield Finding(Idea.CONTAINMENT, min(freed.equity, plays.loss) / 2, (sentence,))


def _worths(board: Board, other: Board) -> dict[int, float]:
    """The points, but for anchors, that only the first board holds and that still do some work."""
    return {
        point: _WORTH.get(point, _OUTFIELD_WORTH)
        for point in board.held - other.held
        if point < OPPOSING_BAR_POINT and (point <= HOME or board.is_in_the_way(point))
    }


def _point(plays: Comparison, point: int, weight: float) -> Finding:
    played, best = plays.played.board, plays.best.board
    idea = Idea.KEEP_POINT if point in plays.before.held else Idea.MAKE_POINT
    uses = []
    if point <= HOME and best.home_points > played.home_points:
        uses.append(
            Message(
                "That is {closed} home points against {played_closed}: a checker on the bar "
                "stays out with {best_rolls} of 36 rolls instead of {rolls}.",
                closed=best.home_points,
                played_closed=played.home_points,
                best_rolls=best.home_points**2,
                rolls=played.home_points**2,
            )
        )
    elif lower := [other for other in played.held - best.held if other < min(point, 4)]:
        uses.append(
            Message(
                "It is worth more than the {other_point}-point, which is too deep to do as much.",
                other_point=max(lower),
            )
        )
    if point > HOME:
        uses += blocked_number(best, point, least=3)
        if any(best.mine[point + 1 :]):
            uses.append(Message("It is a safe landing place for the checkers behind it."))
    weight += plays.worth_of_covering(point)
    return Finding(idea, weight, (holds(plays, point), *uses), (point,))
