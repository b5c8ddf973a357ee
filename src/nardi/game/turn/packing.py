"""Where a turn stands, and the bridge between immutable values and the kernels' state record."""

import struct
from typing import NamedTuple, cast

import numpy as np

from nardi.game.kernels.state import BOARD_SIZE, DOUBLE, PINNED, PLAIN, ROLL, STATE, State, States
from nardi.game.position import NO_PINS, Position
from nardi.game.turn.due import Why

_PINNED_BYTE = PINNED % 256
_OPPONENT = STATE.itemsize // 2
_RAW = np.dtype(f"V{STATE.itemsize}")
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
    mover, opponent = pack_boards(position)
    fields = {
        "mover": mover,
        "opponent": opponent,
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
    position = unpack_boards(fields["mover"], fields["opponent"])
    return position, fields["colour"], Turn(fields["phase"], dice, throw, rolls, why)


def pack_boards(position: Position) -> tuple[bytes, bytes]:
    """The mover's and the opponent's `Board`."""
    if position.pinned == NO_PINS:
        return bytes(position.mover), bytes(position.opponent)
    mover, opponent = (
        bytes(_PINNED_BYTE if point in pinned else count for point, count in enumerate(side))
        for side, pinned in zip((position.mover, position.opponent), position.pinned, strict=True)
    )
    return mover, opponent


def unpack_boards(mover: bytes, opponent: bytes) -> Position:
    if _PINNED_BYTE not in mover and _PINNED_BYTE not in opponent:
        return Position(tuple(mover), tuple(opponent))
    pinned = _pinned_points(mover), _pinned_points(opponent)
    return Position(tuple(counts_of(mover)), tuple(counts_of(opponent)), pinned)


def position_of(packed: bytes) -> Position:
    """The checkers of a STATE record."""
    return unpack_boards(packed[:BOARD_SIZE], packed[_OPPONENT : _OPPONENT + BOARD_SIZE])


def counts_of(board: bytes) -> bytes:
    """How many checkers are on each point, pinned or not."""
    return board.replace(bytes([_PINNED_BYTE]), b"\1")


def _pinned_points(board: bytes) -> frozenset[int]:
    return frozenset(point for point, byte in enumerate(board) if byte == _PINNED_BYTE)


def as_states(packed: bytes) -> States:
    return np.frombuffer(bytearray(packed), STATE)


def copy_states(states: States, times: int = 1) -> States:
    """Each state, so many times over. Plain bytes are copied many times faster than records."""
    raw = states.view(_RAW)
    return (raw.copy() if times == 1 else raw.repeat(times)).view(STATE)


def as_record(packed: bytes) -> tuple[State, bytearray]:
    """A record for kernels to change, and the bytes in which their changes show."""
    memory = bytearray(packed)
    return cast(State, np.frombuffer(memory, STATE)[0]), memory
