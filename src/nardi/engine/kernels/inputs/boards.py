"""Reading all the points of a board at once. The board must be one of a STATE record."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic
from numpy.typing import NDArray

from nardi.engine.kernels.simd import Floats, integer_dot, vector_address
from nardi.game.kernels.bits import LOADED_CELLS, load_cells, splat
from nardi.game.kernels.state import BOARD_SIZE, LAST_POINT, Board
from nardi.jit import inner


def point_weights(weight: Callable[[int], int]) -> NDArray[np.int8]:
    """A weight for each point from OFF to BAR, as `weighted_checkers` takes them."""
    return np.array(
        [weight(point) * (point < BOARD_SIZE) for point in range(LOADED_CELLS)], np.int8
    )


_PIPS_TO = np.array(
    [point_weights(lambda point, end=end: max(point - end, 0)) for end in range(BOARD_SIZE)]  # type: ignore[misc]
)


def _weighted_checkers(context: Any, board: Any, weights: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        counts, factors = (
            load_cells(context, builder, *array) for array in zip(signature.args, args, strict=True)
        )
        pinned = builder.icmp_signed("<", counts, counts.type(None))
        checkers = builder.select(pinned, builder.sub(counts.type(None), counts), counts)
        return builder.sext(integer_dot(builder, checkers, factors), ir.IntType(64))

    return types.int64(board, weights), generate


def _write_counts(
    context: Any, out: Any, offset: Any, board: Any, above: Any, most: Any, unit: Any
) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        cells = load_cells(context, builder, signature.args[2], args[2])
        counts = builder.sub(cells, splat(builder, args[3], LOADED_CELLS))
        for relation, limit in (
            ("<", cells.type(None)),
            (">", splat(builder, args[4], LOADED_CELLS)),
        ):
            counts = builder.select(builder.icmp_signed(relation, counts, limit), limit, counts)
        points = ir.VectorType(cgutils.int32_t, LAST_POINT)(list(range(1, LAST_POINT + 1)))
        floats = ir.VectorType(ir.FloatType(), LAST_POINT)
        values = builder.sitofp(builder.shuffle_vector(counts, counts, points), floats)
        values = builder.fmul(values, splat(builder, args[5], LAST_POINT))
        builder.store(
            values, vector_address(context, builder, signature, args, LAST_POINT), align=4
        )

    return types.void(out, types.int64, board, types.int8, types.int8, types.float32), generate


weighted_checkers = cast(Callable[[Board, NDArray[np.int8]], int], intrinsic(_weighted_checkers))
"""The sum of each checker's weight, pinned or not."""
write_counts = cast(Callable[[Floats, int, Board, int, int, float], None], intrinsic(_write_counts))
"""From an offset, for points 1 to 24: the checkers above so many, up to a limit, times a unit."""


@inner
def pips_to(board: Board, point: int) -> int:
    """The pips that bring every checker to this point or past it."""
    return weighted_checkers(board, _PIPS_TO[point])
