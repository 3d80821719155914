"""Counts and frequencies of short words (Yousef et al. 2017, section 2.3)."""

import numpy as np
from numpy.typing import NDArray

from crossmir.features.batch import Feature, columns
from crossmir.features.sets import KMER_NAMES
from crossmir.jit import kernel
from crossmir.sequences.encoding import Packed
from crossmir.sequences.words import next_word

__all__ = ["FEATURES", "KMER_NAMES", "kmer_frequencies", "word_counts"]


def word_counts(packed: Packed, k: int) -> NDArray[np.int32]:
    """Return ``[sequence, word]``: overlapping counts of the 4^k words, in alphabetical order.

    A word that holds an ambiguous base is skipped.
    """
    counts = np.zeros((len(packed.starts) - 1, 4**k), np.int32)
    _count_words(*packed, k, counts)
    return counts


def kmer_frequencies(packed: Packed) -> NDArray[np.float64]:
    """Return ``[sequence, KMER_NAMES]``: each word's share of the sequence's words of its length.

    Without ambiguous bases that is its count over L - k + 1. It is NaN if there is no such word at all.
    """
    frequencies = np.empty((len(packed.starts) - 1, len(KMER_NAMES)))
    for k in (1, 2, 3):
        _write_shares(word_counts(packed, k), frequencies, KMER_NAMES.index("A" * k))
    return frequencies


@kernel
def _count_words(codes: NDArray, starts: NDArray, k: int, counts: NDArray) -> None:
    for row in range(len(counts)):
        word = unambiguous = 0
        for code in codes[starts[row] : starts[row + 1]]:
            word, unambiguous = next_word(word, unambiguous, code, k)
            if unambiguous >= k:
                counts[row, word] += 1


@kernel
def _write_shares(counts: NDArray, table: NDArray, first_column: int) -> None:
    for row in range(len(counts)):
        total, shares = 0, table[row, first_column:]
        for word in range(counts.shape[1]):
            total += counts[row, word]
        for word in range(counts.shape[1]):
            shares[word] = counts[row, word] / total


FEATURES: dict[str, Feature] = columns(KMER_NAMES, lambda batch: kmer_frequencies(batch.packed))
