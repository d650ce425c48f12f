"""SIMD intrinsics for kernels whose loops LLVM does not auto-vectorise well.

A ``Vector`` holds ``LANES`` float64 values and supports elementwise ``+``, ``+=``, ``-``, ``*``
and ``/``. LLVM maps it to the registers of the target CPU. Arrays must be contiguous, an index is a
flat offset in elements from the start of the array, and there are no bounds checks.

Each ``@intrinsic`` receives Numba types, and returns its signature and a function that emits LLVM
IR. Kernels call it without ``typing_context``, as in ``load(array, index)``.
"""

import operator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import config, extending, types
from numba.core.cgutils import get_or_insert_function
from numba.core.codegen import get_host_cpu_features
from numba.extending import models, overload, register_jitable, register_model

intrinsic: Any = extending.intrinsic  # typed as Any, since callers omit the first argument
_CONFIGURED_FEATURES = config.CPU_FEATURES  # type: ignore[attr-defined]
_CPU_FEATURES = get_host_cpu_features() if _CONFIGURED_FEATURES is None else _CONFIGURED_FEATURES
#: float64 values per vector. A vector wider than a register would make accumulators spill.
LANES = 8 if "+avx512f" in _CPU_FEATURES else 4
Vector = Any

_IR_VECTOR = ir.VectorType(ir.DoubleType(), LANES)
# The distance between paired lanes at each stage of a butterfly network.
_BUTTERFLY_DISTANCES = [distance for distance in (4, 2, 1) if distance < LANES]
_IR_INDEX = ir.IntType(32)


class _VectorType(types.Type):
    """The Numba type of a ``Vector``."""


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _IR_VECTOR)


_VECTOR = _VectorType("vector")


