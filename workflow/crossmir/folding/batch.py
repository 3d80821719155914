"""Sequences laid out in lanes, and the tables that folding them fills. There are two layouts.

With narrow elements, each lane holds a sequence of its own. With wide elements, one sequence fills all lanes:
lane k reads it from k bases further on, so the vector of (i, j) holds the cells (i + k, j + k).

Positions count from 1. Sequences are padded with positions that cannot pair, which leave their values
untouched to the last bit, so a result never depends on a sequence's neighbours.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from crossmir.errors import DataError
from crossmir.folding.loops import END_WORDS, LOOP_WORDS, Codes, end_word, loop_word
from crossmir.folding.parameters import MAX_LENGTH, MAX_LOOP, PAIRS, EnergyModel
from crossmir.folding.structures import Starts
from crossmir.folding.vectors import (
    INDEX_BITS,
    VECTOR_BYTES,
    Vector,
    Vectors,
    as_table,
    as_vectors,
    broadcast,
    empty_vectors,
    lane_count,
    nothing,
    slides,
)
from crossmir.jit import inlined
from crossmir.sequences.encoding import ALPHABET, N

LONGEST_IN_LANES = 1000
"""Beyond this the tables of a batch would pass 200 MB, so the sequence is folded alone."""

END_FORWARD, END_BACKWARD, LOOP_FORWARD, LOOP_BACKWARD, WORD_KINDS = range(5)

# The kinds of loop in `Tables.sizes`. BARE has no energy, only the scale of its bases.
# Those before TWO_BY_THREE can be long, and are in the far band. It and BARE are in the near band.
BULGE, ONE_BY_N, GENERIC, TWO_BY_THREE, BARE, HAIRPIN, MULTI, SIZE_KINDS = range(8)
_FAR_KINDS, _NEAR_KINDS = 3, 2
_FAR_REACH, _NEAR_REACH = MAX_LOOP + 2, 4  # how far the other pair of such a loop can be

_CARRIED_WIDTH = MAX_LOOP + 1
_ROWS_IN_CACHE = 8
_PARTNERS = tuple(sum(1 << k for k, mate in enumerate(ALPHABET) if base + mate in PAIRS) for base in ALPHABET)


class Tables(NamedTuple):
    """Vectors over lanes, for the stretch i..j unless said otherwise."""

    length: int
    span: int  # the most bases that a pair may cover, itself included
    stride: int
    unpaired: Vector  # the factor on every base that keeps weights in range
    sizes: Vectors  # [size * SIZE_KINDS + kind]: a loop's size term, and the scale of its bases
    # What the recurrences compute. A table by_start shares its square with one by_end.
    prefix: Vectors  # [j]: any structure on 1..j
    extreme: Vectors  # [j]: all values up to column j in one sum, to detect an overflow
    paired: Vectors  # by_end: i pairs with j
    stem: Vectors  # by_start: `paired`, as part of the exterior loop
    branch: Vectors  # by_end: one multiloop branch that starts at i
    branches: Vectors  # by_start: one or more multiloop branches
    around_branch: Vectors  # by_end: everything outside `branch`
    around_branches: Vectors  # by_start: everything outside `branches`
    around_prefix: Vectors  # [j]: everything outside `prefix`
    # Working memory.
    around_whole: Vectors  # [j]: 1 / Z where a sequence ends
    column_extreme: Vectors  # [j]: all values of column j in one sum
    one_branch: Vectors  # [j]: exactly one multiloop branch, handed from one row to the next
    carried: Vectors  # on_diagonal: what a pair hands to the next on its diagonal
    near_band: Vectors  # in_band: a pair's value, ready for the kind of loop that will reach it
    far_band: Vectors
    working: Vectors  # all of it, the bands last
    size_without_bands: int
    working_size: int


@inlined
def strip_height(t: Tables) -> int:
    """Return how many rows are filled together. They share most of what they read, while it is cached."""
    return lane_count(t.paired) if slides(t.paired) else _ROWS_IN_CACHE


@inlined
def by_start(t: Tables, i: int, j: int) -> int:
    """Index a table that is read along the stretches with one start."""
    return (j - i) * t.stride + i - 1 if slides(t.paired) else i * t.stride + j


@inlined
def by_end(t: Tables, i: int, j: int) -> int:
    """Index a table that is read along the stretches with one end."""
    return (t.stride - (j - i)) * t.stride + j if slides(t.paired) else j * t.stride + i


@inlined
def on_diagonal(t: Tables, i: int, j: int, slot: int) -> int:
    """Index a table in which all pairs with the same i + j share their slots."""
    if slides(t.paired):
        return (2 * slot + ((i + j) & 1)) * t.stride + ((i + j) >> 1)
    return (i + j) * _CARRIED_WIDTH + slot


@inlined
def in_band(t: Tables, kind: int, i: int, j: int) -> int:
    """Index a table whose lines overlap, so that a cell is reused once no loop of its kind can reach it."""
    line = _FAR_REACH + (j - i if slides(t.paired) else j)
    if kind < _FAR_KINDS:
        return (line * _FAR_KINDS + kind) * (_FAR_REACH + strip_height(t) + 1) + i
    return (line * _NEAR_KINDS + kind - _FAR_KINDS) * (_NEAR_REACH + strip_height(t) + 1) + i


@inlined
def word_index(t: Tables, position: int, kind: int) -> int:
    """Index the first lane's word in ``words.flat``."""
    if slides(t.paired):
        return kind * t.stride + position
    return (position * WORD_KINDS + kind) * lane_count(t.paired)


