"""The reads in many windows at once, each seen from the window's own strand."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from crossmir.reads.index import find_matches
from crossmir.reads.keys import LENGTH_MASK, Integers
from crossmir.reads.mapping import Mapping, listed_places
from crossmir.sequences.encoding import Packed, decode

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class WindowReads:
    """Columns with a row for each place of a read whose templated part lies wholly in a window.

    Rows are sorted by window, offset, strand and read. A mask ``where`` selects among them.
    """

    mapping: Mapping
    windows: int
    window: Integers
    offset: Integers
    """Of the read's 5' base, from the window's 5' end. An antisense read runs from there towards 0."""
    antisense: Mask
    read: Integers

    @property
    def count(self) -> Integers:
        """The read's count in all libraries."""
        return self.mapping.libraries.totals[self.read]

    @property
    def length(self) -> Integers:
        """The read's length, untemplated bases included."""
        return self.mapping.read_index.tails[self.read] & LENGTH_MASK

    @property
    def untemplated(self) -> Integers:
        """The read's last bases that the genome does not give."""
        return self.mapping.untemplated[self.read].astype(np.int64)

    @property
    def places(self) -> Integers:
        """The read's places in the genome."""
        return self.mapping.places[self.read]

    def starting_at(self, offsets: ArrayLike, slack: int = 0) -> Mask:
        """Select the sense reads whose 5' end is within ``slack`` of the offset given for their window."""
        return ~self.antisense & (np.abs(self.offset - np.asarray(offsets)[self.window]) <= slack)

    def total(self, where: Mask | bool = True) -> NDArray[np.float64]:
        """Return the reads of each window."""
        return np.bincount(self.window, self.count * where, self.windows).astype(np.float64)

    def by_library(self, where: Mask | bool = True) -> Integers:
        """Return the reads of each window (rows) in each library (columns)."""
        rows = np.flatnonzero(np.broadcast_to(where, self.read.shape))
        choice = (np.ones(len(rows), np.int64), (self.window[rows], np.arange(len(rows))))
        counts = self.mapping.libraries.counts[self.read[rows]]
        return (csr_array(choice, shape=(self.windows, len(rows))) @ counts).toarray()

    def sequences(self, rows: slice | Mask | Integers) -> list[str]:
        """Return the reads of some rows, as RNA."""
        codes, starts = self.mapping.libraries.reads
        return [decode(codes[starts[read] : starts[read + 1]]) for read in self.read[rows]]


def reads_in_sequences(mapping: Mapping, sequences: Packed) -> WindowReads:
    """Return all reads in windows of the genome, given as their sequences on their own strands.

    The windows are searched anew, which finds the repeat-derived reads too, whose places were not kept.
    """
    lengths = sequences.lengths
    matches = find_matches(
        mapping.read_index,
        sequences,
        np.zeros_like(lengths),
        lengths,
        2 * len(sequences.codes),
        mapping.untemplated + 1,
    )
    window, offset, reverse = listed_places(matches, sequences)
    read = matches.listed_reads
    at_its_best = (matches.listed_untemplated == mapping.untemplated[read]) & (mapping.places[read] > 0)
    order = np.lexsort((read, reverse, offset, window))
    order = order[at_its_best[order]]
    return WindowReads(mapping, len(lengths), window[order], offset[order], reverse[order] == 1, read[order])