@register_jitable  # callable from both Python and kernels
def allocate_aligned(size: int) -> np.ndarray:
    """Return ``size`` zeros, aligned so that no vector spans two cache lines."""
    buffer = np.zeros(size + LANES)
    start = -np.intp(buffer.ctypes.data // 8) % LANES
    return buffer[start : start + size]


def _emit_pointer(
    context: Any, builder: Any, array_type: Any, array: Any, index: Any, pointee: Any = _IR_VECTOR
) -> Any:
    """Emit the address of ``array.flat[index]``, cast to a pointer to the IR type ``pointee``."""
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(builder.gep(data, [index]), pointee.as_pointer())


def _emit_call(builder: Any, name: str, return_type: Any, args: list[Any]) -> Any:
    """Emit a call of the LLVM intrinsic ``name``, in its overload for a vector."""
    function_type = ir.FunctionType(return_type, [arg.type for arg in args])
    function = get_or_insert_function(builder.module, function_type, f"llvm.{name}.v{LANES}f64")
    return builder.call(function, args)


def _emit_shuffle(builder: Any, a: Any, b: Any, lane_indices: list[int]) -> Any:
    """Emit the vector that takes ``lane_indices`` from the concatenation of ``a`` and ``b``."""
    return builder.shuffle_vector(a, b, ir.VectorType(_IR_INDEX, len(lane_indices))(lane_indices))


def _emit_broadcast(builder: Any, value: Any, lane_count: int) -> Any:
    vector = builder.insert_element(
        ir.VectorType(value.type, lane_count)(None), value, _IR_INDEX(0)
    )
    return _emit_shuffle(builder, vector, vector, [0] * lane_count)


@intrinsic
def load(typing_context: Any, array: Any, index: Any) -> Any:
    """Return ``array.flat[index : index + LANES]`` as a vector. Any alignment is allowed."""

    def codegen(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.load(_emit_pointer(context, builder, array, *args), align=8)

    return _VECTOR(array, types.intp), codegen


@intrinsic
def store(typing_context: Any, array: Any, index: Any, vector: Any) -> Any:
    """Write ``vector`` to ``array.flat[index : index + LANES]``. Any alignment is allowed."""

    def codegen(context: Any, builder: Any, signature: Any, args: Any) -> None:
        builder.store(args[2], _emit_pointer(context, builder, array, *args[:2]), align=8)

    return types.void(array, types.intp, _VECTOR), codegen


@intrinsic
def copy_masked(
    typing_context: Any, source: Any, source_start: Any, out: Any, out_start: Any, count: Any
) -> Any:
    """Copy ``min(count, LANES)`` elements between flat indices, and access no others."""

    def codegen(context: Any, builder: Any, signature: Any, args: Any) -> None:
        lane_indices = ir.VectorType(args[4].type, LANES)(list(range(LANES)))
        mask = builder.icmp_signed("<", lane_indices, _emit_broadcast(builder, args[4], LANES))
        source_pointer = _emit_pointer(context, builder, source, *args[:2])
        out_pointer, alignment = _emit_pointer(context, builder, out, *args[2:4]), _IR_INDEX(8)
        values = _emit_call(
            builder, "masked.load", _IR_VECTOR, [source_pointer, alignment, mask, _IR_VECTOR(None)]
        )
        _emit_call(builder, "masked.store", ir.VoidType(), [values, out_pointer, alignment, mask])

    return types.void(source, types.intp, out, types.intp, types.intp), codegen


@intrinsic
def broadcast(typing_context: Any, value: Any) -> Any:
    """Return a vector with ``value`` in every lane."""
    return _VECTOR(types.float64), lambda context, builder, _, args: _emit_broadcast(
        builder, args[0], LANES
    )


@intrinsic
def reduce_add(typing_context: Any, vector: Any) -> Any:
    """Return the sum of the lanes, by a butterfly reduction."""

    def codegen(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        sums = args[0]
        for distance in _BUTTERFLY_DISTANCES:
            sums = builder.fadd(
                sums, _emit_shuffle(builder, sums, sums, [i ^ distance for i in range(LANES)])
            )
        return builder.extract_element(sums, _IR_INDEX(0))

    return types.float64(_VECTOR), codegen


@intrinsic
def transpose(
    typing_context: Any, source: Any, source_start: Any, out: Any, out_start: Any, out_stride: Any
) -> Any:
    """Transpose the contiguous ``LANES x LANES`` block at ``source_start`` into ``out``.

    Column ``c`` of the block is stored as one vector at ``out_start + c * out_stride``.
    """

    def codegen(context: Any, builder: Any, signature: Any, args: Any) -> None:
        def emit_row_pointers(arg_index: int, stride: Any) -> list[Any]:
            array, start = args[arg_index : arg_index + 2]
            starts = [builder.add(start, builder.mul(stride, stride.type(r))) for r in range(LANES)]
            return [
                _emit_pointer(context, builder, signature.args[arg_index], array, i) for i in starts
            ]

        rows = [
            builder.load(pointer, align=8) for pointer in emit_row_pointers(0, args[1].type(LANES))
        ]
        # Recursive block transpose: each stage swaps the off-diagonal quadrants of every block of
        # side 2 * distance.
        for distance in _BUTTERFLY_DISTANCES:
            upper = [LANES + i - distance if i & distance else i for i in range(LANES)]
            lower = [LANES + i if i & distance else i + distance for i in range(LANES)]
            rows = [
                _emit_shuffle(
                    builder,
                    rows[r & ~distance],
                    rows[r | distance],
                    lower if r & distance else upper,
                )
                for r in range(LANES)
            ]
        for row, pointer in zip(rows, emit_row_pointers(2, args[4])):
            builder.store(row, pointer, align=8)

    return types.void(source, types.intp, out, types.intp, types.intp), codegen


def _overload_operators(operators: tuple[Any, ...], instruction: str) -> None:
    """Implement the binary ``operators`` on two vectors with the LLVM ``instruction``."""

    @intrinsic
    def apply_instruction(typing_context: Any, a: Any, b: Any) -> Any:
        def codegen(context: Any, builder: Any, signature: Any, args: Any) -> Any:
            return getattr(builder, instruction)(*args, flags=("contract",))

        return _VECTOR(_VECTOR, _VECTOR), codegen

    for binary_operator in operators:
        overload(binary_operator)(
            lambda a, b: (lambda a, b: apply_instruction(a, b)) if a == b == _VECTOR else None
        )


_overload_operators((operator.add, operator.iadd), "fadd")
_overload_operators((operator.sub,), "fsub")
_overload_operators((operator.mul,), "fmul")
_overload_operators((operator.truediv,), "fdiv")


@intrinsic
def sqrt(typing_context: Any, vector: Any) -> Any:
    """Return the square root of each lane."""
    return _VECTOR(_VECTOR), lambda context, builder, _, args: _emit_call(
        builder, "sqrt", _IR_VECTOR, args
    )


@intrinsic
def select_greater(typing_context: Any, a: Any, b: Any, if_true: Any, if_false: Any) -> Any:
    """Return ``np.where(a > b, if_true, if_false)`` for four vectors."""

    def codegen(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *args[:2]), *args[2:])

    return _VECTOR(_VECTOR, _VECTOR, _VECTOR, _VECTOR), codegen


@intrinsic
def movemask(typing_context: Any, array: Any, start: Any, flags: Any) -> Any:
    """Return a uint64 whose bit ``i`` is set if ``array[start + i] & flags`` is nonzero.

    It always reads 64 elements of ``array``, which must have an integer dtype.
    """

    def codegen(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        ir_type = ir.VectorType(args[2].type, 64)
        values = builder.load(
            _emit_pointer(context, builder, array, args[0], args[1], ir_type), align=1
        )
        masked = builder.and_(values, _emit_broadcast(builder, args[2], 64))
        return builder.bitcast(builder.icmp_unsigned("!=", masked, ir_type(None)), ir.IntType(64))

    return types.uint64(array, types.intp, array.dtype), codegen


@intrinsic
def popcount(typing_context: Any, word: Any) -> Any:
    """Return the number of set bits in the uint64 ``word``."""
    return types.int64(types.uint64), lambda context, builder, _, args: builder.ctpop(args[0])


@intrinsic
def take_lowest_bit(typing_context: Any, word: Any) -> Any:
    """Return the index of the lowest set bit of ``word``, and ``word`` with that bit cleared."""

    def codegen(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        bit_index = builder.cttz(args[0], ir.IntType(1)(0))
        remaining_bits = builder.and_(args[0], builder.sub(args[0], args[0].type(1)))
        return context.make_tuple(builder, signature.return_type, (bit_index, remaining_bits))

    return types.Tuple((types.int64, types.uint64))(types.uint64), codegen
