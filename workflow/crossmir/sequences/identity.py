"""Greedy clustering by alignment identity, after USEARCH (Edgar 2010), with VSEARCH's default scores."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.jit import helper, inlined, kernel
from crossmir.sequences.encoding import Packed
from crossmir.sequences.words import next_word

_WORD_LENGTH = 8
_WORDS = 4**_WORD_LENGTH
_MIN_SHARED_WORDS = 12
_MAX_TRIES = 8
_ABSENT = -1

# One integer holds an alignment's score, then its identical columns, then its other inner columns,
# so the recurrence that finds the best score also counts them and needs no traceback.
_DIFFERENT, _IDENTICAL, _SCORE = 1, 1 << 20, 1 << 40
_MATCH = 2 * _SCORE + _IDENTICAL
_MISMATCH = -4 * _SCORE + _DIFFERENT
_GAP_OPEN, _GAP_BASE = -18 * _SCORE, -2 * _SCORE + _DIFFERENT
_END_GAP_OPEN, _END_GAP_BASE = -1 * _SCORE, -1 * _SCORE
_IMPOSSIBLE = -(1 << 62)


class _Words(NamedTuple):
    """Each sequence's distinct words and where each first ends, laid out like packed sequences."""

    values: NDArray[np.int32]
    positions: NDArray[np.int32]
    starts: NDArray[np.int64]


class _Index(NamedTuple):
    """The centres found so far that hold a word: ``centres[starts[word]:ends[word]]``."""

    centres: NDArray[np.int32]
    starts: NDArray[np.int64]
    ends: NDArray[np.int64]


class _Scratch(NamedTuple):
    shared_words: NDArray[np.int32]  # by centre
    candidates: NDArray[np.int32]
    query_positions: NDArray[np.int32]  # by word
    rows: NDArray[np.int64]


def assign_centres(packed: Packed, identity: float) -> NDArray[np.int64]:
    """Return each sequence's centre: an earlier centre of at least this identity, or else itself.

    Only the 8 centres that share most 8-mers with a sequence, and at least 12, are tried, in that order.
    Each is aligned around the diagonal with most shared words, in a band wide enough for every gap that
    the identity allows.
    """
    lengths = packed.lengths
    values, positions = np.empty((2, len(packed.codes)), np.int32)
    words = _Words(values, positions, np.zeros_like(packed.starts))
    _list_words(packed, np.full(_WORDS, _ABSENT, np.int32), words)

    occurrences = np.bincount(values[: words.starts[-1]], minlength=_WORDS)
    index_starts = np.cumsum(occurrences) - occurrences
    index = _Index(np.empty_like(values), index_starts, index_starts.copy())
    scratch = _Scratch(
        shared_words=np.empty(len(lengths), np.int32),
        candidates=np.empty(len(lengths), np.int32),
        query_positions=np.full(_WORDS, _ABSENT, np.int32),
        rows=np.empty((2, 2 * lengths.max(initial=0) + 1), np.int64),
    )
    centres = np.arange(len(lengths))
    _assign(packed, words, index, scratch, identity, centres)
    return centres


@kernel
def _list_words(packed: Packed, last_seen_in: NDArray, words: _Words) -> None:
    count = 0
    for sequence in range(len(packed.starts) - 1):
        word = unambiguous = 0
        for position, code in enumerate(_bases(packed, sequence)):
            word, unambiguous = next_word(word, unambiguous, code, _WORD_LENGTH)
            if unambiguous >= _WORD_LENGTH and last_seen_in[word] != sequence:
                last_seen_in[word] = sequence
                words.values[count], words.positions[count] = word, position
                count += 1
        words.starts[sequence + 1] = count


@kernel
def _assign(
    packed: Packed, words: _Words, index: _Index, scratch: _Scratch, identity: float, centres: NDArray
) -> None:
    for query in range(len(centres)):
        own = range(words.starts[query], words.starts[query + 1])
        for k in own:
            scratch.query_positions[words.values[k]] = words.positions[k]

        bases = _bases(packed, query)
        allowed = int(len(bases) * (1 - identity) / identity) + 1
        candidates = scratch.candidates[: _find_candidates(query, words, index, scratch)]
        for _ in range(min(len(candidates), _MAX_TRIES)):
            centre = _take_best(candidates, scratch.shared_words)
            centre_bases = _bases(packed, centre)
            diagonal = _main_diagonal(centre, len(bases), len(centre_bases), words, scratch)
            if _identity(bases, centre_bases, diagonal, allowed, scratch.rows) >= identity:
                centres[query] = centre
                break

        for k in own:
            word = words.values[k]
            scratch.query_positions[word] = _ABSENT
            if centres[query] == query:
                index.centres[index.ends[word]] = query
                index.ends[word] += 1


