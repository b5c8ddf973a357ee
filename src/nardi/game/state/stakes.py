"""What is at stake: when the cube may be turned, what may be resigned, and what a win is worth."""

from functools import lru_cache

import numpy as np

from nardi.game.kernels.packed_rules import pack
from nardi.game.kernels.scoring import HOME_MARS, KOKS, MARS, SINGLE, mother_decides, points_lost
from nardi.game.kernels.state import WHITE
from nardi.game.position import Position
from nardi.game.rules.options import Rules
from nardi.game.scoring.cube import MAX_CUBE
from nardi.game.scoring.result import Ending, Result
from nardi.game.sides import OFF
from nardi.game.state.snapshot import Snapshot
from nardi.game.turn.due import Decision, Why
from nardi.game.turn.packing import Turn, as_record, pack_boards, pack_state, unpack_boards
from nardi.i18n import Message


def why_no_double(moment: Snapshot) -> Message | None:
    if moment.rules.cube == "none":
        return Message("This game is played without a cube.")
    if moment.due.kind is not Decision.ROLL:
        return Message("You may double only before your own roll.")
    if moment.crawford:
        return Message("There is no doubling in the Crawford game.")
    if moment.cube.owner not in (None, moment.player):
        return Message("The opponent owns the cube.")
    if moment.turn.why is Why.LAST_ROLL:
        return Message("Nobody doubles once White has borne off.")
    if moment.cube.value * 4 > MAX_CUBE:  # leaves room for a beaver
        return Message("The cube cannot go any higher.")
    return None


def can_beaver(moment: Snapshot) -> bool:
    return moment.due.kind is Decision.TAKE and moment.rules.beavers and moment.match_length == 0


def cube_is_dead(moment: Snapshot) -> bool:
    """A plain win already takes the match. Doubling is then pointless, though records have it."""
    return 0 < moment.match_length <= moment.score[moment.player] + moment.cube.value


def only_single_wins_count(moment: Snapshot) -> bool:
    """The Jacoby rule."""
    return moment.rules.jacoby and moment.match_length == 0 and moment.cube.owner is None


def is_decided_by_mother(rules: Rules, position: Position) -> bool:
    return rules.mother and mother_decides(
        pack(rules), as_record(pack_state(position, WHITE, Turn()))[0]
    )


def result_of(moment: Snapshot, mover_points: int) -> Result:
    """The result of a game that was played out, from the kernels' points for the mover."""
    if mover_points == 0:
        return Result(None, moment.rules.draw_points, Ending.DRAW)
    winner = moment.player if mover_points > 0 else 1 - moment.player
    points = 1 if only_single_wins_count(moment) else abs(mover_points)
    by_mother = is_decided_by_mother(moment.rules, moment.position)
    kind = Ending.MOTHER if by_mother else Ending.of(moment.rules, points)
    return Result(winner, points * moment.cube.value, kind)


def possible_losses(moment: Snapshot, player: int) -> list[int]:
    """The points, before the cube, that a player's checkers still leave them to lose."""
    if moment.result or moment.resignation:
        return []
    losses = _losses(moment.rules, pack_boards(moment.position))[player != moment.player]
    return [SINGLE] if losses and only_single_wins_count(moment) else list(losses)


@lru_cache(maxsize=2048)
def _losses(rules: Rules, boards: tuple[bytes, bytes]) -> tuple[tuple[int, ...], ...]:
    """The mover's and the opponent's. A table asks for each viewer, and again after the roll."""
    packed = pack(rules)
    can_be_sent_back = rules.hitting and unpack_boards(*boards).has_contact(rules)
    return tuple(
        _losses_from(
            rules, points_lost(packed, np.frombuffer(bytearray(board), np.int8)), can_be_sent_back
        )
        if any(board[OFF + 1 :])
        else ()
        for board in boards
    )


def _losses_from(rules: Rules, now: int, can_be_sent_back: bool) -> tuple[int, ...]:
    """`now` is what the side would lose if the game ended at once."""
    if now == SINGLE:
        return (SINGLE,)
    if rules.scoring == "amateur":
        return (SINGLE, HOME_MARS) if now == HOME_MARS else (*range(1, now + 1), HOME_MARS)
    if rules.scoring == "backgammon" and can_be_sent_back:
        return SINGLE, MARS, KOKS
    return tuple(range(1, now + 1))
