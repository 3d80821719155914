"""Map reads to a genome that streams past in pieces: search each piece alone, then merge them in order."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from crossmir.reads.index import MAX_UNTEMPLATED, Matches, ReadIndex, find_matches, index_reads
from crossmir.reads.keys import Integers
from crossmir.reads.libraries import Libraries
from crossmir.sequences.encoding import Packed

MAX_PLACES = 30
"""A read with more places is repeat-derived: they are counted, but not kept."""

_POSITION_BITS = 36
_MIN_MAPPED_SHARE = 0.01
_PLACEMENTS_BEFORE_PRUNING = 4_000_000


class Spans(NamedTuple):
    """Where the sequences of a piece lie. Each owns the 5' ends in ``start:end`` of its contig.

    A sequence must hold a longest read's length on each side of that, unless its contig ends there.
    """

    contig: ArrayLike
    """A number that does not fall from one sequence to the next."""
    offset: ArrayLike
    """Where the sequence starts in its contig."""
    start: ArrayLike
    end: ArrayLike


class Placements(NamedTuple):
    """Reads at their places, sorted by site."""

    sites: Integers
    reads: NDArray[np.int32]
    untemplated: NDArray[np.uint8]


class MappedPiece(NamedTuple):
    """What :meth:`Mapper.search` hands to :meth:`Mapper.add`."""

    reads: Integers
    untemplated: Integers
    places: Integers
    placements: Placements


class Mapping(NamedTuple):
    """Where the reads of some libraries lie in a genome."""

    libraries: Libraries
    read_index: ReadIndex
    places: Integers
    """For each read, the number of its best places; 0 if it does not map."""
    untemplated: NDArray[np.uint8]
    """For each read that maps, its untemplated bases at those places."""
    sites: Integers
    reads: NDArray[np.int32]
    """With ``sites``, by which they are sorted: the placements of reads with up to ``MAX_PLACES``."""

    def mapped_shares(self) -> NDArray[np.float64]:
        """Return the share of each library's kept reads that map, repeat-derived ones included."""
        counts = self.libraries.counts
        return ((self.places > 0) @ counts) / counts.sum(axis=0)

    def problems(self) -> list[str]:
        """Return a cause and a remedy for each library of which almost nothing maps."""
        return [
            f"{summary.path}: only {100 * share:.2f} % of the reads map to the genome, with "
            f"{summary.trimming}. Check that the library is of this species and that the genome is whole. "
            "If the reads still carry random bases or an adapter, name them, as in NNNN...NNNNTGGAATTCTCGG"
            for summary, share in zip(self.libraries.summaries, self.mapped_shares(), strict=True)
            if share < _MIN_MAPPED_SHARE
        ]


def site_of(contig: ArrayLike, position: ArrayLike, reverse: ArrayLike) -> Integers:
    """Return one number for a 5' end, which sorts by contig, position and strand."""
    return (
        (np.asarray(contig, np.int64) << _POSITION_BITS) + np.asarray(position, np.int64)
    ) * 2 + np.asarray(reverse, np.int64)


def locate(sites: Integers) -> tuple[Integers, Integers, NDArray[np.bool_]]:
    """Return the contig and 0-based position of each site, and whether it is on the minus strand."""
    return sites >> (_POSITION_BITS + 1), sites >> 1 & ((1 << _POSITION_BITS) - 1), sites & 1 == 1


def listed_places(matches: Matches, sequences: Packed) -> tuple[Integers, Integers, Integers]:
    """Return each listed place's sequence, its position in it, and its strand (1 if reversed)."""
    ends_5p = matches.listed_sites >> 1
    sequence = np.searchsorted(sequences.starts, ends_5p, "right") - 1
    return sequence, ends_5p - sequences.starts[sequence], matches.listed_sites & 1


class Mapper:
    """Searches and merges pieces, and forgets a read's places once it has a better one or too many."""

    def __init__(self, libraries: Libraries) -> None:
        self._libraries, self._index = libraries, index_reads(libraries.reads)
        self._places = np.zeros(len(libraries.totals), np.int64)
        self._untemplated = np.full(len(libraries.totals), MAX_UNTEMPLATED, np.uint8)
        # A place is worth keeping with fewer untemplated bases than this. It only falls, so a search
        # that sees an old value lists too much, and the result does not depend on threads.
        self._to_beat = self._untemplated + 1
        self._held: list[Placements] = []
        self._last_site = -1
        self._until_pruning = _PLACEMENTS_BEFORE_PRUNING

    def search(self, sequences: Packed, spans: Spans) -> MappedPiece:
        """Search one piece of the genome. Many threads may do so at once, while one calls :meth:`add`."""
        contig, offset, start, end = (np.asarray(column, np.int64) for column in spans)
        matches = find_matches(
            self._index, sequences, start - offset, end - offset, MAX_PLACES, self._to_beat
        )
        sequence, position, reverse = listed_places(matches, sequences)
        sites = site_of(contig[sequence], offset[sequence] + position, reverse)
        order = np.argsort(sites, kind="stable")
        reads, untemplated = matches.listed_reads[order], matches.listed_untemplated[order]
        placements = Placements(sites[order], reads.astype(np.int32), untemplated.astype(np.uint8))
        return MappedPiece(matches.reads, matches.untemplated, matches.places, placements)

    def add(self, piece: MappedPiece) -> None:
        """Take the next piece of the genome."""
        if len(sites := piece.placements.sites):
            if sites[0] <= self._last_site:
                raise ValueError("pieces must come in the genome's order, and own each position once")
            self._last_site = sites[-1]
        before = self._untemplated[piece.reads]
        best = np.minimum(before, piece.untemplated)
        self._places[piece.reads] = self._places[piece.reads] * (before == best) + piece.places * (
            piece.untemplated == best
        )
        self._untemplated[piece.reads] = best
        self._to_beat[piece.reads] = best + (self._places[piece.reads] <= MAX_PLACES)
        self._held.append(self._still_good(piece.placements))
        self._until_pruning -= len(self._held[-1].sites)
        if self._until_pruning < 0:
            self._until_pruning = max(self._prune() // 4, _PLACEMENTS_BEFORE_PRUNING)

    def finish(self) -> Mapping:
        """Return the mapping, after the last piece."""
        end = self._prune()
        sites, reads = np.empty(end, np.int64), np.empty(end, np.int32)
        while self._held:  # each part is freed as it is copied
            part = self._held.pop()
            start = end - len(part.sites)
            sites[start:end], reads[start:end], end = part.sites, part.reads, start
        return Mapping(self._libraries, self._index, self._places, self._untemplated, sites, reads)

    def _still_good(self, placements: Placements) -> Placements:
        good = placements.untemplated < self._to_beat[placements.reads]
        return Placements(placements.sites[good], placements.reads[good], placements.untemplated[good])

    def _prune(self) -> int:
        for number, placements in enumerate(self._held):
            self._held[number] = self._still_good(placements)
        return sum(len(placements.sites) for placements in self._held)
