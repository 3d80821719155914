"""Greedy clustering by alignment identity, after USEARCH (Edgar 2010) with VSEARCH's default settings."""

import numpy as np
from numpy.typing import NDArray

from crossmir.jit import helper, kernel
from crossmir.sequences.encoding import A, N, Packed

_WORD_LENGTH = 8
_WORDS = 4**_WORD_LENGTH
_MIN_SHARED_WORDS = 12
_MAX_TRIES = 8

# One integer holds an alignment's score, then its identical columns, then its other inner columns,
# so the recurrence that finds the best score also counts them and needs no traceback.
_FIELD = 20
_SCORE, _IDENTICAL, _DIFFERENT = 1 << 2 * _FIELD, 1 << _FIELD, 1
_MATCH = 2 * _SCORE + _IDENTICAL
_MISMATCH = -4 * _SCORE + _DIFFERENT
_GAP_OPEN, _GAP_BASE = -18 * _SCORE, -2 * _SCORE + _DIFFERENT
_END_GAP_OPEN, _END_GAP_BASE = -1 * _SCORE, -1 * _SCORE
_IMPOSSIBLE = -(1 << 62)


def assign_centres(packed: Packed, identity: float) -> NDArray[np.int64]:
    """Return each sequence's centre: an earlier centre of at least this identity, or else itself.

    Only the 8 centres that share most 8-mers with a sequence, and at least 12, are tried, in that order.
    """
    count = len(packed.lengths)
    words, word_starts = np.empty(len(packed.codes), np.int64), np.zeros(count + 1, np.int64)
    _list_words(packed.codes, packed.starts, np.full(_WORDS, -1), words, word_starts)
    occurrences = np.bincount(words[: word_starts[-1]], minlength=_WORDS)
    index_starts = np.cumsum(occurrences) - occurrences

    centres = np.arange(count)
    index = (np.empty(word_starts[-1], np.int32), index_starts, index_starts.copy())
    shared, candidates = np.zeros((2, count), np.int32)
    rows = np.empty((2, packed.lengths.max(initial=0) + 1), np.int64)
    _assign(*packed, words, word_starts, index, shared, candidates, rows, identity, centres)
    return centres


@kernel
def _list_words(codes: NDArray, starts: NDArray, seen_in: NDArray, words: NDArray, ends: NDArray) -> None:
    """List each sequence's distinct words that hold no ambiguous base."""
    count = 0
    for sequence in range(len(starts) - 1):
        word = run = 0
        for position in range(starts[sequence], starts[sequence + 1]):
            run = 0 if codes[position] == N else run + 1
            word = (4 * word + codes[position] - A) % _WORDS
            if run >= _WORD_LENGTH and seen_in[word] != sequence:
                seen_in[word] = sequence
                words[count] = word
                count += 1
        ends[sequence + 1] = count


@kernel
def _assign(
    codes: NDArray,
    starts: NDArray,
    words: NDArray,
    word_starts: NDArray,
    index: tuple[NDArray, NDArray, NDArray],
    shared: NDArray,
    candidates: NDArray,
    rows: NDArray,
    identity: float,
    centres: NDArray,
) -> None:
    holders, first_holder, end_of_holders = index
    for query in range(len(centres)):
        own_words = words[word_starts[query] : word_starts[query + 1]]
        needed, found = min(_MIN_SHARED_WORDS, len(own_words)), 0
        for centre in range(query):
            shared[centre] = 0
        for word in own_words:
            for centre in holders[first_holder[word] : end_of_holders[word]]:
                shared[centre] += 1
                if shared[centre] == needed:
                    candidates[found] = centre
                    found += 1

        sequence = codes[starts[query] : starts[query + 1]]
        for _ in range(min(found, _MAX_TRIES)):
            centre = _take_best(candidates[:found], shared)
            if _identity(sequence, codes[starts[centre] : starts[centre + 1]], rows) >= identity:
                centres[query] = centre
                break
        else:
            for word in own_words:
                holders[end_of_holders[word]] = query
                end_of_holders[word] += 1


@helper
def _take_best(candidates: NDArray, shared: NDArray) -> int:
    """Return the candidate that shares most words, the latest on a tie, and strike it out."""
    best = candidates[0]
    for centre in candidates:
        if shared[centre] > shared[best] or (shared[centre] == shared[best] and centre > best):
            best = centre
    shared[best] = 0
    return best


@helper
def _identity(first: NDArray, second: NDArray, rows: NDArray) -> float:
    """Return identical columns / columns, without end gaps, of the best global alignment (Gotoh 1982)."""
    best, gap_down = rows[0], rows[1]
    for j in range(len(second) + 1):
        best[j], gap_down[j] = _end_gap(j), _IMPOSSIBLE
    finished = _IMPOSSIBLE
    for i in range(len(first)):
        letter = first[i]
        diagonal, best[0], gap_across = best[0], _end_gap(i + 1), _IMPOSSIBLE
        for j in range(len(second)):
            above = best[j + 1]
            down = max(gap_down[j + 1], above + _GAP_OPEN) + _GAP_BASE
            here = max(down, diagonal + (_MATCH if letter == second[j] else _MISMATCH))
            best[j + 1], gap_down[j + 1] = max(here, gap_across), down
            diagonal, gap_across = above, max(gap_across, here + _GAP_OPEN) + _GAP_BASE
        finished = max(finished, best[len(second)] + _end_gap(len(first) - 1 - i))
    for j in range(len(second)):
        finished = max(finished, best[j] + _end_gap(len(second) - j))
    identical, different = finished % _SCORE // _IDENTICAL, finished % _IDENTICAL
    return identical / max(identical + different, 1)


@helper
def _end_gap(length: int) -> int:
    return _END_GAP_OPEN + length * _END_GAP_BASE if length else 0
