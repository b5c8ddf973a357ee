"""Vectors of 64 floats, and of 128 short integers.

LLVM maps them onto the registers it has: AVX-512, AVX2, SSE or NEON.
"""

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
SHORT_LANES = 128

Floats = NDArray[np.float32]
Vector = NewType("Vector", object)
Shorts = NewType("Shorts", object)

_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_SHORTS = ir.VectorType(ir.IntType(16), SHORT_LANES)
_ZEROS = _VECTOR(None)
_MASK = ir.IntType(LANES)


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, lanes: Any) -> None:
        super().__init__(name=str(lanes))
        self.lanes = lanes


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, numba_type.lanes)


_VECTOR_TYPE, _SHORTS_TYPE = _VectorType(_VECTOR), _VectorType(_SHORTS)


def aligned(values: NDArray[Any], dtype: type = np.float32) -> NDArray[Any]:
    """A flat copy that starts on a cache line."""
    room: NDArray[Any] = np.zeros(values.size + 64, dtype)
    start = -room.ctypes.data % 64 // room.itemsize
    room[start : start + values.size] = values.ravel()
    return room[start : start + values.size]


def vector_address(context: Any, builder: Any, signature: Any, args: Any, count: int) -> Any:
    array = context.make_array(signature.args[0])(context, builder, args[0])
    if context.enable_boundscheck:
        cgutils.do_boundscheck(
            context, builder, builder.add(args[1], args[1].type(count - 1)), array.nitems
        )
    vector = ir.VectorType(context.get_data_type(signature.args[0].dtype), count)
    return builder.bitcast(builder.gep(array.data, [args[1]]), vector.as_pointer())


def _load(context: Any, array: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        lanes = builder.load(vector_address(context, builder, signature, args, LANES), align=2)
        return lanes if lanes.type == _VECTOR else builder.sitofp(lanes, _VECTOR)

    return _VECTOR_TYPE(array, types.int64), generate


def _store(context: Any, array: Any, offset: Any, lanes: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = vector_address(context, builder, signature, args, args[2].type.count)
        builder.store(args[2], address, align=2)

    return types.void(array, types.int64, lanes), generate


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


def _load_shorts(context: Any, array: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(vector_address(context, builder, signature, args, SHORT_LANES), align=2)

    return _SHORTS_TYPE(array, types.int64), generate


def _replace_term(context: Any, total: Any, old: Any, new: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.add(builder.sub(args[0], args[1]), args[2])

    return _SHORTS_TYPE(_SHORTS_TYPE, _SHORTS_TYPE, _SHORTS_TYPE), generate


def _relu_dot(context: Any, lanes: Any, weights: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        zeros = _SHORTS(None)
        positive = builder.select(builder.icmp_signed(">", args[0], zeros), args[0], zeros)
        return integer_dot(builder, positive, args[1])

    return types.int32(_SHORTS_TYPE, _SHORTS_TYPE), generate


def integer_dot(builder: Any, one: Any, other: Any) -> Any:
    """Emit a dot product in 32 bits, in the form that LLVM gives to VNNI and its like."""
    wide = ir.VectorType(cgutils.int32_t, one.type.count)
    name, kind = f"llvm.vector.reduce.add.v{wide.count}i32", ir.FunctionType(wide.element, [wide])
    products = builder.mul(builder.sext(one, wide), builder.sext(other, wide))
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), [products])


def _byte_at(context: Any, record: Any, offset: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(builder.gep(builder.bitcast(args[0], cgutils.voidptr_t), [args[1]]))

    return types.int8(record, types.int64), generate


def _word_at(context: Any, record: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        words = builder.bitcast(args[0], ir.IntType(64).as_pointer())
        return builder.load(builder.gep(words, [args[1]]), align=1)

    return types.int64(record, types.int64), generate


def _prefetch(context: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        to_read, keep, data = map(cgutils.int32_t, (0, 3, 1))
        builder.call(function, [builder.bitcast(args[0], cgutils.voidptr_t), to_read, keep, data])

    return types.void(record), generate


load = cast(Callable[[NDArray[Any], int], Vector], intrinsic(_load))
"""64 numbers from an array of floats or of small integers."""
store = cast(Callable[[NDArray[Any], int, Vector | Shorts], None], intrinsic(_store))
add_scaled = cast(Callable[[Vector, Vector, Any], Vector], intrinsic(_add_scaled))
scaled = cast(Callable[[Vector, float], Vector], intrinsic(_scaled))
relu = cast(Callable[[Vector], Vector], intrinsic(_relu))
nonzero_mask = cast(Callable[[Vector], int], intrinsic(_nonzero_mask))
load_shorts = cast(Callable[[NDArray[np.int16], int], Shorts], intrinsic(_load_shorts))
replace_term = cast(Callable[[Shorts, Shorts, Shorts], Shorts], intrinsic(_replace_term))
"""A sum, less one term and plus another. It wraps round, so only the result has to fit."""
relu_dot = cast(Callable[[Shorts, Shorts], int], intrinsic(_relu_dot))
byte_at = cast(Callable[[State, int], int], intrinsic(_byte_at))
word_at = cast(Callable[[State, int], int], intrinsic(_word_at))
prefetch = cast(Callable[[State], None], intrinsic(_prefetch))
