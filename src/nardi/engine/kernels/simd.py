"""Vectors of 64 floats. LLVM maps them onto the registers it has: AVX-512, AVX2, SSE or NEON."""

from collections.abc import Callable
from typing import Any, NewType, cast

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model
from numpy.typing import NDArray

from nardi.game.kernels.bits import splat
from nardi.game.kernels.state import State

LANES = 64

Floats = NDArray[np.float32]
Vector = NewType("Vector", object)

_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_ZEROS = _VECTOR(None)
_MASK = ir.IntType(LANES)


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(name="Vector")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _VECTOR)


_VECTOR_TYPE = _VectorType()


def aligned(values: NDArray[Any], dtype: type = np.float32) -> NDArray[Any]:
    """A flat copy that starts on a cache line."""
    room: NDArray[Any] = np.zeros(values.size + 64, dtype)
    start = -room.ctypes.data % 64 // room.itemsize
    room[start : start + values.size] = values.ravel()
    return room[start : start + values.size]


def _address(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, args[0])
    if context.enable_boundscheck:
        cgutils.do_boundscheck(
            context, builder, builder.add(args[1], args[1].type(LANES - 1)), array.nitems
        )
    vector = ir.VectorType(context.get_data_type(signature.args[0].dtype), LANES)
    return builder.bitcast(builder.gep(array.data, [args[1]]), vector.as_pointer())


def _load(context: Any, array: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes = builder.load(_address(context, builder, signature, args), align=2)
        return lanes if lanes.type == _VECTOR else builder.sitofp(lanes, _VECTOR)

    return _VECTOR_TYPE(array, types.int64), generate


def _store(context: Any, array: Any, offset: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.store(args[2], _address(context, builder, signature, args), align=4)

    return types.void(array, types.int64, _VECTOR_TYPE), generate


def _add_scaled(context: Any, total: Any, lanes: Any, factor: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        scaled = builder.fmul(args[1], splat(builder, args[2], LANES), flags=["contract"])
        return builder.fadd(args[0], scaled, flags=["contract"])

    return _VECTOR_TYPE(_VECTOR_TYPE, _VECTOR_TYPE, types.float32), generate


def _scaled(context: Any, lanes: Any, factor: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.fmul(args[0], splat(builder, args[1], LANES))

    return _VECTOR_TYPE(_VECTOR_TYPE, types.float32), generate


def _relu(context: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", args[0], _ZEROS), args[0], _ZEROS)

    return _VECTOR_TYPE(_VECTOR_TYPE), generate


def _nonzero_mask(context: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.bitcast(builder.fcmp_unordered("!=", args[0], _ZEROS), _MASK)

    return types.int64(_VECTOR_TYPE), generate


def _dot(context: Any, one: Any, other: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        sums, count = builder.fmul(*args), LANES
        while count > 1:
            count //= 2
            indices = ir.VectorType(cgutils.int32_t, count)
            low = builder.shuffle_vector(sums, sums, indices(list(range(count))))
            high = builder.shuffle_vector(sums, sums, indices(list(range(count, 2 * count))))
            sums = builder.fadd(low, high)
        return builder.extract_element(sums, cgutils.int32_t(0))

    return types.float32(_VECTOR_TYPE, _VECTOR_TYPE), generate


def _byte_at(context: Any, record: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(builder.gep(builder.bitcast(args[0], cgutils.voidptr_t), [args[1]]))

    return types.int8(record, types.int64), generate


def _word_at(context: Any, record: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        words = builder.bitcast(args[0], ir.IntType(64).as_pointer())
        return builder.load(builder.gep(words, [args[1]]), align=1)

    return types.int64(record, types.int64), generate


load = cast(Callable[[NDArray[Any], int], Vector], intrinsic(_load))
"""64 numbers from an array of floats or of small integers."""
store = cast(Callable[[Floats, int, Vector], None], intrinsic(_store))
add_scaled = cast(Callable[[Vector, Vector, Any], Vector], intrinsic(_add_scaled))
scaled = cast(Callable[[Vector, float], Vector], intrinsic(_scaled))
relu = cast(Callable[[Vector], Vector], intrinsic(_relu))
nonzero_mask = cast(Callable[[Vector], int], intrinsic(_nonzero_mask))
dot = cast(Callable[[Vector, Vector], float], intrinsic(_dot))
byte_at = cast(Callable[[State, int], int], intrinsic(_byte_at))
word_at = cast(Callable[[State, int], int], intrinsic(_word_at))
