"""An index of the reads, and the search of sequences for them on both strands."""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros
from numpy.typing import NDArray

from crossmir.jit import inlined, kernel
from crossmir.reads.keys import (
    HEAD_BITS,
    LENGTH_BITS,
    LENGTH_MASK,
    MAX_LENGTH,
    MIN_LENGTH,
    TAIL_BITS,
    Integers,
    keys_of,
    scramble,
)
from crossmir.sequences.encoding import A, N, Packed

MAX_UNTEMPLATED = 3
"""Bases at a read's 3' end, from its first mismatch on, that need not match."""

_BLOCK = 2048  # positions hashed before any is looked up, so that the waits for memory overlap
_TAIL_LENGTH = MAX_LENGTH - MIN_LENGTH
_HEAD_MASK = (1 << HEAD_BITS) - 1


class ReadIndex(NamedTuple):
    """The keys of reads in alphabetical order, with two tables that find a head among them."""

    heads: Integers
    tails: Integers
    sieve: Integers
    """A Bloom filter of the heads, in which a head and its reverse complement are one."""
    directory: NDArray[np.int32]
    """For each value of a head's highest bits, the first read with that value or more."""
    bits: int
    """The sieve has ``2 ** bits`` words, and the directory tells apart as many values."""


class Matches(NamedTuple):
    """The reads that match some sequences, and the places where they match best."""

    reads: Integers
    untemplated: Integers
    places: Integers
    """For each of ``reads``, the number of its best places."""
    listed_reads: Integers
    listed_untemplated: Integers
    listed_sites: Integers
    """For each place listed, twice the index of the read's 5' end in the codes, plus 1 if it is reversed."""


def index_reads(reads: Packed) -> ReadIndex:
    """Index the reads of ``Libraries``."""
    heads, tails = keys_of(*reads)
    bits = max(len(heads).bit_length() - 2, 14)  # two to four reads for each word
    directory = np.searchsorted(heads, np.arange((1 << bits) + 1) << (HEAD_BITS - bits)).astype(np.int32)
    return ReadIndex(heads, tails, _fill_sieve(heads, bits), directory, bits)


def find_matches(
    index: ReadIndex,
    sequences: Packed,
    starts: Integers,
    ends: Integers,
    max_listed: int,
    to_beat: NDArray[np.uint8],
) -> Matches:
    """Find the reads whose 5' ends lie in ``starts:ends`` of each sequence.

    The places of a read are listed only if there are at most ``max_listed``, with fewer untemplated bases
    than the read's ``to_beat``.
    """
    codes, bounds = sequences
    candidates = _sift(codes, index.sieve, index.bits)
    owned = bounds[:-1] + starts, bounds[:-1] + ends
    gaps = np.concatenate([[-1], np.flatnonzero(codes == N), [len(codes)]])
    hits, sites, tails = _look_up(
        _words_of(codes), gaps, bounds, *owned, candidates, index.heads, index.directory, index.bits
    )
    hits.sort()
    found = listed = len(hits) + _BLOCK  # seldom too few, and then the search is repeated
    while True:
        reads, places = np.empty((3, found), np.int64), np.empty((3, listed), np.int64)
        found, listed = _extend(
            index.heads, index.tails, hits, sites, tails, max_listed, to_beat, reads, places
        )
        if found <= reads.shape[1] and listed <= places.shape[1]:
            return Matches(*reads[:, :found], *places[:, :listed])


@inlined
def _sieve_bits(hashed: int) -> int:
    return 1 << (hashed >> 18 & 63) | 1 << (hashed >> 24 & 63) | 1 << (hashed >> 30 & 63)


@inlined
def _other_strand(bases: int, length: int) -> int:
    """Return the reverse complement of up to 31 bases, by swapping ever longer runs of them."""
    bases = (bases >> 2 & 0x3333333333333333) | (bases & 0x3333333333333333) << 2
    bases = (bases >> 4 & 0x0F0F0F0F0F0F0F0F) | (bases & 0x0F0F0F0F0F0F0F0F) << 4
    bases = (bases >> 8 & 0x00FF00FF00FF00FF) | (bases & 0x00FF00FF00FF00FF) << 8
    bases = (bases >> 16 & 0x0000FFFF0000FFFF) | (bases & 0x0000FFFF0000FFFF) << 16
    bases = (bases >> 32 & 0x00000000FFFFFFFF) | bases << 32
    return ~bases >> (64 - 2 * length) & ((1 << 2 * length) - 1)


@kernel
def _fill_sieve(heads: Integers, bits: int) -> Integers:
    sieve = np.zeros(1 << bits, np.int64)
    for head in heads:
        hashed = scramble(min(head, _other_strand(head, MIN_LENGTH)))
        sieve[hashed >> (63 - bits)] |= _sieve_bits(hashed)
    return sieve


@kernel
def _sift(codes: NDArray[np.uint8], sieve: Integers, bits: int) -> Integers:
    """Return the last position of each word that may be a head on either strand."""
    candidates, hashes, words = (
        np.empty(len(codes) + 1, np.int64),
        np.empty(_BLOCK, np.int64),
        np.empty(_BLOCK, np.int64),
    )
    forward = reverse = found = known_bases = 0
    for first in range(0, len(codes), _BLOCK):
        block = codes[first : first + _BLOCK]
        for at in range(len(block)):
            base = (block[at] - A) & 3
            forward = (forward << 2 | base) & _HEAD_MASK
            reverse = reverse >> 2 | (3 - base) << (HEAD_BITS - 2)
            hashes[at] = scramble(min(forward, reverse))
        for at in range(len(block)):
            words[at] = sieve[np.uint64(hashes[at] >> (63 - bits))]
        for at in range(len(block)):
            known_bases = known_bases + 1 if block[at] != N else 0
            if _sieve_bits(hashes[at]) & ~words[at] == 0 and known_bases >= MIN_LENGTH:
                candidates[found] = first + at
                found += 1
    return candidates[:found]


