"""A batch of sequences laid out one to a lane, and the tables that folding it fills.

Positions count from 1. Shorter sequences are padded with positions that cannot pair, which leave their values
untouched to the last bit, so a result never depends on a sequence's neighbours.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike, NDArray

from crossmir.folding.loops import END_WORDS, LOOP_WORDS, Codes, end_word, loop_word
from crossmir.folding.parameters import MAX_LOOP, EnergyModel
from crossmir.folding.structures import Starts
from crossmir.folding.vectors import Vector, Vectors, as_vectors, broadcast, empty_vectors, nothing
from crossmir.jit import inlined

LONGEST_IN_LANES = 1000
"""Beyond this the tables would pass 250 MB, so ViennaRNA folds the sequence."""

END_FORWARD, END_BACKWARD, LOOP_FORWARD, LOOP_BACKWARD, WORD_KINDS = range(5)

# The kinds of loop in `Tables.sizes`. BARE has no energy, only the scale of its bases.
HAIRPIN, BULGE, ONE_BY_N, TWO_BY_THREE, GENERIC, MULTI, BARE, SIZE_KINDS = range(8)

BAND_WIDTH = MAX_LOOP + 3
CARRIED_WIDTH = MAX_LOOP + 1


class Tables(NamedTuple):
    """Vectors over lanes, for the stretch i..j unless said otherwise."""

    length: int
    span: int  # the most bases that a pair may cover, itself included
    stride: int
    unpaired: Vector  # the factor on every base that keeps weights in range
    sizes: Vectors  # [size * SIZE_KINDS + kind]: a loop's size term, and the scale of its bases
    # What the recurrences compute.
    prefix: Vectors  # [j]: any structure on 1..j
    extreme: Vectors  # [j]: all values up to column j in one sum, to detect an overflow
    paired: Vectors  # by_end: i pairs with j
    branch: Vectors  # by_end: one multiloop branch that starts at i
    branches: Vectors  # by_start: one or more multiloop branches
    around_branches: Vectors  # by_start: everything outside `branches`
    around_prefix: Vectors  # [j]: everything outside `prefix`
    # Working memory, which each pass clears.
    around_branch: Vectors  # [i], in the current column
    closing: Vectors  # [i]: two or more branches, handed from one column to the next
    carried: Vectors  # [(i + j) * CARRIED_WIDTH + size]: generic interior loops by size
    band_bare: Vectors  # in_band: a pair's value, ready for the kind of loop that will reach it
    band_bulge: Vectors
    band_one_by_n: Vectors
    band_two_by_three: Vectors
    band_generic: Vectors
    working_size: int


@inlined
def by_start(tables: Tables, i: int, j: int) -> int:
    """Index a table in which stretches with one start are adjacent."""
    return i * tables.stride + j


@inlined
def by_end(tables: Tables, i: int, j: int) -> int:
    """Index a table in which stretches with one end are adjacent."""
    return j * tables.stride + i


@inlined
def in_band(i: int, j: int) -> int:
    """Index a table whose rows overlap, so that a cell is reused once no interior loop can reach it."""
    return (i + BAND_WIDTH) * BAND_WIDTH + j


def _table_sizes(length: int, span: int) -> tuple[int, int, int, int, int]:
    """Return the vectors in `sizes`, a line, a square, `carried` and a band."""
    line = length + 2 * BAND_WIDTH
    square = (length + 2) * (min(length, span) + 2)
    return line * SIZE_KINDS, line, square, 2 * line * CARRIED_WIDTH, line * (BAND_WIDTH + 1)


_compiled_table_sizes = inlined(_table_sizes)


def allocate(length: int, span: int, element: DTypeLike) -> tuple[NDArray, NDArray[np.uint32]]:
    """Return memory for the tables, and for the words, of any batch of up to ``length`` bases."""
    sizes, line, square, carried, band = _table_sizes(length, span)
    memory = empty_vectors(sizes + 5 * line + 4 * square + carried + 5 * band, element)
    return memory, np.empty(((length + 1) * WORD_KINDS, memory.shape[1]), np.uint32)


@inlined
def _lay_out(memory: NDArray, length: int, span: int, unpaired: Vector) -> Tables:
    sizes, line, square, carried, band = _compiled_table_sizes(length, span)
    squares = sizes + 3 * line
    working = squares + 4 * square
    bands = working + 2 * line + carried
    return Tables(
        length=length,
        span=span,
        stride=min(length, span) | 1,  # an even stride would crowd a column into few cache sets
        unpaired=unpaired,
        sizes=as_vectors(memory, 0),
        prefix=as_vectors(memory, sizes),
        extreme=as_vectors(memory, sizes + line),
        paired=as_vectors(memory, squares),
        branch=as_vectors(memory, squares + square),
        branches=as_vectors(memory, squares + 2 * square),
        around_branches=as_vectors(memory, squares + 3 * square),
        around_prefix=as_vectors(memory, sizes + 2 * line),
        around_branch=as_vectors(memory, working),
        closing=as_vectors(memory, working + line),
        carried=as_vectors(memory, working + 2 * line),
        band_bare=as_vectors(memory, bands),
        band_bulge=as_vectors(memory, bands + band),
        band_one_by_n=as_vectors(memory, bands + 2 * band),
        band_two_by_three=as_vectors(memory, bands + 3 * band),
        band_generic=as_vectors(memory, bands + 4 * band),
        working_size=bands + 5 * band - working,
    )


@inlined
def clear_working_memory(tables: Tables) -> None:
    """Prepare for a pass."""
    for index in range(tables.working_size):
        tables.around_branch[index] = nothing(tables.prefix)


@inlined
def _write_words(words: NDArray[np.uint32], lane: int, codes: Codes, length: int) -> None:
    """Put a sequence in a lane, padded to ``length``, as the halves of its indices into the energy model."""
    for position in range(length):
        row = (position + 1) * WORD_KINDS
        words[row + END_FORWARD, lane] = end_word(codes, position, 1) * END_WORDS
        words[row + END_BACKWARD, lane] = end_word(codes, position, -1)
        words[row + LOOP_FORWARD, lane] = loop_word(codes, position, 1) * LOOP_WORDS
        words[row + LOOP_BACKWARD, lane] = loop_word(codes, position, -1)


@inlined
def _write_sizes(model: EnergyModel, tables: Tables) -> None:
    bases = tables.unpaired * tables.unpaired  # a loop also accounts for the pair that closes it
    for size in range(max(min(tables.length, tables.span), MAX_LOOP + 1)):
        term, row = model.sizes[size], size * SIZE_KINDS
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
    for lane in range(memory.shape[1]):
        index = batch[min(lane, len(batch) - 1)]
        _write_words(words, lane, codes[starts[index] : starts[index + 1]], tables.length)
    _write_sizes(model, tables)
    return tables


def lane_order(lengths: NDArray[np.int64], longest: int = LONGEST_IN_LANES) -> NDArray[np.int64]:
    """Return the sequences that lanes can take, longest first, so that a batch wastes little on padding."""
    order = np.argsort(-lengths, kind="stable")
    return order[lengths[order] <= longest]
