"""Points in games without hitting: what each one blocks, and whom it serves."""

from collections.abc import Iterator

from nardi.analysis.tutor import events
from nardi.analysis.tutor.board import Board
from nardi.analysis.tutor.comparison import Comparison, Swing
from nardi.analysis.tutor.explanation import Finding, Idea
from nardi.analysis.tutor.phrases import blocked_number, holds, longer_row
from nardi.game.dice import FACES
from nardi.game.sides import HOME
from nardi.i18n import Message

SHORTEST_BLOCK = 4
LONG_BLOCK = 6
SHORTEST_WALL = 3
LEAST_WORTH = 0.015
NOTABLE_ROLLS = 6
WAITING_TO_BE_BLOCKED = 4


def find(plays: Comparison) -> Iterator[Finding]:
    """The points that only the better play holds, weighed by what the engine gives for them."""
    played, best, head = plays.played, plays.best, plays.rules.head
    gained = {
        point: max(best.worth_of(point), min(_contest(plays, point).equity, plays.loss))
        for point in best.board.held - played.board.held - best.board.pins
    }
    opened = played.board.held - best.board.held - played.board.pins - {head}
    lost = [played.worth_of(point) for point in opened]
    given_up = sum(max(worth, 0) for worth in lost) / max(len(gained), 1)
    for point, worth in gained.items():
        if not best.board.is_in_the_way(point):
            continue
        weight = max(worth - given_up, worth / 3)
        # A long block wins so often that the engine's figure for one of its points says little.
        if point in best.board.block and len(best.board.block) >= LONG_BLOCK and longer_row(plays):
            yield from _uses(plays, point, max(weight, plays.loss))
        elif worth > min(given_up, LEAST_WORTH):
            yield from _uses(plays, point, weight)
        elif not plays.rules.pinning and (outpost := _outpost(best.board, point)):
            yield Finding(Idea.OUTPOST, LEAST_WORTH, (holds(plays, point), outpost), (point,))
        elif more := _more_points(plays):
            yield Finding(Idea.BLOCK_NUMBERS, LEAST_WORTH, (holds(plays, point), more), (point,))


def _uses(plays: Comparison, point: int, weight: float) -> Iterator[Finding]:
    board, lead = plays.best.board, holds(plays, point)
    urgency = _urgency(plays, point)
    taken = _taken(plays, point) + _wall(plays, point) + urgency
    if point in board.block and len(board.block) >= SHORTEST_BLOCK and (row := longer_row(plays)):
        idea = Idea.HOLD_BLOCK if point in plays.before.held else Idea.BUILD_BLOCK
        if plays.rules.unblock:  # a row may then lock in every checker, and is called a prime
            idea = Idea.PRIME
        yield Finding(idea, weight, (lead, row, *_locked_in(plays), *taken), board.block)
        return
    idea, use = _use(board, point, is_contested=bool(taken))
    if not (use or taken):
        use = [Message("It is one landing place fewer for the opposing checkers behind it.")]
        weight /= 2
    # What both plays achieve is no reason for one of them.
    alike = [p for p in _rival_points(plays) if _serves(plays.played.board, p, idea, bool(taken))]
    if alike and (more := _more_points(plays)):
        use = [more]
    elif alike and not urgency:
        trade = Message(
            "The other play holds the {other_point}-point instead, which does such work too but is "
            "worth less here.",
            other_point=alike[0],
        )
        if plays.played.worth_of(alike[0]) >= plays.best.worth_of(point):
            return
        taken, weight = [*taken, trade], weight / 2
    yield Finding(idea, weight, (lead, *use, *taken), (point,))


def _use(board: Board, point: int, is_contested: bool) -> tuple[Idea, list[Message]]:
    """The main work that a point does."""
    rules = board.rules
    from_head, from_their_head = rules.head - point, rules.head - rules.opposing_point(point)
    waiting, they_wait = board.mine[rules.head], board.position.opponent[rules.head]
    blocks = blocked_number(board, point)
    # One checker on a head matters less than a number that the point blocks elsewhere.
    fewest = 2 if blocks else 1
    if from_head in FACES and waiting >= fewest:
        use = Message.plural(
            "It is the landing place for a {die} from the head, where {count} checker waits.",
            "It is the landing place for a {die} from the head, where {count} checkers wait.",
            count=waiting,
            die=from_head,
        )
        return Idea.LANDING_PLACE, [use]
    if from_their_head in FACES and they_wait >= fewest:
        use = Message.plural(
            "It blocks a {die} from the opposing head, where {count} checker waits.",
            "It blocks a {die} from the opposing head, where {count} checkers wait.",
            count=they_wait,
            die=from_their_head,
        )
        return Idea.BLOCK_HEAD, [use]
    if passage := _passage(board, point):
        return Idea.PASSAGE, [*passage, *blocks]
    if not is_contested and (outpost := _outpost(board, point)):
        return Idea.OUTPOST, [outpost]
    return Idea.BLOCK_NUMBERS, blocks


