"""The folding recurrences (Zuker and Stiegler 1981, McCaskill 1990), for all lanes at once.

On energies :func:`inside` finds the minimum; on weights it finds the partition function. See
:mod:`crossmir.folding.vectors` for what ``+`` and ``*`` mean.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from crossmir.folding.batch import (
    BARE,
    BULGE,
    END_BACKWARD,
    END_FORWARD,
    GENERIC,
    HAIRPIN,
    LOOP_BACKWARD,
    LOOP_FORWARD,
    MULTI,
    ONE_BY_N,
    SIZE_KINDS,
    TWO_BY_THREE,
    Tables,
    by_end,
    by_start,
    clear_working_memory,
    in_band,
    on_diagonal,
    strip_height,
    word_index,
)
from crossmir.folding.parameters import MAX_LOOP, MIN_HAIRPIN, EnergyModel
from crossmir.folding.vectors import (
    Ends,
    SmallLoops,
    Vector,
    Vectors,
    broadcast,
    gather,
    log2,
    minus_one,
    nothing,
    one,
    prefetch,
    slides,
)
from crossmir.jit import inlined

Words = NDArray[np.uint32]

MIN_SPAN = MIN_HAIRPIN + 1
INWARD, OUTWARD = 1, -1
_ACROSS_MULTILOOP = 0  # the slot of `carried` that no size of a generic loop needs
_SHORTEST_READ = MIN_SPAN - 7  # the span that a 2 x 3 loop would leave inside the shortest pair


@inlined
def _ends(model: EnergyModel, words: Words, t: Tables, five: int, three: int) -> Ends:
    return gather(model.ends, words, word_index(t, five, END_FORWARD), word_index(t, three, END_BACKWARD))


@inlined
def _small(table: NDArray, words: Words, t: Tables, five: int, three: int) -> Any:
    return gather(table, words, word_index(t, five, LOOP_FORWARD), word_index(t, three, LOOP_BACKWARD))


@inlined
def _expect_small_loops(model: EnergyModel, words: Words, t: Tables, five: int, three: int) -> None:
    """Ask early for records that a later cell needs, since their table is too large for the near caches."""
    prefetch(model.small_loops, words, word_index(t, five, LOOP_FORWARD), word_index(t, three, LOOP_BACKWARD))


@inlined
def _size(t: Tables, size: int, kind: int) -> Vector:
    return t.sizes[size * SIZE_KINDS + kind]


@inlined
def _band(t: Tables, kind: int) -> Vectors:
    return t.far_band if kind < TWO_BY_THREE else t.near_band


@inlined
def _across(t: Tables, kind: int, i: int, j: int, way: int, after_five: int, before_three: int) -> Vector:
    """Return the value of the pair at the other end of a loop with these numbers of unpaired bases."""
    if way == INWARD:
        return _band(t, kind)[in_band(t, kind, i + after_five + 1, j - before_three - 1)]
    return _band(t, kind)[in_band(t, kind, i - before_three - 1, j + after_five + 1)]


@inlined
def _either_side(t: Tables, kind: int, i: int, j: int, way: int, short: int, long: int) -> Vector:
    return _across(t, kind, i, j, way, short, long) + _across(t, kind, i, j, way, long, short)


@inlined
def _small_loops(t: Tables, small: SmallLoops, i: int, j: int, way: int) -> Vector:
    size0 = small.stack * _across(t, BARE, i, j, way, 0, 0)
    size1 = small.bulge5 * _across(t, BARE, i, j, way, 1, 0) + small.bulge3 * _across(
        t, BARE, i, j, way, 0, 1
    )
    size2 = small.loop11 * _across(t, BARE, i, j, way, 1, 1)
    size3 = small.loop12 * _across(t, BARE, i, j, way, 1, 2) + small.loop21 * _across(
        t, BARE, i, j, way, 2, 1
    )
    size4 = small.loop22 * _across(t, BARE, i, j, way, 2, 2)
    return (
        size0 * _size(t, 0, BARE)
        + size1 * _size(t, 1, BARE)
        + size2 * _size(t, 2, BARE)
        + size3 * _size(t, 3, BARE)
        + size4 * _size(t, 4, BARE)
    )


@inlined
def _large_loops(model: EnergyModel, t: Tables, end: Ends, i: int, j: int, way: int, largest: int) -> Vector:
    """Return the bulges and interior loops whose energy is a sum of terms, of up to ``largest`` bases.

    A generic loop keeps its asymmetry when both sides grow by a base. So (i, j) inherits the sums by size
    from the next pair on its diagonal and adds only the two loops with a side of 2 (Lyngsø et al. 1999).
    """
    bulge = one_by_n = generic = nothing(t.paired)
    for size in range(min(largest, MAX_LOOP), 4, -1):
        lopsided = _either_side(t, GENERIC, i, j, way, 2, size - 2)
        inherited = t.carried[on_diagonal(t, i, j, size - 2)]
        of_size = inherited + lopsided * broadcast(model.sizes[np.uint64(size - 4)].asymmetry)
        t.carried[on_diagonal(t, i, j, size)] = of_size
        generic += of_size * _size(t, size, GENERIC)
        one_by_n += _either_side(t, ONE_BY_N, i, j, way, 1, size - 1) * _size(t, size, ONE_BY_N)
        bulge += _either_side(t, BULGE, i, j, way, 0, size) * _size(t, size, BULGE)
    t.carried[on_diagonal(t, i, j, 4)] = _across(t, GENERIC, i, j, way, 2, 2)
    one_by_n += _either_side(t, ONE_BY_N, i, j, way, 1, 3) * _size(t, 4, ONE_BY_N)
    for size in range(2, 5):
        bulge += _either_side(t, BULGE, i, j, way, 0, size) * _size(t, size, BULGE)
    two_by_three = _either_side(t, TWO_BY_THREE, i, j, way, 2, 3) * _size(t, 5, TWO_BY_THREE)
    return (
        bulge * end.bulge + one_by_n * end.one_by_n + two_by_three * end.two_by_three + generic * end.generic
    )


@inlined
def _publish(t: Tables, end: Ends, i: int, j: int, value: Vector) -> None:
    t.near_band[in_band(t, BARE, i, j)] = value
    t.near_band[in_band(t, TWO_BY_THREE, i, j)] = value * end.two_by_three
    t.far_band[in_band(t, BULGE, i, j)] = value * end.bulge
    t.far_band[in_band(t, ONE_BY_N, i, j)] = value * end.one_by_n
    t.far_band[in_band(t, GENERIC, i, j)] = value * end.generic


@inlined
def _hairpin_loop(model: EnergyModel, words: Words, t: Tables, end: Ends, i: int, j: int) -> Vector:
    size = j - i - 1
    if size == 5 or size > 6:
        return end.hairpin * _size(t, size, HAIRPIN)
    whole = _small(model.small_hairpins, words, t, i, j)
    return (whole.size3 if size == 3 else whole.size4 if size == 4 else whole.size6) * _size(t, size, BARE)


@inlined
def _several_branches(t: Tables, i: int, j: int) -> Vector:
    """Return two or more multiloop branches on i..j, by where the last one starts."""
    total = nothing(t.paired)
    for start in range(i + MIN_SPAN + 1, j - MIN_SPAN + 1):
        total += t.branches[by_start(t, i, start - 1)] * t.branch[by_end(t, start, j)]
    return total


@inlined
def _last_row(t: Tables, first: int) -> int:
    """Return the last row to visit in the strip that starts at ``first``. Sliding lanes hold the others."""
    return first if slides(t.paired) else first + strip_height(t) - 1


@inlined
def _too_short(t: Tables, i: int, j: int, branched: bool) -> None:
    for kind in range(BARE + 1):
        _band(t, kind)[in_band(t, kind, i, j)] = nothing(t.paired)
    if branched and j - i == MIN_SPAN - 1:
        t.branch[by_end(t, i, j)] = nothing(t.paired)


@inlined
def _inside_cell(model: EnergyModel, words: Words, t: Tables, i: int, j: int, branched: bool) -> None:
    inner = _ends(model, words, t, i, j)
    paired = (
        _hairpin_loop(model, words, t, inner, i, j)
        + _small_loops(t, _small(model.small_loops, words, t, i, j), i, j, INWARD)
        + _large_loops(model, t, inner, i, j, INWARD, j - i - 2 - MIN_SPAN)
    )
    enclosed = on_diagonal(t, i, j, _ACROSS_MULTILOOP)
    if branched:
        paired += t.carried[enclosed] * inner.multi * _size(t, 0, MULTI)
    _expect_small_loops(model, words, t, i, min(j + 1, t.length))
    outer = _ends(model, words, t, j, i)
    t.paired[by_end(t, i, j)] = paired
    _publish(t, outer, i, j, paired)
    if not branched:
        return

    t.stem[by_start(t, i, j)] = paired * outer.exterior
    t.branch[by_end(t, i, j)] = branch = t.branch[by_end(t, i, j - 1)] * t.unpaired + paired * outer.multi
    t.one_branch[j] = one_branch = t.one_branch[j] * t.unpaired + branch
    t.carried[enclosed] = several = _several_branches(t, i, j)
    t.branches[by_start(t, i, j)] = one_branch + several
    t.column_extreme[j] += paired + one_branch + several


@inlined
def _exterior_loop(t: Tables) -> None:
    t.prefix[0] = t.extreme[0] = one(t.prefix)
    for j in range(1, t.length + 1):
        prefix = t.prefix[j - 1] * t.unpaired
        for i in range(1, j - MIN_SPAN + 1):
            prefix += t.prefix[i - 1] * t.stem[by_start(t, i, j)]
        t.prefix[j] = prefix
        t.extreme[j] = t.extreme[j - 1] + t.column_extreme[j] + prefix


@inlined
def inside(model: EnergyModel, words: Words, t: Tables, branched: bool) -> None:
    """Fill `paired`, `stem`, `branch`, `branches`, `prefix` and `extreme`, in strips of rows from the last.

    Unless ``branched``, there are no multiloops and only `paired` is filled, in time linear in the span.
    """
    clear_working_memory(t, with_bands=False)
    height = strip_height(t)
    # A bulge can reach one row past the end.
    for first in range(t.length + 1 - t.length % height, 0, -height):
        last = _last_row(t, first)
        for j in range(first + _SHORTEST_READ, min(t.length + 1, last + t.span)):
            for i in range(min(last, j - _SHORTEST_READ), max(first - 1, j - t.span), -1):
                if j - i < MIN_SPAN:
                    _too_short(t, i, j, branched)
                else:
                    _inside_cell(model, words, t, i, j, branched)
    if branched:
        _exterior_loop(t)


@inlined
def _around_exterior_loop(t: Tables) -> Vector:
    """Fill `around_prefix`, and return the sum of its values."""
    t.around_prefix[t.length + 1] = extreme = nothing(t.prefix)
    for i in range(t.length + 1, 0, -1):
        around = t.around_whole[i - 1] + t.around_prefix[i] * t.unpaired
        for j in range(i + MIN_SPAN, t.length + 1):
            around += t.stem[by_start(t, i, j)] * t.around_prefix[j]
        t.around_prefix[i - 1] = around
        extreme += around
    return extreme


@inlined
def _outside_cell(model: EnergyModel, words: Words, t: Tables, i: int, j: int) -> tuple[Vector, Vector]:
    """Return everything outside the pair (i, j), and the sum of all values that were found for it."""
    enclosing = on_diagonal(t, i, j, _ACROSS_MULTILOOP)
    branches = t.around_branches[by_start(t, i, j)]
    several = branches + t.carried[enclosing]
    for start in range(i + MIN_SPAN + 1, j - MIN_SPAN + 1):
        t.around_branches[by_start(t, i, start - 1)] += several * t.branch[by_end(t, start, j)]
        t.around_branch[by_end(t, start, j)] += several * t.branches[by_start(t, i, start - 1)]
    t.one_branch[j] = one_branch = t.one_branch[j] * t.unpaired + branches
    branch = t.around_branch[by_end(t, i, j)] + one_branch
    t.around_branch[by_end(t, i, j - 1)] += branch * t.unpaired

    outer = _ends(model, words, t, j, i)
    around = (
        t.around_prefix[j] * outer.exterior * t.prefix[i - 1]
        + branch * outer.multi
        + _small_loops(t, _small(model.small_loops, words, t, j, i), i, j, OUTWARD)
        + _large_loops(model, t, outer, i, j, OUTWARD, i + t.length - j - 3)
    )
    _expect_small_loops(model, words, t, j - 1, i)
    inner = _ends(model, words, t, i, j)
    _publish(t, inner, i, j, around)
    t.carried[enclosing] = around * inner.multi * _size(t, 0, MULTI)
    return around, around + branch + several


@inlined
def outside(model: EnergyModel, words: Words, t: Tables) -> tuple[Vector, Vector, Vector]:
    """Run :func:`inside` backwards, on weights: each ``around`` value is d ln Z / d (its inside value).

    `around_whole` must be set. This leaves pair probabilities in `paired`, and in ``around_prefix[0]`` a
    value that must be 1.
    Returns the sums of p log2 p, of p (1 - p), and of all values, to detect an overflow.
    """
    extreme = _around_exterior_loop(t)
    clear_working_memory(t, with_bands=True)
    for i in range(1, 0 if slides(t.paired) else t.length + 1):  # sliding tables are new, and so clear
        for j in range(i + 1, t.length + 1):
            t.around_branches[by_start(t, i, j)] = t.around_branch[by_end(t, i, j)] = nothing(t.paired)
    information = diversity = nothing(t.paired)
    for first in range(1, t.length + 1, strip_height(t)):
        for j in range(t.length, first + MIN_SPAN - 1, -1):
            for i in range(first, min(_last_row(t, first), j - MIN_SPAN) + 1):
                around, values = _outside_cell(model, words, t, i, j)
                t.paired[by_end(t, i, j)] = probability = t.paired[by_end(t, i, j)] * around
                information += probability * log2(probability)
                diversity += probability * (one(t.paired) + probability * minus_one(t.paired))
                extreme += values
    return information, diversity, extreme
