"""Processor instructions on bit masks. In a mask of points, bit p stands for point p."""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from nardi.game.kernels.state import BOARD_SIZE, STATE, Board, State
from nardi.jit import inner

_WORD = ir.IntType(64)
LOADED_CELLS = 32
_STATE_BYTES = STATE.itemsize
_STATE_VECTOR = ir.VectorType(cgutils.int8_t, _STATE_BYTES)


def _word_operation(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(context: Any, mask: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return emit(builder, args[0])

        return types.int64(types.int64), generate

    return cast(Callable[[int], int], intrinsic(typed))


def _highest(builder: Any, mask: Any) -> Any:
    return builder.sub(_WORD(63), builder.ctlz(mask, cgutils.false_bit))


def _mirrored(builder: Any, mask: Any) -> Any:
    return builder.lshr(builder.bitreverse(mask), _WORD(64 - BOARD_SIZE))


count_bits = _word_operation(lambda builder, mask: builder.ctpop(mask))
lowest_bit = _word_operation(lambda builder, mask: builder.cttz(mask, cgutils.false_bit))
"""64 for an empty mask."""
highest_bit = _word_operation(_highest)
"""-1 for an empty mask."""
mirrored = _word_operation(_mirrored)
"""Bit p becomes bit 25 - p."""


def splat(builder: Any, value: Any, lanes: int) -> Any:
    """Emit a vector with one value in every lane."""
    vector = ir.VectorType(value.type, lanes)
    first = builder.insert_element(vector(ir.Undefined), value, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, lanes)(None))


def load_cells(context: Any, builder: Any, kind: Any, board: Any) -> Any:
    """Emit a vector of a board's cells, and of the bytes that follow them in a STATE record."""
    data = context.make_array(kind)(context, builder, board).data
    vector = ir.VectorType(cgutils.int8_t, LOADED_CELLS)
    return builder.load(builder.bitcast(data, vector.as_pointer()), align=1)


def _compare_cells(relation: str) -> Callable[[Board, int], int]:
    def typed(context: Any, board: Any, count: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            cells = load_cells(context, builder, signature.args[0], args[0])
            passed = builder.icmp_signed(relation, cells, splat(builder, args[1], LOADED_CELLS))
            mask = builder.zext(builder.bitcast(passed, ir.IntType(LOADED_CELLS)), _WORD)
            return builder.and_(mask, _WORD((1 << BOARD_SIZE) - 2))

        return types.int64(board, types.int8), generate

    return cast(Callable[[Board, int], int], intrinsic(typed))


points_with = _compare_cells(">=")
"""The points, bar included, with at least so many checkers that are not pinned. It reads 32 bytes
at once, so the board must be one of a STATE record."""
points_with_exactly = _compare_cells("==")
_points_without = _compare_cells("!=")


@inner
def occupied_points(board: Board) -> int:
    """The points, bar included, with any checker, pinned or not."""
    return _points_without(board, 0)


def _changed_bytes(context: Any, one: Any, other: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        pointer = _STATE_VECTOR.as_pointer()
        records = [builder.load(builder.bitcast(record, pointer), align=1) for record in args]
        return builder.bitcast(builder.icmp_signed("!=", *records), _WORD)

    return types.int64(one, other), generate


changed_bytes = cast(Callable[[State, State], int], intrinsic(_changed_bytes))
"""Bit n is set where byte n of two STATE records differs."""


def _swap_boards(context: Any, state: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = builder.bitcast(args[0], _STATE_VECTOR.as_pointer())
        cells, half = builder.load(address, align=1), _STATE_BYTES // 2
        order = [cell ^ half * (cell % half < BOARD_SIZE) for cell in range(_STATE_BYTES)]
        indices = ir.VectorType(cgutils.int32_t, _STATE_BYTES)(order)
        builder.store(builder.shuffle_vector(cells, cells, indices), address, align=1)

    return types.void(state), generate


swap_boards = cast(Callable[[State], None], intrinsic(_swap_boards))


@inner
def same_state(one: State, other: State) -> bool:
    return changed_bytes(one, other) == 0
