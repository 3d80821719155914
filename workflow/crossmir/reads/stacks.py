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
    libraries: Integers
    """The number of libraries with a read here."""
    places: Integers
    """The places in the genome of the most abundant read."""
    top_read: Integers
    """The number of that read."""


def find_stacks(mapping: Mapping, min_reads: int = 3) -> Stacks:
    """Return the 5' ends with at least ``min_reads`` reads, repeat-derived ones aside."""
    totals, counts = mapping.libraries.totals, mapping.libraries.counts
    firsts = np.flatnonzero(_mark_stacks(mapping.sites, mapping.reads, totals, min_reads))
    (reads, length, libraries, top_read), weighted = _describe(
        firsts,
        mapping.sites,
        mapping.reads,
        totals,
        mapping.places,
        mapping.read_index.tails,
        counts.indptr,
        counts.indices,
        counts.shape[1],
    )
    contig, position, reverse = locate(mapping.sites[firsts])
    return Stacks(
        contig, reverse, position, reads, weighted, length, libraries, mapping.places[top_read], top_read
    )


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
    library_starts: NDArray[np.int32],
    libraries_of_reads: NDArray[np.int32],
    library_count: int,
) -> tuple[Integers, NDArray[np.float64]]:
    columns, weighted = np.zeros((4, len(firsts)), np.int64), np.zeros(len(firsts))
    piled, commonest_length, libraries, top_read = columns[0], columns[1], columns[2], columns[3]
    by_length, last_stack_of_library = np.zeros(MAX_LENGTH + 1, np.int64), np.zeros(library_count, np.int64)
    for stack, first in enumerate(firsts):
        by_length[:] = 0
        top_read[stack] = reads[first]
        for placement in range(first, len(sites)):
            if sites[placement] != sites[first]:
                break
            read = reads[placement]
            piled[stack] += totals[read]
            weighted[stack] += totals[read] / places[read]
            by_length[tails[read] & LENGTH_MASK] += totals[read]
            if totals[read] > totals[top_read[stack]]:
                top_read[stack] = read
            for library in libraries_of_reads[library_starts[read] : library_starts[read + 1]]:
                libraries[stack] += last_stack_of_library[library] != stack + 1
                last_stack_of_library[library] = stack + 1
        commonest_length[stack] = by_length.argmax()
    return columns, weighted
