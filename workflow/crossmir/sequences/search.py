"""Find a sequence's best local alignments in a collection: a word index, then banded Smith-Waterman.

A match scores 2, a mismatch -3 and each base of a gap -5. An ambiguous base matches nothing.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.jit import helper, inlined, kernel
from crossmir.sequences.encoding import N, Packed
from crossmir.sequences.words import NO_WORD, next_word

MAX_TARGET_LENGTH = 5_000
MATCH_SCORE = 2

_WORD_LENGTH = 10
_WORDS = 4**_WORD_LENGTH
_MIN_SHARED_WORDS = 2
_REACH = 16  # of the band, in diagonals on each side
_BAND = 2 * _REACH + 1

# One integer holds an alignment's score, its identical columns, its other columns and the cell where it
# starts, so the recurrence needs no traceback. MAX_TARGET_LENGTH keeps each field within its bits.
_ROW, _DIFFERENT, _IDENTICAL, _SCORE = 1 << 6, 1 << 19, 1 << 33, 1 << 46
_MATCH = MATCH_SCORE * _SCORE + _IDENTICAL
_MISMATCH = -3 * _SCORE + _DIFFERENT
_GAP = -5 * _SCORE + _DIFFERENT


class WordIndex(NamedTuple):
    """The targets that hold a word, and where it first ends in each: ``[starts[word]:starts[word + 1]]``."""

    packed: Packed
    starts: NDArray[np.int32]
    places: NDArray[np.int32]  # [entry, (target, position)]


class Hits(NamedTuple):
    """``[query, candidate]``, in falling order of shared words. An unused place has target -1 and zeros."""

    targets: NDArray[np.int32]
    scores: NDArray[np.int32]
    identities: NDArray[np.float32]


def index_words(targets: Packed) -> WordIndex:
    """Index sequences of at most ``MAX_TARGET_LENGTH`` bases."""
    starts, places = np.zeros(_WORDS + 2, np.int32), np.empty((len(targets.codes), 2), np.int32)
    _fill_index(targets, _distinct_words(targets), starts, places)
    return WordIndex(targets, starts[:-1], places)


def search(index: WordIndex, queries: Packed, limit: int, groups: NDArray[np.integer] | None = None) -> Hits:
    """Align each query to the ``limit`` targets that share most 10-mers with it, and at least two.

    Ties go to a target of the query's length, then to the earliest. If targets have ``groups``, numbered
    from 0, only the first of each group is taken, and those of group -1 are passed over.

    Identity is identical columns / columns, once the local alignment is continued without gaps until either
    sequence ends. So it is 1 for sequences that differ only in where they were cut. An overlap counts as at
    least half of the shorter sequence.
    """
    targets = len(index.packed.starts) - 1
    groups = np.arange(targets) if groups is None else groups
    shape = (len(queries.starts) - 1, limit)
    hits = Hits(np.full(shape, -1, np.int32), np.zeros(shape, np.int32), np.zeros(shape, np.float32))
    tallies = np.zeros((targets, 3), np.int32)
    leaders = np.zeros(groups.max(initial=0) + 1, np.int64)
    scratch = (np.empty(targets, np.int32), np.empty(limit + 1, np.int64), np.empty(_BAND + 1, np.int64))
    _search(
        index, queries, _distinct_words(queries), groups.astype(np.int32), tallies, leaders, scratch, hits
    )
    return hits


def _distinct_words(packed: Packed) -> NDArray[np.int32]:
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


_SHARED, _DIAGONAL, _LEAD = range(3)  # the columns of a target's tally
_TARGET_BITS = 31
_LAST_TARGET = (1 << _TARGET_BITS) - 1


@kernel
def _search(
    index: WordIndex,
    queries: Packed,
    words: NDArray,
    groups: NDArray,
    tallies: NDArray,
    leaders: NDArray,
    scratch: tuple[NDArray, NDArray, NDArray],
    hits: Hits,
) -> None:
    touched, ranks, band = scratch
    codes, starts = index.packed
    for query in range(len(queries.starts) - 1):
        first, end = queries.starts[query], queries.starts[query + 1]
        met = touched[: _tally_words(index, words[first:end], tallies, touched)]
        for target in met:
            shared, group = tallies[target, _SHARED], groups[target]
            if shared >= _MIN_SHARED_WORDS and group >= 0:
                same_length = starts[target + 1] - starts[target] == end - first
                rank = (2 * shared + same_length) << _TARGET_BITS | _LAST_TARGET - target
                leaders[group] = max(leaders[group], rank)
            tallies[target, _SHARED] = tallies[target, _LEAD] = 0
        for place in range(_take_leaders(met, groups, leaders, ranks)):
            target = _LAST_TARGET - (ranks[place] & _LAST_TARGET)
            bases = codes[starts[target] : starts[target + 1]]
            score, identity = _align(queries.codes[first:end], bases, tallies[target, _DIAGONAL], band)
            hits.targets[query, place] = target
            hits.scores[query, place], hits.identities[query, place] = score, identity


@inlined
def _tally_words(index: WordIndex, words: NDArray, tallies: NDArray, touched: NDArray) -> int:
    """Count each target's shared words and elect their diagonal by majority (Boyer and Moore 1991)."""
    count = 0
    for position, word in enumerate(words):
        if word == NO_WORD:
            continue
        for entry in range(index.starts[word], index.starts[word + 1]):
            target, diagonal = index.places[entry, 0], index.places[entry, 1] - position
            if tallies[target, _SHARED] == 0:
                touched[count] = target
                count += 1
            tallies[target, _SHARED] += 1
            if tallies[target, _LEAD] == 0:
                tallies[target, _DIAGONAL] = diagonal
            tallies[target, _LEAD] += 1 if abs(diagonal - tallies[target, _DIAGONAL]) <= _REACH else -1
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


