"""SIMD vectors for Numba, with one sequence in each lane.

They are generic LLVM vectors, so any processor runs them. Their ``+`` chooses between alternatives and their
``*`` joins parts, which lets one recurrence serve two problems:

==========  =================  ===========  ==============  =============  =======
element     holds              ``a + b``    ``a * b``       ``nothing``    ``one``
==========  =================  ===========  ==============  =============  =======
float32     Boltzmann weights  sum          product         0              1
int16       energies           minimum      saturating sum  ``FORBIDDEN``  0
==========  =================  ===========  ==============  =============  =======
"""

import operator
from collections import namedtuple
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable
from numpy.typing import DTypeLike, NDArray

from crossmir.folding.parameters import FORBIDDEN

VECTOR_BYTES = 64
_BLOCK_BYTES = 16  # every SIMD instruction set can interleave within blocks of this size

Vector = Any
"""A vector inside a kernel."""
Vectors = Any
"""A pointer to consecutive vectors inside a kernel; index it like a list."""

Intrinsic = tuple[Any, Callable[..., Any]]

Ends = namedtuple("Ends", "hairpin bulge one_by_n two_by_three generic multi exterior")
SmallLoops = namedtuple("SmallLoops", "stack bulge5 bulge3 loop11 loop12 loop21 loop22")
SmallHairpins = namedtuple("SmallHairpins", "size3 size4 size6")
_TUPLE_WITH_FIELDS = {kind._fields: kind for kind in (Ends, SmallLoops, SmallHairpins)}


class _VectorType(types.Type):
    def __init__(self, element: Any) -> None:
        self.element = element
        self.lanes = 8 * VECTOR_BYTES // element.bitwidth
        self.holds_energies = isinstance(element, types.Integer)
        super().__init__(f"Vector({element})")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: _VectorType) -> None:
        element = manager.lookup(vector.element).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.lanes))


def empty_vectors(count: int, element: DTypeLike) -> NDArray:
    """Allocate ``[count, lane]``, aligned as :func:`as_vectors` requires."""
    raw = np.empty((count + 1) * VECTOR_BYTES, np.uint8)
    start = -raw.ctypes.data % VECTOR_BYTES
    return raw[start : start + count * VECTOR_BYTES].reshape(count, VECTOR_BYTES).view(element)


def _index(value: int) -> ir.Constant:
    return ir.Constant(ir.IntType(32), value)


