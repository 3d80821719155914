"""SIMD vectors for Numba.

They are generic LLVM vectors, so any processor runs them. Their ``+`` chooses between alternatives and their
``*`` joins parts, which lets one recurrence serve two problems:

==========  =================  ===========  ==============  =============  =======
element     holds              ``a + b``    ``a * b``       ``nothing``    ``one``
==========  =================  ===========  ==============  =============  =======
float32     Boltzmann weights  sum          product         0              1
int16       energies           minimum      saturating sum  ``FORBIDDEN``  0
==========  =================  ===========  ==============  =============  =======

float64 and int32 are the wide elements, which hold the same with a greater range.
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

from crossmir.folding.parameters import FORBIDDEN, WIDE_FORBIDDEN

VECTOR_BYTES = 64
_BLOCK_BYTES = 16  # every SIMD instruction set can interleave within blocks of this size
INDEX_BITS = 24
"""The low bits of a word of :func:`gather`. The others are its flags."""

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
        self.is_wide = element in (types.int32, types.float64)
        super().__init__(f"Vector({element})")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: _VectorType) -> None:
        element = manager.lookup(vector.element).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, vector.lanes))


class _SlidingPointer(types.CPointer):
    """Its index counts elements, so each vector overlaps the next in all lanes but one."""

    def __init__(self, vector: _VectorType) -> None:
        self.dtype, self.addrspace = vector, None
        types.Type.__init__(self, f"Sliding({vector})")


register_model(_SlidingPointer)(models.PointerModel)


def _lane_address(builder: Any, pointer: Any, table: Any, index: Any, lane: Any) -> Any:
    step = 1 if isinstance(pointer, _SlidingPointer) else pointer.dtype.lanes
    elements = builder.bitcast(table, table.type.pointee.element.as_pointer())
    return builder.gep(elements, [builder.add(builder.mul(index, index.type(step)), lane)])


def _sliding_address(builder: Any, signature: Any, args: Any) -> Any:
    table, index = args[:2]
    return builder.bitcast(_lane_address(builder, signature.args[0], table, index, index.type(0)), table.type)


@lower_builtin(operator.getitem, _SlidingPointer, types.Integer)
def _load_sliding(_: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.load(_sliding_address(builder, signature, args), align=1)


@lower_builtin(operator.setitem, _SlidingPointer, types.Integer, types.Any)
def _store_sliding(_: Any, builder: Any, signature: Any, args: Any) -> None:
    builder.store(args[2], _sliding_address(builder, signature, args), align=1)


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


def _view(array: Any, pointer: Any) -> Intrinsic:
    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        data = context.make_array(array)(context, builder, args[0]).data
        return cgutils.pointer_add(
            builder, data, builder.mul(args[1], args[1].type(VECTOR_BYTES)), context.get_value_type(pointer)
        )

    return pointer(array, types.intp), build


@intrinsic
def as_vectors(_: Any, array: Any, first: Any) -> Intrinsic:
    """View the rows of an :func:`empty_vectors` array, from row ``first`` on, as vectors."""
    return _view(array, types.CPointer(_VectorType(array.dtype)))


@intrinsic
def as_table(_: Any, array: Any, first: Any) -> Intrinsic:
    """Do as :func:`as_vectors`, except that wide vectors slide: ``table[k]`` starts at element k."""
    vector = _VectorType(array.dtype)
    return _view(array, _SlidingPointer(vector) if vector.is_wide else types.CPointer(vector))


def _constant_of_type(describe: Callable[[Any], int]) -> Any:
    @intrinsic
    def constant(_: Any, table: Any) -> Intrinsic:
        return types.intp(table), lambda context, *_: context.get_constant(types.intp, describe(table))

    return constant


lane_count = _constant_of_type(lambda table: table.dtype.lanes)
"""``lane_count(table)`` is the number of lanes in its vectors, as a constant for the compiler."""
slides = _constant_of_type(lambda table: int(isinstance(table, _SlidingPointer)))
"""``slides(table)`` tells whether its vectors slide, as a constant for the compiler."""


@intrinsic
def broadcast(_: Any, value: Any) -> Intrinsic:
    """Return a vector with ``value`` in every lane."""
    vector = _VectorType(value)

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        single = builder.insert_element(context.get_constant_undef(vector), args[0], _index(0))
        return _shuffle(builder, single, single, [0] * vector.lanes)

    return vector(value), build


def _identity(energy: int, wide_energy: int, weight: float) -> Any:
    @intrinsic
    def identity(_: Any, table: Any) -> Intrinsic:
        vector = table.dtype
        value = (wide_energy if vector.is_wide else energy) if vector.holds_energies else weight
        return vector(table), lambda context, *_: _constant(context.get_value_type(vector), value)

    return identity


nothing = _identity(FORBIDDEN, WIDE_FORBIDDEN, 0.0)
"""``nothing(table)`` is the vector of no structure at all, in the element type of ``table``."""
one = _identity(0, 0, 1.0)
"""``one(table)`` is the vector of a structure that costs no energy."""
minus_one = _identity(0, 0, -1.0)


def _define(python_operator: Any, on_energies: str, on_weights: str) -> None:
    @type_callable(python_operator)
    def result_type(_: Any) -> Any:
        return lambda left, right: left if isinstance(left, _VectorType) and left == right else None

    @lower_builtin(python_operator, _VectorType, _VectorType)
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        vector = signature.return_type
        if not vector.holds_energies:
            return getattr(builder, on_weights)(*args, flags=["contract"])
        if vector.is_wide and python_operator is operator.mul:
            return builder.add(*args)  # few processors can saturate 32 bits, and there is room
        name = f"llvm.{on_energies}.v{vector.lanes}i{vector.element.bitwidth}"
        prototype = ir.FunctionType(args[0].type, [args[0].type] * 2)
        return builder.call(cgutils.get_or_insert_function(builder.module, prototype, name), args)


_define(operator.add, on_energies="smin", on_weights="fadd")
_define(operator.iadd, on_energies="smin", on_weights="fadd")
_define(operator.mul, on_energies="sadd.sat", on_weights="fmul")


@intrinsic
def lane_of(_: Any, table: Any, index: Any, lane: Any) -> Intrinsic:
    """Return one lane of ``table[index]``, without loading the others."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        return builder.load(_lane_address(builder, table, *args))

    return table.dtype.element(table, types.intp, types.intp), build


