"""Where a turn stands, and the bridge between immutable values and the kernels' state record."""

import struct
from typing import NamedTuple, cast

import numpy as np

from nardi.game.kernels.state import DOUBLE, PLAIN, ROLL, STATE, State, States
from nardi.game.position import Position
from nardi.game.turn.due import Why

_NAMES = STATE.names or ()
_LAYOUT = struct.Struct("".join(f"{STATE[n].itemsize}s" if STATE[n].shape else "b" for n in _NAMES))


class Turn(NamedTuple):
    """All of the kernels' state but the checkers and the colour, with their constants."""

    phase: int = ROLL
    dice: tuple[int, ...] = ()  # still to be played, the higher first
    throw: int = PLAIN
    rolls: tuple[int, int] = (0, 0)  # by the mover and the opponent, until ladders begin
    why: Why = Why.OWN_ROLL


def pack_state(position: Position, colour: int, turn: Turn) -> bytes:
    """The bytes of a STATE record. They are hashable, and cheap to keep and to compare."""
    die = turn.dice[0] if turn.dice else 0
    fields = {
        "mover": bytes(position.mover),
        "opponent": bytes(position.opponent),
        "phase": turn.phase,
        "colour": colour,
        "die": die,
        "die_count": turn.dice.count(die),
        "low_die": turn.dice[-1] if die and turn.dice[-1] != die else 0,
        "throw": turn.throw,
        "handed": turn.why is Why.HANDED_OVER,
        "mover_rolls": turn.rolls[0],
        "opponent_rolls": turn.rolls[1],
        "spare": b"",
    }
    return _LAYOUT.pack(*[fields[name] for name in _NAMES])


def unpack_state(packed: bytes) -> tuple[Position, int, Turn]:
    """The reverse of `pack_state`. The record tells only one `why` apart: handed-over dice."""
    fields = dict(zip(_NAMES, _LAYOUT.unpack(packed), strict=True))
    dice = (fields["die"],) * fields["die_count"] + (fields["low_die"],) * bool(fields["low_die"])
    rolls = fields["mover_rolls"], fields["opponent_rolls"]
    why = Why.HANDED_OVER if fields["handed"] else Why.OWN_ROLL
    # One handed-over die is the same decision, whatever roll it is left of.
    throw = PLAIN if len(dice) == 1 and fields["throw"] == DOUBLE else fields["throw"]
    position = Position(tuple(fields["mover"]), tuple(fields["opponent"]))
    return position, fields["colour"], Turn(fields["phase"], dice, throw, rolls, why)


def as_states(packed: bytes) -> States:
    return np.frombuffer(bytearray(packed), STATE)


def as_record(packed: bytes) -> tuple[State, bytearray]:
    """A record for kernels to change, and the bytes in which their changes show."""
    memory = bytearray(packed)
    return cast(State, np.frombuffer(memory, STATE)[0]), memory
