"""Sequence-structure motifs (Liu et al. 2012).

A fold is written with two characters per position: the base, then L (pairs downstream), D (unpaired) or
R (pairs upstream). A motif is a stretch of whole positions in which ``.`` matches any character, so
``GL.D.LU.`` is an opening G, any unpaired base, any opening base, and U in any state.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from crossmir.features.batch import Batch, Feature, columns, lengths, owners
from crossmir.features.folds import folds
from crossmir.features.sets import MOTIFS
from crossmir.sequences.encoding import ALPHABET, A

WILDCARD = "."
SYMBOLS = (ALPHABET[A:], "LDR")
"""What may stand at the even and at the odd characters of a motif."""

_WORD_BITS = 64


class MotifIndex:
    """Folded sequences as bit sets with a bit per position, which match a motif 64 positions at a time."""

    def __init__(self, batch: Batch, span: int) -> None:
        """Index a batch for motifs of up to ``span`` positions."""
        # Each sequence has whole words, with enough blanks after it that no motif reaches the next.
        words = -(-(lengths(batch) + span) // _WORD_BITS)
        self._first_words = np.cumsum(words) - words
        size = words.sum() * _WORD_BITS

        positions = np.arange(len(batch.packed.codes)) - batch.packed.starts[owners(batch)]
        partners = folds(batch).partners
        states = np.select([partners > positions, partners < 0], [1, 2], 3)
        text = np.zeros((2, size + span), np.uint8)  # symbols count from 1; blanks and N match none
        text[:, self._first_words[owners(batch)] * _WORD_BITS + positions] = batch.packed.codes, states

        self.matches: dict[tuple[int, str], NDArray[np.uint64]] = {}
        """For a motif's character number and a symbol, the starts at which that character matches."""
        for track, symbols in enumerate(SYMBOLS):
            for code, symbol in enumerate(symbols, 1):
                found = text[track] == code
                for offset in range(span):
                    bits = np.packbits(found[offset : offset + size])
                    self.matches[2 * offset + track, symbol] = bits.view(np.uint64)

    def occurrences(self, motif: str) -> NDArray[np.uint64]:
        """Return the bit set of the positions at which a motif starts."""
        fixed = [self.matches[place, symbol] for place, symbol in enumerate(motif) if symbol != WILDCARD]
        return np.bitwise_and.reduce(fixed)

    def counts(self, occurrences: NDArray[np.uint64]) -> NDArray[np.int32]:
        """Return the number of occurrences in each sequence, for one bit set or a row of each."""
        return np.add.reduceat(np.bitwise_count(occurrences), self._first_words, axis=-1, dtype=np.int32)


def motif_frequencies(batch: Batch, motifs: Sequence[str]) -> NDArray[np.float64]:
    """Return the overlapping occurrences of each motif over L, a row per sequence."""
    index = MotifIndex(batch, span=max(map(len, motifs)) // 2)
    table = np.empty((len(motifs), len(batch)))
    for row, motif in zip(table, motifs, strict=True):
        row[:] = index.counts(index.occurrences(motif)) / lengths(batch)
    return table.T


FEATURES: dict[str, Feature] = columns(MOTIFS, lambda batch: motif_frequencies(batch, MOTIFS))
