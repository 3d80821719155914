"""The 5' ends on which reads pile up."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.jit import kernel
from crossmir.reads.keys import LENGTH_MASK, MAX_LENGTH, Integers
from crossmir.reads.mapping import Mapping, locate


class Stacks(NamedTuple):
    """Columns with a row for each 5' end, sorted by contig, position and strand."""

    contig: Integers
    reverse: NDArray[np.bool_]
    position: Integers
    """Of the 5' base, from 0; on the minus strand that is the reads' highest position."""
    reads: Integers
    weighted_reads: NDArray[np.float64]
    """Each read counts as one over the number of its places."""
    length: Integers
    """The commonest length of the reads; the shortest in a tie."""


def find_stacks(mapping: Mapping, min_reads: int = 3) -> Stacks:
    """Return the 5' ends with at least ``min_reads`` reads, repeat-derived ones aside."""
    sites, reads, totals = mapping.sites, mapping.reads, mapping.libraries.totals
    firsts = np.flatnonzero(_mark_stacks(sites, reads, totals, min_reads))
    contig, position, reverse = locate(sites[firsts])
    described = _describe(firsts, sites, reads, totals, mapping.places, mapping.read_index.tails)
    return Stacks(contig, reverse, position, *described)


@kernel
def _mark_stacks(
    sites: Integers, reads: NDArray[np.int32], totals: Integers, min_reads: int
) -> NDArray[np.bool_]:
    """Mark the first placement of each site that has enough reads."""
    marks = np.zeros(len(sites), np.bool_)
    first = piled = 0
    for placement in range(len(sites)):
        if sites[placement] != sites[first]:
            first, piled = placement, 0
        piled += totals[reads[placement]]
        marks[first] = piled >= min_reads
    return marks


@kernel
def _describe(
    firsts: Integers,
    sites: Integers,
    reads: NDArray[np.int32],
    totals: Integers,
    places: Integers,
    tails: Integers,
) -> tuple[Integers, NDArray[np.float64], Integers]:
    piled, commonest_length = np.zeros(len(firsts), np.int64), np.zeros(len(firsts), np.int64)
    weighted, by_length = np.zeros(len(firsts)), np.zeros(MAX_LENGTH + 1, np.int64)
    for stack, first in enumerate(firsts):
        by_length[:] = 0
        for placement in range(first, len(sites)):
            if sites[placement] != sites[first]:
                break
            read = reads[placement]
            piled[stack] += totals[read]
            weighted[stack] += totals[read] / places[read]
            by_length[tails[read] & LENGTH_MASK] += totals[read]
        commonest_length[stack] = by_length.argmax()
    return piled, weighted, commonest_length
