"""The exact best Gini cut of 16 features at once, one feature in each SIMD lane.

A node's cases are the rows of ``keys``, an unsigned array of shape (rows, LANES). A key is the rank of the
case's value, shifted left by WEIGHT_BITS, over its signed weight: the times that the bootstrap drew it,
negative for the first class. A sorting network orders all lanes together with nothing but vector minima and
maxima, and one pass then scores every cut. Neither branches on the data, which is what slows a usual forest.
Keys have 16 bits where the ranks allow it, so that a row of them fills one register and not two.

The intrinsics use generic LLVM vectors, so they compile for any processor.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from crossmir.jit import inlined

LANES = 16
SCORED_LANES = 8  # at once, in single precision
WEIGHT_BITS = 3
MAX_WEIGHT = 2 ** (WEIGHT_BITS - 1) - 1  # a row that was drawn more often becomes several cases
BLOCK = 8  # rows that are sorted within registers
NO_CUT = -1

_INTEGERS = ir.VectorType(ir.IntType(32), SCORED_LANES)
_FLOATS = ir.VectorType(ir.FloatType(), SCORED_LANES)


def key_type(cases: int) -> type[np.unsignedinteger]:
    """Return the narrowest type for the keys of this many cases, and for a greater one to pad them with."""
    return np.uint16 if cases < 2 ** (16 - WEIGHT_BITS) else np.uint32


def empty_keys(cases: int) -> np.ndarray:
    """Return room for the keys of this many cases, with each row in one cache line."""
    memory = np.zeros((cases + BLOCK + 1, LANES), key_type(cases)).ravel()
    start = -memory.ctypes.data % (LANES * memory.itemsize) // memory.itemsize
    return memory[start : start - LANES].reshape(-1, LANES)


def _merger(places: list[int]) -> Iterator[tuple[int, int]]:
    """Yield the comparisons by which Batcher's odd-even network merges two sorted halves."""
    if len(places) == 2:
        yield places[0], places[1]
    else:
        yield from _merger(places[::2])
        yield from _merger(places[1::2])
        yield from zip(places[1:-1:2], places[2::2], strict=True)


def _sorter(places: list[int]) -> Iterator[tuple[int, int]]:
    if half := len(places) // 2:
        yield from _sorter(places[:half])
        yield from _sorter(places[half:])
        yield from _merger(places)


def _row_type(context: Any, array_type: Any, lanes: int = LANES) -> ir.VectorType:
    return ir.VectorType(context.get_data_type(array_type.dtype), lanes)


def _first_row(context: Any, builder: ir.IRBuilder, array_type: Any, array: ir.Value) -> ir.Value:
    data = context.make_array(array_type)(context, builder, array).data
    return builder.bitcast(data, _row_type(context, array_type).as_pointer())


def _row(builder: ir.IRBuilder, base: ir.Value, offset: ir.Value | int) -> ir.Value:
    return builder.gep(base, [cgutils.intp_t(offset) if isinstance(offset, int) else offset])


def _broadcast(builder: ir.IRBuilder, value: ir.Value, vector: ir.VectorType = _INTEGERS) -> ir.Value:
    scalar = builder.trunc(value, vector.element)
    first = builder.insert_element(vector(ir.Undefined), scalar, cgutils.int32_t(0))
    return builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, vector.count)(0))


