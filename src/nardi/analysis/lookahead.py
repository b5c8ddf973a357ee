"""What follows each of the 21 rolls when it is played without further look-ahead."""

from typing import NamedTuple

import numpy as np

from nardi.engine.cube.model import PRESENT, row_of
from nardi.engine.cube.payoffs import sign_of
from nardi.engine.engine import Engine, search_at
from nardi.game.dice import Throw
from nardi.game.kernels.rolls import ROLL_WAYS, ROLLS
from nardi.game.kernels.state import States
from nardi.game.position import Position
from nardi.game.state.actions import Roll
from nardi.game.state.moment import Moment
from nardi.game.turn.packing import as_states, pack_state, unpack_boards

WAYS: dict[Throw, int] = dict(zip(map(tuple, ROLLS.tolist()), ROLL_WAYS.tolist(), strict=True))
"""The 21 rolls, the higher die first, and how many of the 36 throws give each."""


def roll_name(dice: Throw) -> str:
    """Such as "6-5" or "3-3"."""
    return f"{dice[0]}-{dice[1]}"


class Reply(NamedTuple):
    """One roll, played as the engine would. Both figures are from the side of the other player."""

    position: Position
    equity: float


def best_replies(engine: Engine, moment: Moment) -> dict[Throw, Reply]:
    """What each roll of the player on roll leaves to the player who waits."""
    search, waiting = search_at(engine, moment), 1 - moment.colour
    rolled = as_states(b"".join(moment.after(Roll(dice)).state.tobytes() for dice in WAYS))
    # The search's own replies are pruned, and now and then miss the best play.
    after = search.evaluator.settle(rolled, search.stakes.utility, prune=False)[0]
    values = search.values(after, 0)
    equities = (sign_of(waiting) * values.equities[PRESENT]).tolist()
    return dict(zip(WAYS, map(Reply, _positions(after, waiting), equities), strict=True))


def equities_with(
    engine: Engine, moment: Moment, colour: int, positions: list[Position]
) -> list[float]:
    """One colour's equity at a moment, with each of these boards instead. That colour is first."""
    boards = (each if moment.colour == colour else each.swapped() for each in positions)
    states = as_states(b"".join(pack_state(each, moment.colour, moment.turn) for each in boards))
    equities = search_at(engine, moment).values(states, 0).equities[PRESENT]
    return list((sign_of(colour) * equities).tolist())


def market_losers(engine: Engine, moment: Moment) -> dict[Throw, int]:
    """For each roll of a player who could double: after how many of the 36 replies it is a pass.

    Where a roll earns another, the cube can be turned again at once, so no reply is played.
    """
    search, colour = search_at(engine, moment), moment.colour
    rolled = search.rolled(moment.state)[0]
    replied = search.rolled(rolled)[0]

    def is_pass(states: States) -> np.ndarray:
        taken = search.undoubled(states, 0).equities[row_of(1, 1 - colour)]
        return np.asarray(sign_of(colour) * (taken - search.stakes.cash[colour, 0]) > 1e-6)

    after_reply = is_pass(replied).reshape(len(WAYS), -1) @ list(WAYS.values())
    counts = np.where(rolled["colour"] == colour, 36 * is_pass(rolled), after_reply)
    return dict(zip(WAYS, counts.tolist(), strict=True))


def _positions(states: States, colour: int) -> list[Position]:
    """Each state's board with this colour first."""
    boards = (unpack_boards(each["mover"].tobytes(), each["opponent"].tobytes()) for each in states)
    is_first = (states["colour"] == colour).tolist()
    return [
        board if first else board.swapped() for board, first in zip(boards, is_first, strict=True)
    ]