@helper
def _align(query: NDArray, target: NDArray, diagonal: int, band: NDArray) -> tuple[int, float]:
    """Return score and identity. In row i, ``band[slot]`` ends with ``target[i + lowest + slot]``."""
    lowest = diagonal - _REACH
    top = max(0, -lowest - _BAND + 1)
    for slot in range(_BAND + 1):
        band[slot] = 0
    best = last_i = last_slot = 0
    for i in range(top, min(len(query), len(target) - lowest)):
        letter = query[i] if query[i] != N else -1
        start, end = max(0, -lowest - i), min(_BAND, len(target) - lowest - i)
        bases, cells, above = target[i + lowest + start :], band[start:], band[start + 1 :]
        fresh, left, row_best = (i - top) * _ROW + start, 0, 0
        for k in range(np.uint64(end - start)):  # unsigned, to spare the test for a negative index
            extended = max(cells[k], fresh + int(np.int64(k))) + (_MATCH if letter == bases[k] else _MISMATCH)
            here = max(extended, above[k] + _GAP)
            cells[k] = left = max(here, left + _GAP)
            row_best = max(row_best, here)
        if row_best > best:
            best, last_i, last_slot = row_best, i, start
            while band[last_slot] != best:
                last_slot += 1

    first_i = top + best % _DIFFERENT // _ROW
    first_j, last_j = first_i + lowest + best % _ROW, last_i + lowest + last_slot
    before, after = min(first_i, first_j), min(len(query) - last_i, len(target) - last_j) - 1
    identical = best % _SCORE // _IDENTICAL
    columns = identical + best % _IDENTICAL // _DIFFERENT + before + after
    identical += _count_identical(query[first_i - before :], target[first_j - before :], before)
    identical += _count_identical(query[last_i + 1 :], target[last_j + 1 :], after)
    return best // _SCORE, identical / max(columns, min(len(query), len(target)) / 2)


@inlined
def _count_identical(first: NDArray, second: NDArray, length: int) -> int:
    count = 0
    for k in range(length):
        count += first[k] == second[k] and first[k] != N
    return count
