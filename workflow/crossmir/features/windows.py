"""Sums of a profile's weights over the windows of packed sequences, a block of windows at a time.

The intrinsics use generic LLVM vectors, so they compile for any processor. They read whole blocks, and so
need arrays that :func:`padded` has lengthened.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import intrinsic
from numpy.typing import NDArray

from crossmir.jit import inlined

LANES = 8  # also the length of a column's row of weights, which is looked up by a base's code
BLOCK = 32

_FLOAT = ir.FloatType()


def padded(values: NDArray) -> NDArray:
    """Return a copy with room for a block to start at its end."""
    return np.concatenate([values, np.zeros(BLOCK, values.dtype)])


def _data(context: Any, builder: ir.IRBuilder, signature: Any, arguments: Any, which: int) -> ir.Value:
    return context.make_array(signature.args[which])(context, builder, arguments[which]).data


def _vector_at(builder: ir.IRBuilder, data: ir.Value, index: ir.Value, item: ir.Type, size: int) -> ir.Value:
    return builder.bitcast(builder.gep(data, [index]), ir.VectorType(item, size).as_pointer())


def _broadcast(builder: ir.IRBuilder, value: ir.Value, size: int) -> ir.Value:
    first = builder.insert_element(ir.VectorType(value.type, size)(ir.Undefined), value, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, size)(0))


def _looked_up(builder: ir.IRBuilder, table: ir.Value, places: ir.Value) -> ir.Value:
    """Return ``table[places]``, in the form that LLVM turns into one permutation where there is one."""
    # The bound also keeps LLVM from loading the places one by one, after which it would not see the form.
    last = places.type(LANES - 1)
    places = builder.select(builder.icmp_unsigned("<", places, last), places, last)
    found = table.type(ir.Undefined)
    for lane in map(cgutils.int32_t, range(LANES)):
        value = builder.extract_element(table, builder.extract_element(places, lane))
        found = builder.insert_element(found, value, lane)
    return found


@intrinsic
def _add_block(_typing: Any, codes: Any, weights: Any, sums: Any, first: Any, width: Any) -> Any:
    """Add every column's weights, in order, to the sums of one block, which stay in registers meanwhile."""

    def generate(context: Any, b: ir.IRBuilder, signature: Any, arguments: Any) -> None:
        letters, rows, totals = (_data(context, b, signature, arguments, which) for which in range(3))
        starts = [b.add(arguments[3], cgutils.intp_t(offset)) for offset in range(0, BLOCK, LANES)]
        places = [_vector_at(b, totals, start, _FLOAT, LANES) for start in starts]
        running = [cgutils.alloca_once_value(b, b.load(place, align=4)) for place in places]
        with cgutils.for_range(b, arguments[4]) as column:
            row = b.load(
                _vector_at(b, rows, b.mul(column.index, cgutils.intp_t(LANES)), _FLOAT, LANES), align=4
            )
            for start, total in zip(starts, running, strict=True):
                bases = b.load(
                    _vector_at(b, letters, b.add(start, column.index), cgutils.int32_t, LANES), align=4
                )
                b.store(b.fadd(b.load(total), _looked_up(b, row, bases)), total)
        for total, place in zip(running, places, strict=True):
            b.store(b.load(total), place, align=4)

    return types.void(codes, weights, sums, types.intp, types.intp), generate


@intrinsic
def _block_top(_typing: Any, sums: Any, first: Any, count: Any) -> Any:
    """Return the greatest of a block's first sums."""

    def generate(context: Any, b: ir.IRBuilder, signature: Any, arguments: Any) -> ir.Value:
        data = _data(context, b, signature, arguments, 0)
        values = b.load(_vector_at(b, data, arguments[1], _FLOAT, BLOCK), align=4)
        numbers = ir.VectorType(cgutils.int32_t, BLOCK)(list(range(BLOCK)))
        wanted = b.icmp_signed("<", numbers, _broadcast(b, arguments[2], BLOCK))
        greatest = cgutils.get_or_insert_function(
            b.module, ir.FunctionType(_FLOAT, [values.type]), f"llvm.vector.reduce.fmax.v{BLOCK}f32"
        )
        return b.call(greatest, [b.select(wanted, values, values.type(-np.inf))], fastmath=["nnan"])

    return types.float32(sums, types.intp, types.int32), generate


@intrinsic
def _block_reaching(_typing: Any, sums: Any, first: Any, least: Any) -> Any:
    """Return a bit for each sum of a block, set if it is at least that much."""

    def generate(context: Any, b: ir.IRBuilder, signature: Any, arguments: Any) -> ir.Value:
        data = _data(context, b, signature, arguments, 0)
        values = b.load(_vector_at(b, data, arguments[1], _FLOAT, BLOCK), align=4)
        reaching = b.fcmp_ordered(">=", values, _broadcast(b, arguments[2], BLOCK))
        return b.zext(b.bitcast(reaching, ir.IntType(BLOCK)), cgutils.intp_t)

    return types.intp(sums, types.intp, types.float32), generate


@inlined
def add_window_sums(
    codes: NDArray[np.int32], weights: NDArray[np.float32], sums: NDArray[np.float32]
) -> None:
    """Add to ``sums[p]`` the sum over columns j of ``weights[j, codes[p + j]]``, wherever the window fits."""
    for first in range(0, len(codes) - BLOCK - len(weights) + 1, BLOCK):
        _add_block(codes, weights, sums, first, len(weights))


@inlined
def top_sum(sums: NDArray[np.float32], start: int, end: int) -> np.float32:
    """Return the greatest of ``sums[start:end]``, which is minus infinity if there is none."""
    top = np.float32(-np.inf)
    for first in range(start, end, BLOCK):
        top = max(top, _block_top(sums, first, min(end - first, BLOCK)))
    return top


@inlined
def first_reaching(sums: NDArray[np.float32], start: int, least: np.float32) -> int:
    """Return the first position from ``start`` on whose sum is at least that much. There must be one."""
    marks = _block_reaching(sums, start, least)
    while marks == 0:
        start += BLOCK
        marks = _block_reaching(sums, start, least)
    return start + trailing_zeros(marks)


@inlined
def list_reaching(sums: NDArray[np.float32], start: int, end: int, least: float, positions: NDArray) -> int:
    """List the positions from ``start`` to before ``end`` whose sum is at least that much; say how many."""
    found = 0
    for first in range(start, end, BLOCK):
        marks = _block_reaching(sums, first, least) & ((1 << min(end - first, BLOCK)) - 1)
        while marks:
            position = np.uint64(first + trailing_zeros(marks))
            positions[np.uint64(found)] = position
            found += sums[position] >= least  # the marks were set in single precision
            marks &= marks - 1
    return found