@inlined
def _first_read_with(head: int, heads: Integers, directory: NDArray[np.int32], bits: int) -> int:
    """Return the first read that has the head, or -1."""
    bucket = head >> (HEAD_BITS - bits)
    low, end = directory[bucket], directory[bucket + 1]
    high = end
    while low < high:
        middle = (low + high) >> 1
        if heads[middle] < head:
            low = middle + 1
        else:
            high = middle
    return low if low < end and heads[low] == head else -1


@kernel
def _words_of(codes: NDArray[np.uint8]) -> Integers:
    """Return, for each position that is a multiple of 8, the 32 bases before it in two bits each."""
    words = np.zeros(len(codes) // 8 + 5, np.int64)
    word = 0
    for number in range(1, len(words)):
        eight = codes[8 * number - 8 : 8 * number]
        for at in range(len(eight)):
            word = word << 2 | (eight[at] - A) & 3
        word <<= 2 * (8 - len(eight))
        words[number] = word
    return words


@inlined
def _bases_before(words: Integers, end: int, length: int) -> int:
    """Return up to 25 bases that end before a position."""
    return words[(end + 7) >> 3] >> 2 * (-end & 7) & ((1 << 2 * length) - 1)


@kernel
def _look_up(
    words: Integers,
    gaps: Integers,
    bounds: Integers,
    owned_starts: Integers,
    owned_ends: Integers,
    candidates: Integers,
    heads: Integers,
    directory: NDArray[np.int32],
    bits: int,
) -> tuple[Integers, Integers, Integers]:
    """Return the hits, sites and tails where a head matches, as of the longest read that would fit there.

    A hit holds the first read with that head above its own number, so that sorting groups them by head.
    """
    hits, sites, tails = np.empty((3, 2 * len(candidates)), np.int64)
    found = sequence = gap = 0
    for last in candidates:
        while last >= bounds[sequence + 1]:
            sequence += 1
        while last > gaps[gap + 1]:
            gap += 1
        first = last - MIN_LENGTH + 1
        if first < max(bounds[sequence], gaps[gap] + 1):
            continue
        head = _bases_before(words, last + 1, MIN_LENGTH)
        for reverse in range(2):
            end_5p = last if reverse else first
            if not owned_starts[sequence] <= end_5p < owned_ends[sequence]:
                continue
            read = _first_read_with(
                _other_strand(head, MIN_LENGTH) if reverse else head, heads, directory, bits
            )
            if read < 0:
                continue
            if reverse:
                tail = _other_strand(_bases_before(words, first, _TAIL_LENGTH), _TAIL_LENGTH)
                room = last + 1 - max(bounds[sequence], gaps[gap] + 1)
            else:
                tail = _bases_before(words, first + MAX_LENGTH, _TAIL_LENGTH)
                room = min(bounds[sequence + 1], gaps[gap + 1]) - first
            hits[found], sites[found] = read << 32 | found, 2 * end_5p + reverse
            tails[found] = tail << LENGTH_BITS | min(room, MAX_LENGTH)
            found += 1
    return hits[:found], sites[:found], tails[:found]


@inlined
def _untemplated(read_tail: int, site_tail: int) -> int:
    """Return the number of a read's bases from its first mismatch on."""
    alike = MIN_LENGTH + (leading_zeros((read_tail ^ site_tail) | 1) - (64 - TAIL_BITS) >> 1)
    return max((read_tail & LENGTH_MASK) - min(alike, site_tail & LENGTH_MASK), 0)


@kernel
def _extend(
    heads: Integers,
    read_tails: Integers,
    hits: Integers,
    sites: Integers,
    site_tails: Integers,
    max_listed: int,
    to_beat: NDArray[np.uint8],
    reads_out: Integers,
    places_out: Integers,
) -> tuple[int, int]:
    """Compare each read with the sites of its head. Return the sizes that the outputs need."""
    sorted_tails = np.empty(len(hits), np.int64)
    for hit in range(len(hits)):
        sorted_tails[hit] = site_tails[hits[hit] & 0xFFFFFFFF]
    found = listed = start = 0
    while start < len(hits):
        read, end = hits[start] >> 32, start
        while end < len(hits) and hits[end] >> 32 == read:
            end += 1
        head, tails = heads[read], sorted_tails[start:end]
        while read < len(heads) and heads[read] == head:
            best, places = MAX_UNTEMPLATED, 0
            for hit in range(len(tails)):
                untemplated = _untemplated(read_tails[read], tails[hit])
                if untemplated < best:
                    best, places = untemplated, 0
                places += untemplated == best
            if places and found < reads_out.shape[1]:
                reads_out[0, found], reads_out[1, found], reads_out[2, found] = read, best, places
            found += places > 0
            for hit in range(len(tails) if 0 < places <= max_listed and best < to_beat[read] else 0):
                if _untemplated(read_tails[read], tails[hit]) == best:
                    if listed < places_out.shape[1]:
                        places_out[0, listed], places_out[1, listed] = read, best
                        places_out[2, listed] = sites[hits[start + hit] & 0xFFFFFFFF]
                    listed += 1
            read += 1
        start = end
    return found, listed
