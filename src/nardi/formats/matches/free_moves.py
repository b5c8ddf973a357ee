"""Checkers placed without regard to the dice: a set-up, or an illegal play that stood."""

from collections.abc import Sequence

from nardi.errors import PositionError
from nardi.game.moves.notation import Hop
from nardi.game.moves.play import Step
from nardi.game.position import Position
from nardi.game.rules.options import Rules
from nardi.game.sides import BAR, OFF, POINTS
from nardi.game.state.moment import Moment


def on_roll(moment: Moment, player: int) -> Moment:
    """The same board with this player about to roll, and no opening throw to come."""
    position = moment.position if player == moment.player else moment.position.swapped()
    return Moment.from_position(
        moment.match_rules,
        position,
        player=player,
        colour=0 if moment.opening or _winner_is_to_start(moment) else moment.white ^ player,
        cube=moment.cube,
        match_length=moment.match_length,
        score=moment.score,
        crawford=moment.crawford,
        place=moment.place,
    )


def _winner_is_to_start(moment: Moment) -> bool:
    is_unplayed = moment.position == Position.start(moment.rules) and moment.colour == 0
    return moment.match_rules.winner_starts and is_unplayed


def signed_position(board: Sequence[int], rules: Rules) -> Position:
    """From 26 counts: one side's up from its own end to its bar, and the other's negative."""
    first = (0, *(max(count, 0) for count in board[1:]))
    return Position.from_counts(first, (0, *(max(-count, 0) for count in board[-2::-1])), rules)


def board_after_play(moment: Moment, board: Sequence[int]) -> Position:
    """Programs differ on whose side is positive, but a play hardly changes the opponent's."""
    position = signed_position(board, moment.rules)

    def changes(reading: Position) -> int:
        pairs = zip(reading.opponent, moment.position.opponent, strict=True)
        return sum(abs(after - before) for after, before in pairs)

    return min(position, position.swapped(), key=changes)


def position_after(moment: Moment, hops: list[Hop]) -> Position | None:
    """The board after these hops, or None if they could not even be made by hand."""
    rules, before = moment.rules, moment.position
    mover, opponent = list(before.mover), list(before.opponent)
    for source, target, _ in hops:
        mover[source] -= 1
        mover[target] += 1
        if rules.hitting and target in POINTS and opponent[landing := BAR - target] == 1:
            opponent[landing] = 0
            opponent[BAR] += 1
    shared = {p for p in POINTS if rules.pinning and mover[p] and opponent[BAR - p]}
    pinned = before.pinned[0] & shared, frozenset(BAR - p for p in shared - before.pinned[0])
    after = Position(tuple(mover), tuple(opponent), pinned)
    try:
        after.check(rules)
    except PositionError:
        return None
    return after


def hops_to(moment: Moment, after: Position) -> list[Hop]:
    """Hops that lead to a position, with a stop wherever a checker was hit on the way."""
    before, across = moment.position, moment.rules.opposing_point
    hits = {p for p in POINTS if before.opponent[across(p)] > after.opponent[across(p)]}
    sources, targets = [], []
    for point in range(BAR, OFF - 1, -1):
        change = after.mover[point] - before.mover[point]
        passing = int(point in hits and change <= 0)
        sources += [point] * (max(-change, 0) + passing)
        targets += [point] * (max(change, 0) + passing)
    return [Hop(s, t, t in hits) for s, t in zip(sources, targets, strict=True)]


def is_part_of_a_play(moment: Moment, after: Position) -> bool:
    """Whether some first steps of a legal play lead to this position."""
    paths: list[tuple[Step, ...]] = [()]
    while paths:
        longer = [(*path, step) for path in paths for step in moment.next_steps(path)]
        reached = {moment.position_after(path): path for path in longer}
        if after in reached:
            return True
        paths = list(reached.values())
    return False