@intrinsic
def fill_lanes(_typing: Any, keys: Any, ranks: Any, cases: Any, features: Any) -> Any:
    """Write the keys of the cases, one lane per feature. A case is a key with its row in place of a rank."""

    def generate(context: Any, b: ir.IRBuilder, signature: Any, arguments: Any) -> None:
        base, vector = _first_row(context, b, keys, arguments[0]), _row_type(context, keys)
        table, node, drawn = (
            context.make_array(signature.args[k])(context, b, arguments[k]) for k in (1, 2, 3)
        )
        last = b.sub(drawn.nitems, cgutils.intp_t(1))
        # A loop for each multiple of four lanes, unrolled so that the features stay in registers.
        for group in range(LANES // 4):
            with b.if_then(b.icmp_signed("==", b.lshr(last, cgutils.intp_t(2)), cgutils.intp_t(group))):
                lanes = [cgutils.intp_t(lane) for lane in range(4 * group + 4)]
                used = [b.select(b.icmp_signed("<", lane, last), lane, last) for lane in lanes]
                columns = [b.zext(b.load(_row(b, drawn.data, lane)), cgutils.intp_t) for lane in used]
                with cgutils.for_range(b, node.nitems) as loop:
                    case = b.zext(b.load(_row(b, node.data, loop.index)), cgutils.intp_t)
                    row = b.lshr(case, cgutils.intp_t(WEIGHT_BITS))
                    start = _row(b, table.data, b.mul(row, b.extract_value(table.shape, 1)))
                    found = vector(0)
                    for lane, column in zip(lanes, columns, strict=True):
                        found = b.insert_element(found, b.load(_row(b, start, column)), lane)
                    shifted = b.shl(found, vector(WEIGHT_BITS))
                    weight = b.and_(_broadcast(b, case, vector), vector(2**WEIGHT_BITS - 1))
                    b.store(b.or_(shifted, weight), _row(b, base, loop.index), align=4)

    return types.void(keys, ranks, cases, features), generate


@intrinsic
def _order_blocks(_typing: Any, keys: Any, starts: Any) -> Any:
    """Sort the block at one start, or merge the sorted blocks at two, the lower keys going to the first."""

    def generate(context: Any, builder: ir.IRBuilder, _signature: Any, arguments: Any) -> None:
        base = _first_row(context, builder, keys, arguments[0])
        blocks = [_row(builder, base, start) for start in cgutils.unpack_tuple(builder, arguments[1])]
        places = [_row(builder, block, offset) for block in blocks for offset in range(BLOCK)]
        rows = [builder.load(place, align=4) for place in places]
        network = _sorter if len(blocks) == 1 else _merger
        for i, j in network(list(range(len(rows)))):
            less = builder.icmp_unsigned("<", rows[i], rows[j])
            rows[i], rows[j] = builder.select(less, rows[i], rows[j]), builder.select(less, rows[j], rows[i])
        for row, place in zip(rows, places, strict=True):
            builder.store(row, place, align=4)

    return types.void(keys, starts), generate


@inlined
def sort_lanes(keys: np.ndarray, cases: int) -> None:
    """Sort the first keys of every lane, by Batcher's odd-even merge sort over blocks."""
    for row in range(cases, cases + BLOCK - 1):
        for lane in range(LANES):
            keys[np.uint64(row), lane] = np.iinfo(keys.dtype).max  # pads the node to whole blocks
    for start in range(0, cases, BLOCK):
        _order_blocks(keys, (start,))
    run = BLOCK
    while run < cases:
        # Each pair of sorted runs is merged to the end before the next, while it is in the cache.
        start = 0
        while start + run < cases:
            end = min(start + 2 * run, cases)
            distance, phase = run, 0
            while distance >= BLOCK:
                i = start + phase
                while i + distance < end:
                    _order_blocks(keys, (i, i + distance))
                    i += BLOCK
                    i += (i ^ phase) & distance  # skip the blocks that were partners
                distance = phase = distance // 2
            start = end
        run *= 2


@intrinsic
def score_cuts(_typing: Any, keys: Any, cases: Any, weight: Any, balance: Any, best: Any, lane: Any) -> Any:
    """Score SCORED_LANES sorted lanes, from ``lane`` on.

    A lane's best score goes to ``best[0]``, and the last row left of that cut to ``best[1]``.

    With W the node's weight and S its balance (the sum of signed weights), and w and s those left of the
    cut, Gini impurity falls in proportion to (s W - S w)^2 / (w (W - w)). The score is the bits of that
    float32, which sort like it, or NO_CUT if the lane holds a single value.
    """

    def generate(context: Any, b: ir.IRBuilder, _signature: Any, arguments: Any) -> None:
        def part(array_type: Any, array: ir.Value, row: ir.Value | int) -> ir.Value:
            whole = _row(b, _first_row(context, b, array_type, array), row)
            lanes = _row_type(context, array_type, SCORED_LANES)
            return b.bitcast(
                _row(b, b.bitcast(whole, lanes.element.as_pointer()), arguments[5]), lanes.as_pointer()
            )

        W, S = (b.sitofp(_broadcast(b, total), _FLOATS) for total in arguments[2:4])
        state = [cgutils.alloca_once_value(b, _INTEGERS(start)) for start in (NO_CUT, 0, 0, 0)]
        with cgutils.for_range(b, b.sub(arguments[1], cgutils.intp_t(1))) as loop:
            top_score, top_row, left_weight, left_balance = map(b.load, state)
            key, following = (
                b.zext(b.load(part(keys, arguments[0], row), align=4), _INTEGERS)
                for row in (loop.index, b.add(loop.index, cgutils.intp_t(1)))
            )
            rank_bits = _INTEGERS(32 - WEIGHT_BITS)
            signed = b.ashr(b.shl(key, rank_bits), rank_bits)
            size = b.select(b.icmp_signed("<", signed, _INTEGERS(0)), b.sub(_INTEGERS(0), signed), signed)
            left_weight, left_balance = b.add(left_weight, size), b.add(left_balance, signed)

            w, s = b.sitofp(left_weight, _FLOATS), b.sitofp(left_balance, _FLOATS)
            contrast = b.fsub(b.fmul(s, W), b.fmul(S, w))
            score = b.bitcast(b.fdiv(b.fmul(contrast, contrast), b.fmul(w, b.fsub(W, w))), _INTEGERS)
            distinct = b.icmp_signed(">=", b.xor(key, following), _INTEGERS(1 << WEIGHT_BITS))
            score = b.select(distinct, score, _INTEGERS(NO_CUT))

            better = b.icmp_signed(">", score, top_score)
            top_score = b.select(better, score, top_score)
            top_row = b.select(better, _broadcast(b, loop.index), top_row)
            for value, slot in zip((top_score, top_row, left_weight, left_balance), state, strict=True):
                b.store(value, slot)
        for row in range(2):
            b.store(b.load(state[row]), part(best, arguments[4], row), align=4)

    return types.void(keys, types.intp, types.intp, types.intp, best, types.intp), generate