def _serves(board: Board, point: int, idea: Idea, is_contested: bool) -> bool:
    """Whether a point does this work. One with other work to do may block a number as well."""
    blocks_too = idea is Idea.BLOCK_NUMBERS and bool(blocked_number(board, point))
    return blocks_too or _use(board, point, is_contested)[0] is idea


def _rival_points(plays: Comparison) -> list[int]:
    """The points in the opponent's way that only the play made holds."""
    played = plays.played.board
    return sorted(_blocking(played) - plays.best.board.held - {plays.rules.head})


def _blocking(board: Board) -> set[int]:
    return set(filter(board.is_in_the_way, board.held))


def _more_points(plays: Comparison) -> Message | None:
    held, best_held = len(_blocking(plays.played.board)), len(_blocking(plays.best.board))
    if best_held <= held:
        return None
    return Message(
        "Points held in the opponent's way: {best_held} after {best}, and {held} after {played}.",
        **plays.plays,
        held=held,
        best_held=best_held,
    )


def _locked_in(plays: Comparison) -> list[Message]:
    board = plays.best.board
    if not len(plays.played.board.block) < len(FACES) <= len(board.block):
        return []
    behind = sum(board.position.opponent[board.rules.opposing_point(board.block[0]) + 1 :])
    return [
        Message.plural(
            "No die jumps six points, so {count} opposing checker is locked in.",
            "No die jumps six points, so {count} opposing checkers are locked in.",
            count=behind,
        )
    ]


def _passage(board: Board, point: int) -> list[Message]:
    """The point is a step for checkers behind it, in a stretch that the opponent is closing."""
    behind = sum(board.mine[point + 1 :])
    closed = sum(board.is_closed(point + step) for step in range(-3, 4))
    if point <= HOME or behind < 2 or closed < 3:
        return []
    return [
        Message(
            "It is a stepping stone between the opposing points for the {behind} checkers that "
            "have still to pass.",
            behind=behind,
        )
    ]


def _outpost(board: Board, point: int) -> Message | None:
    """The point is within reach of those that would block the opposing head."""
    rules = board.rules
    targets = {rules.opposing_point(rules.head - die) for die in FACES} - board.held
    numbers = [die for die in FACES if point - die in targets and not board.theirs(point - die)]
    if len(numbers) < 2 or board.position.opponent[rules.head] < WAITING_TO_BE_BLOCKED:
        return None
    return Message(
        "It is an outpost, from which these numbers reach free points in front of the opposing "
        "head: {numbers}.",
        numbers=", ".join(map(str, numbers)),
    )


def _wall(plays: Comparison, point: int) -> list[Message]:
    """The point would join opposing points into a row that the player has still to pass."""
    board, top, bottom = plays.played.board, point, point
    while board.is_closed(top + 1):
        top += 1
    while board.is_closed(bottom - 1):
        bottom -= 1
    row, behind = top - bottom + 1, sum(board.mine[top + 1 :])
    is_wall = row >= SHORTEST_WALL and top >= HOME  # deeper in the home, nobody needs to pass it
    if not is_wall or not behind or not _rolls_to_reach(board, point):
        return []
    return [
        Message.plural(
            "In the opponent's hands it would make a wall of {row}, with {count} checker still "
            "to pass it.",
            "In the opponent's hands it would make a wall of {row}, with {count} checkers still "
            "to pass it.",
            count=behind,
            row=row,
        )
    ]


def _urgency(plays: Comparison, point: int) -> list[Message]:
    """The other play holds a point too, but one that the opponent is further from taking."""
    played, best = plays.played.board, plays.best.board
    rivals = {other: _rolls_to_reach(best, other) for other in _rival_points(plays)}
    if not rivals:
        return []
    other, rolls = max(rivals, key=rivals.__getitem__), _rolls_to_reach(played, point)
    if rolls - rivals[other] < NOTABLE_ROLLS:
        return []
    return [
        Message(
            "The point in dispute comes first: left open, the opponent can occupy it with {rolls} "
            "of 36 rolls, and the {other_point}-point with {best_rolls}.",
            rolls=rolls,
            other_point=other,
            best_rolls=rivals[other],
        )
    ]


def _rolls_to_reach(board: Board, point: int) -> int:
    theirs = board.rules.opposing_point(point)
    return board.opposing.rolls_that_can(lambda ends: board.held_in(ends)[:, theirs])


def _contest(plays: Comparison, point: int) -> Swing:
    return plays.swing(events.takes(point, plays.rules))


def _taken(plays: Comparison, point: int) -> list[Message]:
    rolls = _contest(plays, point).played
    if rolls < NOTABLE_ROLLS:
        return []
    return [
        Message(
            "After {played} the best reply takes that point with {rolls} of 36 rolls.",
            played=plays.plays["played"],
            rolls=rolls,
        )
    ]
