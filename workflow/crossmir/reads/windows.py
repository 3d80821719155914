"""The reads in many windows at once, each seen from the window's own strand."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from crossmir.reads.index import find_matches
from crossmir.reads.keys import LENGTH_MASK, MAX_LENGTH, Integers
from crossmir.reads.mapping import MAX_PLACES, Mapping, listed_places, locate, site_of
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

    @property
    def repeat_derived(self) -> Mask:
        """Whether the read has more than ``MAX_PLACES``."""
        return self.places > MAX_PLACES

    def starting_at(self, offsets: ArrayLike, slack: int = 0) -> Mask:
        """Select the sense reads whose 5' end is within ``slack`` of the offset given for their window."""
        return ~self.antisense & (np.abs(self.offset - np.asarray(offsets)[self.window]) <= slack)

    def total(self, where: Mask | bool = True, weighted: bool = False) -> NDArray[np.float64]:
        """Return the reads of each window; if ``weighted``, each counts as one over its places."""
        counts = self.count / self.places if weighted else self.count
        return np.bincount(self.window, counts * where, self.windows).astype(np.float64)

    def by_length(self, where: Mask | bool = True) -> Integers:
        """Return the reads of each window (rows) by their length (columns, from 0)."""
        table = np.zeros((self.windows, MAX_LENGTH + 1), np.int64)
        np.add.at(table, (self.window, self.length), self.count * where)
        return table

    def by_library(self, where: Mask | bool = True) -> Integers:
        """Return the reads of each window (rows) in each library (columns)."""
        rows = np.flatnonzero(np.broadcast_to(where, self.read.shape))
        choice = (np.ones(len(rows), np.int64), (self.window[rows], np.arange(len(rows))))
        counts = self.mapping.libraries.counts[self.read[rows]]
        return (csr_array(choice, shape=(self.windows, len(rows))) @ counts).toarray()

    def rows_of(self, window: int) -> slice:
        """Return the rows of one window, to draw its stack."""
        return slice(*np.searchsorted(self.window, [window, window + 1]))

    def sequences(self, rows: slice | Mask | Integers) -> list[str]:
        """Return the reads of some rows, as RNA."""
        codes, starts = self.mapping.libraries.reads
        return [decode(codes[starts[read] : starts[read + 1]]) for read in self.read[rows]]


def reads_in_windows(
    mapping: Mapping, contig: ArrayLike, reverse: ArrayLike, start: ArrayLike, end: ArrayLike
) -> WindowReads:
    """Return the reads in windows ``start:end`` of the genome, but for repeat-derived ones."""
    starts, ends, on_minus = np.asarray(start, np.int64), np.asarray(end, np.int64), np.asarray(reverse, bool)
    firsts = np.searchsorted(mapping.sites, site_of(contig, np.maximum(starts, 0), 0))
    sizes = np.maximum(np.searchsorted(mapping.sites, site_of(contig, ends, 0)) - firsts, 0)
    window = np.repeat(np.arange(len(sizes)), sizes)
    placements = np.arange(len(window)) + (firsts - (np.cumsum(sizes) - sizes))[window]
    _, position, read_on_minus = locate(mapping.sites[placements])
    read = mapping.reads[placements].astype(np.int64)
    before, after = position - starts[window], ends[window] - 1 - position
    templated = (mapping.read_index.tails[read] & LENGTH_MASK) - mapping.untemplated[read]
    inside = templated - 1 <= np.where(read_on_minus, before, after)
    offset, antisense = np.where(on_minus[window], after, before), read_on_minus != on_minus[window]
    return _sorted(mapping, len(sizes), inside, window, offset, antisense, read)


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
    return _sorted(mapping, len(lengths), at_its_best, window, offset, reverse == 1, read)


def _sorted(
    mapping: Mapping,
    windows: int,
    kept: Mask,
    window: Integers,
    offset: Integers,
    antisense: Mask,
    read: Integers,
) -> WindowReads:
    order = np.lexsort((read, antisense, offset, window))
    order = order[kept[order]]
    return WindowReads(mapping, windows, window[order], offset[order], antisense[order], read[order])
