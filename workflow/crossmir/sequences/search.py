"""Find a sequence's best local alignments in a collection: a word index, then banded Smith-Waterman."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.jit import inlined, kernel
from crossmir.sequences.alignment import BAND, REACH, align
from crossmir.sequences.encoding import Packed
from crossmir.sequences.words import NO_WORD, next_word

MIN_SHARED_WORDS = 2
SHARED, DIAGONAL, LEAD = range(3)  # the columns of a target's tally

_WORD_LENGTH = 10
_WORDS = 4**_WORD_LENGTH


class WordIndex(NamedTuple):
    """The targets that hold a word, and where it first ends in each: ``[starts[word]:starts[word + 1]]``."""

    packed: Packed
    starts: NDArray[np.int32]
    places: NDArray[np.int32]  # [entry, (target, position)]


class Shortlist(NamedTuple):
    """``[query, place]``, in falling order of shared words. An unused place has target -1."""

    targets: NDArray[np.int32]
    diagonals: NDArray[np.int32]
    """Where most shared words lie: their position in the target less that in the query."""


class Hits(NamedTuple):
    """The alignments of a shortlist. An unused place has zeros."""

    targets: NDArray[np.int32]
    scores: NDArray[np.int32]
    identities: NDArray[np.float32]


def index_words(targets: Packed) -> WordIndex:
    """Index sequences of at most ``alignment.MAX_TARGET_LENGTH`` bases."""
    starts, places = np.zeros(_WORDS + 2, np.int32), np.empty((len(targets.codes), 2), np.int32)
    _fill_index(targets, distinct_words(targets), starts, places)
    return WordIndex(targets, starts[:-1], places)


def shortlist(
    index: WordIndex, queries: Packed, limit: int, groups: NDArray[np.integer] | None = None
) -> Shortlist:
    """Return the ``limit`` targets that share most 10-mers with each query, and at least two.

    Ties go to a target of the query's length, then to the earliest. If targets have ``groups``, numbered
    from 0, only the first of each group is taken, and those of group -1 are passed over.
    """
    targets = len(index.packed.starts) - 1
    groups = np.arange(targets) if groups is None else groups
    shape = (len(queries.starts) - 1, limit)
    listed = Shortlist(np.full(shape, -1, np.int32), np.zeros(shape, np.int32))
    tallies = np.zeros((targets, 3), np.int32)
    leaders = np.zeros(groups.max(initial=0) + 1, np.int64)
    scratch = (np.empty(targets, np.int32), np.empty(limit + 1, np.int64))
    _rank(index, queries, distinct_words(queries), groups.astype(np.int32), tallies, leaders, scratch, listed)
    return listed


def search(index: WordIndex, queries: Packed, limit: int, groups: NDArray[np.integer] | None = None) -> Hits:
    """Align each query to its :func:`shortlist`.

    Identity is identical columns / columns, once the local alignment is continued without gaps until either
    sequence ends. So it is 1 for sequences that differ only in where they were cut. An overlap counts as at
    least half of the shorter sequence.
    """
    targets, diagonals = shortlist(index, queries, limit, groups)
    hits = Hits(targets, np.zeros(targets.shape, np.int32), np.zeros(targets.shape, np.float32))
    _align_all(queries, index.packed, diagonals, np.empty(BAND + 1, np.int64), hits)
    return hits


@kernel
def _align_all(queries: Packed, targets: Packed, diagonals: NDArray, band: NDArray, hits: Hits) -> None:
    for query in range(len(hits.targets)):
        own = queries.codes[queries.starts[query] : queries.starts[query + 1]]
        for place, target in enumerate(hits.targets[query]):
            if target >= 0:
                bases = targets.codes[targets.starts[target] : targets.starts[target + 1]]
                score, identity = align(own, bases, diagonals[query, place], band)
                hits.scores[query, place], hits.identities[query, place] = score, identity


def distinct_words(packed: Packed) -> NDArray[np.int32]:
    """Return the word that ends at each base, unless it is ambiguous or came earlier in its sequence."""
    words = np.empty(len(packed.codes), np.int32)
    _list_words(packed, np.zeros(_WORDS // 8, np.uint8), words)
    return words


@kernel
def _list_words(packed: Packed, seen: NDArray, words: NDArray) -> None:
    for sequence in range(len(packed.starts) - 1):
        own = range(packed.starts[sequence], packed.starts[sequence + 1])
        word = unambiguous = 0
        for k in own:
            word, unambiguous = next_word(word, unambiguous, packed.codes[k], _WORD_LENGTH)
            words[k] = NO_WORD
            if unambiguous >= _WORD_LENGTH and not seen[word >> 3] >> (word & 7) & 1:
                seen[word >> 3] |= 1 << (word & 7)
                words[k] = word
        for k in own:
            seen[max(words[k], 0) >> 3] = 0


@kernel
def _fill_index(packed: Packed, words: NDArray, starts: NDArray, places: NDArray) -> None:
    """Sort by counting. ``starts[word + 1]`` is the word's cursor, and ends as the next word's start."""
    for word in words:
        if word != NO_WORD:
            starts[word + 2] += 1
    for slot in range(1, len(starts)):
        starts[slot] += starts[slot - 1]
    for target in range(len(packed.starts) - 1):
        for position, word in enumerate(words[packed.starts[target] : packed.starts[target + 1]]):
            if word != NO_WORD:
                places[starts[word + 1], 0], places[starts[word + 1], 1] = target, position
                starts[word + 1] += 1


_TARGET_BITS = 31
_LAST_TARGET = (1 << _TARGET_BITS) - 1


@kernel
def _rank(
    index: WordIndex,
    queries: Packed,
    words: NDArray,
    groups: NDArray,
    tallies: NDArray,
    leaders: NDArray,
    scratch: tuple[NDArray, NDArray],
    listed: Shortlist,
) -> None:
    touched, ranks = scratch
    starts = index.packed.starts
    for query in range(len(queries.starts) - 1):
        first, end = queries.starts[query], queries.starts[query + 1]
        met = touched[: tally_words(index, words[first:end], tallies, touched)]
        for target in met:
            shared, group = tallies[target, SHARED], groups[target]
            if shared >= MIN_SHARED_WORDS and group >= 0:
                same_length = starts[target + 1] - starts[target] == end - first
                rank = (2 * shared + same_length) << _TARGET_BITS | _LAST_TARGET - target
                leaders[group] = max(leaders[group], rank)
            tallies[target, SHARED] = tallies[target, LEAD] = 0
        for place in range(_take_leaders(met, groups, leaders, ranks)):
            target = _LAST_TARGET - (ranks[place] & _LAST_TARGET)
            listed.targets[query, place], listed.diagonals[query, place] = target, tallies[target, DIAGONAL]


@inlined
def tally_words(index: WordIndex, words: NDArray, tallies: NDArray, touched: NDArray) -> int:
    """Count each target's shared words and elect their diagonal by majority (Boyer and Moore 1991)."""
    count = 0
    for position, word in enumerate(words):
        if word == NO_WORD:
            continue
        for entry in range(index.starts[word], index.starts[word + 1]):
            target, diagonal = index.places[entry, 0], index.places[entry, 1] - position
            if tallies[target, SHARED] == 0:
                touched[count] = target
                count += 1
            tallies[target, SHARED] += 1
            if tallies[target, LEAD] == 0:
                tallies[target, DIAGONAL] = diagonal
            tallies[target, LEAD] += 1 if abs(diagonal - tallies[target, DIAGONAL]) <= REACH else -1
    return count


@inlined
def _take_leaders(met: NDArray, groups: NDArray, leaders: NDArray, ranks: NDArray) -> int:
    """Move the highest of the groups' leaders into ``ranks``, whose last place is spare; say how many."""
    count = 0
    for target in met:
        group = groups[target]
        if group >= 0 and leaders[group]:
            place = count
            while place and ranks[place - 1] < leaders[group]:
                ranks[place] = ranks[place - 1]
                place -= 1
            ranks[place], leaders[group] = leaders[group], 0
            count = min(count + 1, len(ranks) - 1)
    return count
