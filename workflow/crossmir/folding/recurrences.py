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
    CARRIED_WIDTH,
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
    WORD_KINDS,
    Tables,
    by_end,
    by_start,
    clear_working_memory,
    in_band,
)
from crossmir.folding.parameters import MAX_LOOP, MIN_HAIRPIN, EnergyModel
from crossmir.folding.vectors import Ends, SmallLoops, Vector, Vectors, broadcast, gather, log2, nothing, one
from crossmir.jit import inlined

Words = NDArray[np.uint32]

MIN_SPAN = MIN_HAIRPIN + 1
INWARD, OUTWARD = 1, -1


@inlined
def _ends(model: EnergyModel, words: Words, five: int, three: int) -> Ends:
    return gather(model.ends, words, five * WORD_KINDS + END_FORWARD, three * WORD_KINDS + END_BACKWARD)


@inlined
def _small(table: NDArray, words: Words, five: int, three: int) -> Any:
    return gather(table, words, five * WORD_KINDS + LOOP_FORWARD, three * WORD_KINDS + LOOP_BACKWARD)


@inlined
def _size(t: Tables, size: int, kind: int) -> Vector:
    return t.sizes[size * SIZE_KINDS + kind]


@inlined
def _across(band: Vectors, i: int, j: int, way: int, after_five: int, before_three: int) -> Vector:
    """Return the value of the pair at the other end of a loop with these numbers of unpaired bases."""
    if way == INWARD:
        return band[in_band(i + after_five + 1, j - before_three - 1)]
    return band[in_band(i - before_three - 1, j + after_five + 1)]


@inlined
def _either_side(band: Vectors, i: int, j: int, way: int, short: int, long: int) -> Vector:
    return _across(band, i, j, way, short, long) + _across(band, i, j, way, long, short)


@inlined
def _small_loops(t: Tables, small: SmallLoops, i: int, j: int, way: int) -> Vector:
    band = t.band_bare
    size0 = small.stack * _across(band, i, j, way, 0, 0)
    size1 = small.bulge5 * _across(band, i, j, way, 1, 0) + small.bulge3 * _across(band, i, j, way, 0, 1)
    size2 = small.loop11 * _across(band, i, j, way, 1, 1)
    size3 = small.loop12 * _across(band, i, j, way, 1, 2) + small.loop21 * _across(band, i, j, way, 2, 1)
    size4 = small.loop22 * _across(band, i, j, way, 2, 2)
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
    diagonal = (i + j) * CARRIED_WIDTH
    for size in range(min(largest, MAX_LOOP), 4, -1):
        lopsided = _either_side(t.band_generic, i, j, way, 2, size - 2)
        of_size = t.carried[diagonal + size - 2] + lopsided * broadcast(model.sizes[size - 4].asymmetry)
        t.carried[diagonal + size] = of_size
        generic += of_size * _size(t, size, GENERIC)
        one_by_n += _either_side(t.band_one_by_n, i, j, way, 1, size - 1) * _size(t, size, ONE_BY_N)
        bulge += _either_side(t.band_bulge, i, j, way, 0, size) * _size(t, size, BULGE)
    t.carried[diagonal + 4] = _across(t.band_generic, i, j, way, 2, 2)
    one_by_n += _either_side(t.band_one_by_n, i, j, way, 1, 3) * _size(t, 4, ONE_BY_N)
    for size in range(2, 5):
        bulge += _either_side(t.band_bulge, i, j, way, 0, size) * _size(t, size, BULGE)
    two_by_three = _either_side(t.band_two_by_three, i, j, way, 2, 3) * _size(t, 5, TWO_BY_THREE)
    return (
        bulge * end.bulge + one_by_n * end.one_by_n + two_by_three * end.two_by_three + generic * end.generic
    )


@inlined
def _publish(t: Tables, end: Ends, i: int, j: int, value: Vector) -> None:
    cell = in_band(i, j)
    t.band_bare[cell] = value
    t.band_bulge[cell] = value * end.bulge
    t.band_one_by_n[cell] = value * end.one_by_n
    t.band_two_by_three[cell] = value * end.two_by_three
    t.band_generic[cell] = value * end.generic


@inlined
def _hairpin_loop(model: EnergyModel, words: Words, t: Tables, end: Ends, i: int, j: int) -> Vector:
    size = j - i - 1
    if size == 5 or size > 6:
        return end.hairpin * _size(t, size, HAIRPIN)
    whole = _small(model.small_hairpins, words, i, j)
    return (whole.size3 if size == 3 else whole.size4 if size == 4 else whole.size6) * _size(t, size, BARE)


