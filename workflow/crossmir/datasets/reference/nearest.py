"""The known hairpin that a sequence is most like.

This is :func:`crossmir.sequences.search.search` for the one best hit, which can spare most alignments.
"""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.datasets.reference.tables import Reference
from crossmir.jit import inlined, kernel
from crossmir.sequences.alignment import BAND, MATCH_SCORE, MISMATCH_SCORE, align
from crossmir.sequences.encoding import N, Packed, pack
from crossmir.sequences.search import (
    DIAGONAL,
    LEAD,
    MIN_SHARED_WORDS,
    SHARED,
    WordIndex,
    distinct_words,
    index_words,
    tally_words,
)

SIGNIFICANT_SCORE = 42
"""That of 21 identical bases in a row. Under one random 90-mer in a thousand reaches it."""

_CANDIDATES = 5
_PROMISING_SCORE = 32  # without gaps; a chance match of two words seldom reaches it
_FEW_WORDS = 4


def nearest_hairpins(packed: Packed, reference: Reference) -> pd.DataFrame:
    """Return ``hairpin``, ``identity`` and ``score`` of each sequence's best local alignment.

    They are -1, NaN and 0 if none is significant. Among equals, the user's species and its nearest relatives
    come first, and then the best-studied species. ``may_hold_one`` is false if a sequence cannot have any of
    the hairpins within it, since it lacks a word of each.
    """
    index, rows, sizes = reference.derived(_index_hairpins)
    count = len(packed.lengths)
    targets, identities, scores = np.full(count, -1), np.full(count, np.nan), np.zeros(count, np.int64)
    holders = np.zeros(count, np.bool_)
    _find_nearest(index, sizes, packed, distinct_words(packed), targets, identities, scores, holders)
    targets[targets >= 0] = rows[targets[targets >= 0]]
    return pd.DataFrame(
        {"hairpin": targets, "identity": identities, "score": scores, "may_hold_one": holders}
    )


def _index_hairpins(reference: Reference) -> tuple[WordIndex, NDArray[np.int64], NDArray[np.int64]]:
    """Index the distinct hairpins in order of preference, and return their rows and counts of words too."""
    hairpins = reference.hairpins
    rows = np.lexsort([-reference.renown(hairpins), -reference.kinship(hairpins)])
    sequences = hairpins["sequence"].iloc[rows].drop_duplicates()
    index = index_words(pack(sequences.tolist()))
    sizes = np.bincount(index.places[: index.starts[-1], 0], minlength=len(sequences))
    return index, sequences.index.to_numpy(), sizes


@kernel
def _find_nearest(
    index: WordIndex,
    sizes: NDArray,
    queries: Packed,
    words: NDArray,
    targets: NDArray,
    identities: NDArray,
    scores: NDArray,
    holders: NDArray,
) -> None:
    codes, starts = index.packed
    tallies, touched = np.zeros((len(starts), 3), np.int32), np.empty(len(starts), np.int32)
    leaders, band = np.empty(_CANDIDATES + 1, np.int64), np.empty(BAND + 1, np.int64)
    for query in range(len(targets)):
        first, end = queries.starts[query], queries.starts[query + 1]
        bases = queries.codes[first:end]
        touched[-1] = _preload(index, words[first:end])
        met = touched[: tally_words(index, words[first:end], tallies, touched)]
        best = (SIGNIFICANT_SCORE, 0.0, 0)
        for target in leaders[: _most_shared(met, tallies, leaders)]:
            hairpin, diagonal = codes[starts[target] : starts[target + 1]], tallies[target, DIAGONAL]
            score, overlap = _score_without_gaps(bases, hairpin, diagonal)
            if score < _PROMISING_SCORE and tallies[target, SHARED] <= _FEW_WORDS:
                continue
            if score == MATCH_SCORE * overlap and 2 * overlap >= min(len(bases), len(hairpin)):
                identity = 1.0  # they differ only in where they were cut
            else:
                score, identity = align(bases, hairpin, diagonal, band)
            if (score, identity, -target) > best:
                best = score, identity, -target
                targets[query], identities[query], scores[query] = target, identity, score
                if identity == 1:  # the rest share fewer words, or as many and are less preferred
                    break
        for target in met:
            holders[query] |= tallies[target, SHARED] == sizes[target]
            tallies[target, SHARED] = tallies[target, LEAD] = 0


@inlined
def _preload(index: WordIndex, words: NDArray) -> int:
    """Read each word's first entry. Without branches between them, the waits for memory overlap."""
    total, last = 0, len(index.places) - 1
    for word in words[: len(words) if last >= 0 else 0]:
        total ^= index.places[min(index.starts[max(word, 0)], last), 0]
    return total


@inlined
def _most_shared(met: NDArray, tallies: NDArray, leaders: NDArray) -> int:
    """List and count the targets that share most words, earliest first. The last place is spare."""
    count = 0
    for target in met:
        shared, place = tallies[target, SHARED], count
        if shared >= MIN_SHARED_WORDS:
            while place and (shared, -target) > (tallies[leaders[place - 1], SHARED], -leaders[place - 1]):
                leaders[place] = leaders[place - 1]
                place -= 1
            leaders[place] = target
            count = min(count + 1, len(leaders) - 1)
    return count


@inlined
def _score_without_gaps(query: NDArray, target: NDArray, diagonal: int) -> tuple[int, int]:
    """Return the best local score on a diagonal, and the diagonal's length."""
    first, end = max(0, -diagonal), min(len(query), len(target) - diagonal)
    best = score = 0
    for k in range(first, end):
        same = (query[k] == target[k + diagonal]) & (query[k] != N)
        score = max(0, score + (MATCH_SCORE if same else MISMATCH_SCORE))
        best = max(best, score)
    return best, end - first