@intrinsic
def set_lane(_: Any, table: Any, index: Any, lane: Any, value: Any) -> Intrinsic:
    """Set one lane of ``table[index]``."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> None:
        builder.store(args[3], _lane_address(builder, table, *args[:3]))

    return types.void(table, types.intp, types.intp, table.dtype.element), build


@intrinsic
def log2(_: Any, positive: Any) -> Intrinsic:
    """Return the logarithm of weights within 1e-7, and a finite value for 0. LLVM's own is scalar."""

    def build(context: Any, builder: Any, _: Any, args: Any) -> Any:
        width = positive.element.bitwidth
        floats, integers = args[0].type, ir.VectorType(ir.IntType(width), positive.lanes)
        # Split into 2 ** exponent * m, with m between sqrt(1/2) and sqrt(2).
        bits = builder.bitcast(args[0], integers)
        root_half = np.array(0.5**0.5, f"float{width}")
        mantissa = _constant(integers, np.finfo(root_half.dtype).nmant)
        above = builder.sub(bits, _constant(integers, int(root_half.view(f"int{width}"))))
        exponent = builder.ashr(above, mantissa)
        m = builder.bitcast(builder.sub(bits, builder.shl(exponent, mantissa)), floats)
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


def _record_addresses(context: Any, builder: Any, signature: Any, args: Any, lanes: int) -> list[Any]:
    """Return where each lane's record starts, given the arguments of :func:`gather`."""
    records, words = (context.make_array(signature.args[k])(context, builder, args[k]).data for k in (0, 1))
    integers = ir.VectorType(ir.IntType(32), lanes)
    first, second = (
        builder.load(builder.bitcast(builder.gep(words, [start]), integers.as_pointer()), align=4)
        for start in args[2:]
    )
    shared = builder.icmp_unsigned(">=", builder.and_(first, second), _constant(integers, 1 << INDEX_BITS))
    index = builder.and_(builder.add(first, second), _constant(integers, (1 << INDEX_BITS) - 1))
    offsets = builder.mul(index, _constant(integers, signature.args[0].dtype.size))
    with builder.goto_entry_block():
        stored = builder.alloca(integers)
    builder.store(builder.select(shared, offsets, _constant(integers, 0)), stored)
    # An empty instruction hides the address, or LLVM would extract the lanes, which is slower than loading.
    pointer = integers.element.as_pointer()
    lane_zero = builder.bitcast(stored, pointer)
    hidden = builder.asm(ir.FunctionType(pointer, [pointer]), "", "=r,0", [lane_zero], side_effect=True)
    table = builder.bitcast(records, cgutils.voidptr_t)
    return [
        builder.gep(table, [builder.zext(builder.load(builder.gep(hidden, [_index(lane)])), args[2].type)])
        for lane in range(lanes)
    ]


@intrinsic
def prefetch(_: Any, records: Any, words: Any, first: Any, second: Any) -> Intrinsic:
    """Start to bring into the cache what :func:`gather` will load with these arguments."""
    lanes = _VectorType(records.dtype.typeof(next(iter(records.dtype.fields)))).lanes

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        prototype = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t] + [ir.IntType(32)] * 3)
        function = cgutils.get_or_insert_function(builder.module, prototype, "llvm.prefetch.p0")
        to_read, into_first_level, as_data = _index(0), _index(3), _index(1)
        for address in _record_addresses(context, builder, signature, args, lanes):
            builder.call(function, [address, to_read, into_first_level, as_data])

    return types.void(records, words, types.intp, types.intp), build


@intrinsic
def gather(_: Any, records: Any, words: Any, first: Any, second: Any) -> Intrinsic:
    """Return the fields of each lane's record as named vectors.

    Its index is ``words.flat[first + lane] + words.flat[second + lane]``, or 0 if those words share no flag,
    which spares the cache.
    One load per lane and a transposition fetch all fields for little more than the price of one.
    """
    names = tuple(records.dtype.fields)
    vector = _VectorType(records.dtype.typeof(names[0]))
    result = types.NamedUniTuple(vector, len(names), _TUPLE_WITH_FIELDS[names])

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        width = vector.lanes * _BLOCK_BYTES // VECTOR_BYTES
        block = ir.VectorType(context.get_value_type(vector.element), width).as_pointer()
        starts = _record_addresses(context, builder, signature, args, vector.lanes)
        addresses = [builder.bitcast(start, block) for start in starts]
        fields: list[Any] = []
        for part in range(records.dtype.size // _BLOCK_BYTES):
            blocks = [builder.load(builder.gep(address, [_index(part)]), align=2) for address in addresses]
            fields += _transposed(builder, blocks)
        return context.make_tuple(builder, result, fields[: len(names)])

    return result(records, words, types.intp, types.intp), build