def _table_sizes(length: int, span: int, cells: int) -> tuple[int, int, int, int, int, int, int]:
    """Return the stride, and the vectors in `sizes`, a line, a square, `carried` and the two bands.

    ``cells`` is the number of a sequence's cells in one vector.
    """
    line = length + 3 * _FAR_REACH
    # An even stride would crowd a column into few cache sets.
    stride = (line // cells | 1) * cells if cells > 1 else min(length, span) | 1
    square = (stride if cells > 1 else length + 2) * (stride + 2)
    height = max(cells, _ROWS_IN_CACHE) + 1
    return (
        stride,
        line * SIZE_KINDS,
        line // cells + 1,
        square // cells,
        2 * (stride if cells > 1 else length + 1) * _CARRIED_WIDTH // cells,
        line * (_NEAR_KINDS * (_NEAR_REACH + height) + 1) // cells,
        line * (_FAR_KINDS * (_FAR_REACH + height) + 1) // cells,
    )


_compiled_table_sizes = inlined(_table_sizes)


def _allocate(length: int, span: int, element: DTypeLike, cells: int) -> tuple[NDArray, NDArray[np.uint32]]:
    _, sizes, line, square, carried, near, far = _table_sizes(length, span, cells)
    squares = 3 if np.issubdtype(element, np.floating) else 2  # only weights go outside
    memory = empty_vectors(sizes + 6 * line + carried + near + far + squares * square, element)
    return memory, np.zeros(((line + 1) * WORD_KINDS, memory.shape[1]), np.uint32)


def allocate(length: int, span: int, element: DTypeLike) -> tuple[NDArray, NDArray[np.uint32]]:
    """Return narrow memory for the tables, and for the words, of any batch of up to ``length`` bases."""
    return _allocate(length, span, element, cells=1)


def allocate_alone(length: int, element: DTypeLike) -> tuple[NDArray, NDArray[np.uint32]]:
    """Return wide memory for the tables, and for the words, of one sequence."""
    if length > MAX_LENGTH:
        raise DataError(f"cannot fold {length:,} bases at once; the limit is {MAX_LENGTH:,}")
    cells = VECTOR_BYTES // np.dtype(element).itemsize
    memory, words = _allocate(length + _FAR_REACH, length, element, cells)
    memory.fill(0)  # the last lanes read past the cells that were written
    return memory, words


@inlined
def batch_size(memory: NDArray) -> int:
    """Return the number of sequences that this memory folds at once."""
    return 1 if slides(as_table(memory, 0)) else memory.shape[1]


@inlined
def _lay_out(memory: NDArray, length: int, span: int, unpaired: Vector) -> Tables:
    cells = 1
    if slides(as_table(memory, 0)):
        cells = lane_count(as_table(memory, 0))
        length += _FAR_REACH  # this padding overwrites what the bands hold past the end
    stride, sizes, line, square, carried, near, far = _compiled_table_sizes(length, span, cells)
    working = sizes + 3 * line
    bands = working + 3 * line + carried
    squares = bands + near + far
    return Tables(
        length=length,
        span=span,
        stride=stride,
        unpaired=unpaired,
        sizes=as_vectors(memory, 0),
        prefix=as_table(memory, sizes),
        extreme=as_table(memory, sizes + line),
        paired=as_table(memory, squares),
        stem=as_table(memory, squares),
        branch=as_table(memory, squares + square),
        branches=as_table(memory, squares + square),
        around_branch=as_table(memory, squares + 2 * square),
        around_branches=as_table(memory, squares + 2 * square),
        around_prefix=as_table(memory, sizes + 2 * line),
        around_whole=as_table(memory, working),
        column_extreme=as_table(memory, working + line),
        one_branch=as_table(memory, working + 2 * line),
        carried=as_table(memory, working + 3 * line),
        near_band=as_table(memory, bands),
        far_band=as_table(memory, bands + near),
        working=as_vectors(memory, working),
        size_without_bands=bands - working,
        working_size=squares - working,
    )


@inlined
def clear_working_memory(t: Tables, with_bands: bool) -> None:
    """Prepare for a pass."""
    for index in range(t.working_size if with_bands else t.size_without_bands):
        t.working[index] = nothing(t.working)


@inlined
def _write_words(t: Tables, words: NDArray[np.uint32], lane: int, codes: Codes) -> None:
    """Put a sequence in a lane, padded, as the halves of its indices into the energy model.

    A forward and a backward word share a flag if their first bases can pair.
    """
    for position in range(t.length):
        base = codes[position] if position < len(codes) else N
        own, partners = 1 << base << INDEX_BITS, _PARTNERS[base] << INDEX_BITS
        for kind, word in (
            (END_FORWARD, own + end_word(codes, position, 1) * END_WORDS),
            (END_BACKWARD, partners + end_word(codes, position, -1)),
            (LOOP_FORWARD, own + loop_word(codes, position, 1) * LOOP_WORDS),
            (LOOP_BACKWARD, partners + loop_word(codes, position, -1)),
        ):
            words.flat[word_index(t, position + 1, kind) + lane] = word


@inlined
def _write_sizes(model: EnergyModel, tables: Tables) -> None:
    bases = tables.unpaired * tables.unpaired  # a loop also accounts for the pair that closes it
    for size in range(max(min(tables.length, tables.span), MAX_LOOP + 1)):
        term, row = model.sizes[min(size, MAX_LENGTH - 1)], size * SIZE_KINDS
        tables.sizes[row + HAIRPIN] = bases * broadcast(term.hairpin)
        tables.sizes[row + BULGE] = bases * broadcast(term.bulge)
        tables.sizes[row + ONE_BY_N] = bases * broadcast(term.one_by_n)
        tables.sizes[row + TWO_BY_THREE] = bases * broadcast(term.two_by_three)
        tables.sizes[row + GENERIC] = bases * broadcast(term.generic)
        tables.sizes[row + MULTI] = bases * broadcast(term.multi)
        tables.sizes[row + BARE] = bases
        bases = bases * tables.unpaired


@inlined
def load_batch(
    model: EnergyModel,
    codes: Codes,
    starts: Starts,
    batch: NDArray[np.int64],
    memory: NDArray,
    words: NDArray[np.uint32],
    span: int,
    unpaired: Vector,
) -> Tables:
    """Put the sequences numbered in ``batch``, the longest first, into lanes.

    Every base of a lane is multiplied by its value in ``unpaired``, to keep weights within range.
    """
    tables = _lay_out(memory, starts[batch[0] + 1] - starts[batch[0]], span, unpaired)
    for lane in range(batch_size(memory)):
        index = batch[min(lane, len(batch) - 1)]
        _write_words(tables, words, lane, codes[starts[index] : starts[index + 1]])
    _write_sizes(model, tables)
    return tables


def lane_order(lengths: NDArray[np.int64], longest: int = LONGEST_IN_LANES) -> NDArray[np.int64]:
    """Return the sequences that lanes can take, longest first, so that a batch wastes little on padding."""
    order = np.argsort(-lengths, kind="stable")
    return order[lengths[order] <= longest]
