"""Open Sage as a judge of cubeless plays, at what it calls 4-ply."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from nardi import Moment, Position


def losses(moment: Moment, afters: Sequence[Position]) -> list[float]:
    """How much each of these results of the moment's roll loses against the judge's best."""
    boards = [_board(after) for after in afters]
    moves = (
        _judge()
        .checker_play(
            _board(moment.position),
            moment.dice[0],
            moment.dice[-1],
            force_boards=boards,
            jacoby=False,
        )
        .moves
    )
    equities = {tuple(move.board): move.equity for move in moves}
    ours = [equities[tuple(board)] for board in boards]
    return [max(moves[0].equity, *ours) - equity for equity in ours]


@cache
def _judge() -> Any:
    from bgsage import BgBotAnalyzer

    return BgBotAnalyzer(eval_level="4ply", cubeful=False)


def _board(position: Position) -> list[int]:
    """The opponent's bar, the mover's 24 points with the opponent negative, the mover's bar."""
    mover, opponent = position.mover, position.opponent
    return [opponent[25], *(mover[p] - opponent[25 - p] for p in range(1, 25)), mover[25]]