def _shuffle(builder: Any, first: Any, second: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(
        first, second, ir.Constant(ir.VectorType(ir.IntType(32), len(picks)), picks)
    )


def _constant(vector_type: ir.VectorType, value: float) -> ir.Constant:
    return ir.Constant(vector_type, [value] * vector_type.count)


@intrinsic
def as_vectors(_: Any, array: Any, first: Any) -> Intrinsic:
    """View the rows of an :func:`empty_vectors` array, from row ``first`` on, as vectors."""
    pointer = types.CPointer(_VectorType(array.dtype))

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        data = context.make_array(array)(context, builder, args[0]).data
        return cgutils.pointer_add(
            builder, data, builder.mul(args[1], args[1].type(VECTOR_BYTES)), context.get_value_type(pointer)
        )

    return pointer(array, types.intp), build


@intrinsic
def broadcast(_: Any, value: Any) -> Intrinsic:
    """Return a vector with ``value`` in every lane."""
    vector = _VectorType(value)

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        single = builder.insert_element(context.get_constant_undef(vector), args[0], _index(0))
        return _shuffle(builder, single, single, [0] * vector.lanes)

    return vector(value), build


def _identity(energy: int, weight: float) -> Any:
    @intrinsic
    def identity(_: Any, table: Any) -> Intrinsic:
        vector = table.dtype
        value = energy if vector.holds_energies else weight
        return vector(table), lambda context, *_: _constant(context.get_value_type(vector), value)

    return identity


nothing = _identity(FORBIDDEN, 0.0)
"""``nothing(table)`` is the vector of no structure at all, in the element type of ``table``."""
one = _identity(0, 1.0)
"""``one(table)`` is the vector of a structure that costs no energy."""


def _define(python_operator: Any, on_energies: str, on_weights: str) -> None:
    @type_callable(python_operator)
    def result_type(_: Any) -> Any:
        return lambda left, right: left if isinstance(left, _VectorType) and left == right else None

    @lower_builtin(python_operator, _VectorType, _VectorType)
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = signature.return_type
        if not vector.holds_energies:
            return getattr(builder, on_weights)(*args, flags=["contract"])
        name = f"llvm.{on_energies}.v{vector.lanes}i{vector.element.bitwidth}"
        prototype = ir.FunctionType(args[0].type, [args[0].type] * 2)
        return builder.call(cgutils.get_or_insert_function(builder.module, prototype, name), args)


_define(operator.add, on_energies="smin", on_weights="fadd")
_define(operator.iadd, on_energies="smin", on_weights="fadd")
_define(operator.mul, on_energies="sadd.sat", on_weights="fmul")


def _lane_address(context: Any, builder: Any, vector: _VectorType, table: Any, index: Any, lane: Any) -> Any:
    elements = builder.bitcast(table, context.get_value_type(vector.element).as_pointer())
    return builder.gep(elements, [builder.add(builder.mul(index, index.type(vector.lanes)), lane)])


@intrinsic
def lane_of(_: Any, table: Any, index: Any, lane: Any) -> Intrinsic:
    """Return one lane of ``table[index]``, without loading the others."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.load(_lane_address(context, builder, table.dtype, *args))

    return table.dtype.element(table, types.intp, types.intp), build


@intrinsic
def set_lane(_: Any, table: Any, index: Any, lane: Any, value: Any) -> Intrinsic:
    """Set one lane of ``table[index]``."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> None:
        builder.store(args[3], _lane_address(context, builder, table.dtype, *args[:3]))

    return types.void(table, types.intp, types.intp, table.dtype.element), build


@intrinsic
def log2(_: Any, positive: Any) -> Intrinsic:
    """Return the logarithm of float32 lanes within 1e-7, and a finite value for 0. LLVM's own is scalar."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        floats, integers = args[0].type, ir.VectorType(ir.IntType(32), positive.lanes)
        # Split into 2 ** exponent * m, with m between sqrt(1/2) and sqrt(2).
        bits = builder.bitcast(args[0], integers)
        root_half = int(np.float32(0.5**0.5).view(np.int32))
        exponent = builder.ashr(builder.sub(bits, _constant(integers, root_half)), _constant(integers, 23))
        m = builder.bitcast(builder.sub(bits, builder.shl(exponent, _constant(integers, 23))), floats)
        # ln m = 2 (z + z^3 / 3 + z^5 / 5 + ...), with z = (m - 1) / (m + 1).
        z = builder.fdiv(builder.fsub(m, _constant(floats, 1.0)), builder.fadd(m, _constant(floats, 1.0)))
        series = _constant(floats, 0.0)
        for power in (7, 5, 3, 1):
            coefficient = _constant(floats, 2 / (power * np.log(2)))
            series = builder.fadd(builder.fmul(series, builder.fmul(z, z)), coefficient)
        return builder.fadd(builder.sitofp(exponent, floats), builder.fmul(series, z))

    return positive(positive), build


def _transposed(builder: Any, blocks: list[Any]) -> list[Any]:
    """Turn a block of fields for each lane into a vector of lanes for each field."""
    width, lanes = blocks[0].type.count, len(blocks)
    rows = []
    for first in range(width):
        parts = blocks[first::width]
        while len(parts) > 1:
            both = list(range(2 * parts[0].type.count))
            parts = [_shuffle(builder, parts[k], parts[k + 1], both) for k in range(0, len(parts), 2)]
        rows += parts
    half = width // 2
    low = [lane // width * width + lane % width // 2 + lane % 2 * lanes for lane in range(lanes)]
    high = [pick + half for pick in low]
    for _ in range(width.bit_length() - 1):
        rows = [
            _shuffle(builder, rows[k], rows[k + half], picks) for k in range(half) for picks in (low, high)
        ]
    return rows


@intrinsic
def gather(_: Any, records: Any, words: Any, first: Any, second: Any) -> Intrinsic:
    """Return the fields of ``records[words[first, lane] + words[second, lane]]`` as named vectors.

    One load per lane and a transposition fetch all fields for little more than the price of one.
    """
    names = tuple(records.dtype.fields)
    vector = _VectorType(records.dtype.typeof(names[0]))
    result = types.NamedUniTuple(vector, len(names), _TUPLE_WITH_FIELDS[names])

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        table = context.make_array(records)(context, builder, args[0]).data
        word_data = context.make_array(words)(context, builder, args[1]).data
        intp = args[2].type
        rows = [builder.gep(word_data, [builder.mul(row, intp(vector.lanes))]) for row in args[2:]]
        width = vector.lanes * _BLOCK_BYTES // VECTOR_BYTES
        block = ir.VectorType(context.get_value_type(vector.element), width)
        addresses = []
        for lane in range(vector.lanes):
            index = builder.add(*(builder.load(builder.gep(row, [intp(lane)])) for row in rows))
            addresses.append(
                builder.bitcast(builder.gep(table, [builder.zext(index, intp)]), block.as_pointer())
            )
        fields: list[Any] = []
        for part in range(records.dtype.size // _BLOCK_BYTES):
            blocks = [builder.load(builder.gep(address, [intp(part)]), align=2) for address in addresses]
            fields += _transposed(builder, blocks)
        return context.make_tuple(builder, result, fields[: len(names)])

    return result(records, words, types.intp, types.intp), build