@helper
def _bases(packed: Packed, sequence: int) -> NDArray:
    return packed.codes[packed.starts[sequence] : packed.starts[sequence + 1]]


@inlined
def _find_candidates(query: int, words: _Words, index: _Index, scratch: _Scratch) -> int:
    """Count the words that each centre shares with the query, list those with enough and say how many."""
    own = words.values[words.starts[query] : words.starts[query + 1]]
    needed, found = min(_MIN_SHARED_WORDS, len(own)), 0
    for centre in range(query):
        scratch.shared_words[centre] = 0
    for word in own:
        for centre in index.centres[index.starts[word] : index.ends[word]]:
            scratch.shared_words[centre] += 1
            if scratch.shared_words[centre] == needed:
                scratch.candidates[found] = centre
                found += 1
    return found


@inlined
def _take_best(candidates: NDArray, shared: NDArray) -> int:
    """Return the candidate that shares most words, the shortest on a tie, and strike it out."""
    best = candidates[0]
    for centre in candidates:
        if shared[centre] > shared[best] or (shared[centre] == shared[best] and centre > best):
            best = centre
    shared[best] = 0
    return best


@inlined
def _main_diagonal(centre: int, query_length: int, length: int, words: _Words, scratch: _Scratch) -> int:
    """Return the commonest difference between a shared word's position in the centre and in the query."""
    votes, best = scratch.rows[0], 0
    for slot in range(query_length + length):
        votes[slot] = 0
    for k in range(words.starts[centre], words.starts[centre + 1]):
        in_query = scratch.query_positions[words.values[k]]
        if in_query != _ABSENT:
            slot = query_length + words.positions[k] - in_query
            votes[slot] += 1
            if votes[slot] > votes[best]:
                best = slot
    return best - query_length


@inlined
def _identity(first: NDArray, second: NDArray, main_diagonal: int, allowed: int, rows: NDArray) -> float:
    """Return identical columns / columns, without end gaps, of the best global alignment (Gotoh 1982).

    Only a band of diagonals ``j - i`` is filled. It narrows as the alignments at its edges exceed the
    ``allowed`` number of differences, and once none is left the answer is too low to matter.
    """
    lowest, highest = main_diagonal - allowed, main_diagonal + allowed
    best, gap_down = rows[0], rows[1]  # of the alignments that end with second[j]
    for j in range(len(second)):
        best[j] = gap_down[j] = _IMPOSSIBLE
    finished = _IMPOSSIBLE
    for i in range(max(0, -highest), len(first)):
        letter, start, end = first[i], max(0, i + lowest), min(len(second), i + highest + 1)
        if start >= end:
            break
        if i == 0:
            for j in range(end):
                best[j] = _end_gap(j + 1)
        diagonal, gap_across = best[start - 1] if start else _end_gap(i), _IMPOSSIBLE
        for j in range(np.uint64(start), np.uint64(end)):  # unsigned, to spare the test for a negative index
            above = best[j]
            down = max(gap_down[j], above + _GAP_OPEN) + _GAP_BASE
            here = max(down, diagonal + (_MATCH if letter == second[j] else _MISMATCH))
            best[j], gap_down[j] = max(here, gap_across), down
            diagonal, gap_across = above, max(gap_across, here + _GAP_OPEN) + _GAP_BASE
        first_left = len(first) - 1 - i
        for j in range(max(start, len(second) - 1) if first_left else start, end):
            finished = max(finished, best[j] + _end_gap(first_left + len(second) - 1 - j))

        while start < end and _differences(best[end - 1]) > allowed:
            end -= 1
            best[end] = gap_down[end] = _IMPOSSIBLE
            highest = end - 1 - i
        while 0 < start < end and _differences(best[start]) > allowed:
            start += 1
            lowest += 1
    identical = finished % _SCORE // _IDENTICAL
    return identical / max(identical + _differences(finished), 1)


@inlined
def _differences(alignment: int) -> int:
    return alignment & (_IDENTICAL - 1)


@inlined
def _end_gap(length: int) -> int:
    return _END_GAP_OPEN + length * _END_GAP_BASE if length else 0