@inlined
def _several_branches(t: Tables, i: int, j: int) -> Vector:
    """Return two or more multiloop branches on i..j, by where the last one starts."""
    total = nothing(t.paired)
    for start in range(i + MIN_SPAN + 1, j - MIN_SPAN + 1):
        total += t.branches[by_start(t, i, start - 1)] * t.branch[by_end(t, start, j)]
    return total


@inlined
def inside(model: EnergyModel, words: Words, t: Tables, branched: bool) -> None:
    """Fill `paired`, `branch`, `branches`, `prefix` and `extreme`, column by column.

    Unless ``branched``, there are no multiloops and only `paired` is filled, in time linear in the span.
    """
    clear_working_memory(t)
    t.prefix[0] = t.extreme[0] = one(t.prefix)
    for j in range(1, t.length + 1):
        prefix = t.prefix[j - 1] * t.unpaired
        one_branch = enclosed = extreme = nothing(t.paired)
        t.branch[by_end(t, j - MIN_SPAN + 1, j)] = nothing(t.paired)
        for i in range(j - MIN_SPAN, max(0, j - t.span), -1):
            inner = _ends(model, words, i, j)
            paired = (
                _hairpin_loop(model, words, t, inner, i, j)
                + _small_loops(t, _small(model.small_loops, words, i, j), i, j, INWARD)
                + _large_loops(model, t, inner, i, j, INWARD, j - i - 2 - MIN_SPAN)
                + enclosed * inner.multi * _size(t, 0, MULTI)
            )
            outer = _ends(model, words, j, i)
            t.paired[by_end(t, i, j)] = paired
            _publish(t, outer, i, j, paired)
            if not branched:
                continue

            prefix += t.prefix[i - 1] * paired * outer.exterior
            branch = t.branch[by_end(t, i, j - 1)] * t.unpaired + paired * outer.multi
            one_branch = one_branch * t.unpaired + branch
            several = _several_branches(t, i, j)
            t.branch[by_end(t, i, j)] = branch
            t.branches[by_start(t, i, j)] = one_branch + several
            enclosed, t.closing[i] = t.closing[i], several
            extreme += paired + one_branch + several
        t.prefix[j] = prefix
        t.extreme[j] = t.extreme[j - 1] + extreme + prefix


@inlined
def outside(model: EnergyModel, words: Words, t: Tables) -> tuple[Vector, Vector, Vector]:
    """Run :func:`inside` backwards, on weights: each ``around`` value is d ln Z / d (its inside value).

    `around_prefix` must hold 1 / Z at each lane's length and 0 elsewhere. This leaves pair probabilities in
    `paired`, and in ``around_prefix[0]`` a value that must be 1.
    Returns the sums of p log2 p, of p (1 - p), and of all values, to detect an overflow.
    """
    clear_working_memory(t)
    for i in range(1, t.length + 1):
        for j in range(i, t.length + 1):
            t.around_branches[by_start(t, i, j)] = nothing(t.paired)
    minus_one = broadcast(np.float32(-1))
    information = diversity = extreme = nothing(t.paired)
    for j in range(t.length, 0, -1):
        around_prefix = t.around_prefix[j]
        t.around_prefix[j - 1] += around_prefix * t.unpaired
        one_branch = enclosing = nothing(t.paired)
        for i in range(1, j - MIN_SPAN + 1):
            branches = t.around_branches[by_start(t, i, j)]
            several = branches + enclosing
            for start in range(i + MIN_SPAN + 1, j - MIN_SPAN + 1):
                t.around_branches[by_start(t, i, start - 1)] += several * t.branch[by_end(t, start, j)]
                t.around_branch[start] += several * t.branches[by_start(t, i, start - 1)]
            one_branch = one_branch * t.unpaired + branches
            branch = t.around_branch[i] + one_branch
            t.around_branch[i] = branch * t.unpaired

            outer = _ends(model, words, j, i)
            exterior = around_prefix * outer.exterior
            around = (
                exterior * t.prefix[i - 1]
                + branch * outer.multi
                + _small_loops(t, _small(model.small_loops, words, j, i), i, j, OUTWARD)
                + _large_loops(model, t, outer, i, j, OUTWARD, i + t.length - j - 3)
            )
            inner = _ends(model, words, i, j)
            _publish(t, inner, i, j, around)
            enclosing, t.closing[i] = t.closing[i], around * inner.multi * _size(t, 0, MULTI)

            paired = t.paired[by_end(t, i, j)]
            t.around_prefix[i - 1] += exterior * paired
            t.paired[by_end(t, i, j)] = probability = paired * around
            information += probability * log2(probability)
            diversity += probability * (one(t.paired) + probability * minus_one)
            extreme += around + branch + several
        extreme += around_prefix
    return information, diversity, extreme
