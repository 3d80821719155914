"""The repeats of the genomes that a detector learnt from. Two Alus back to back fold as well as a gene."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.sequences.encoding import Packed, cut_out
from crossmir.sequences.words import word_codes

WORD = 14

_LEAST_COVERED = 0.4


class Repeats(NamedTuple):
    """Words with many copies in a genome, sorted, and what it costs a stem-loop to be made of them."""

    words: NDArray[np.int32]
    log_ratio: NDArray[np.float64]

    def hold(self, packed: Packed, starts: NDArray[np.int64], ends: NDArray[np.int64]) -> NDArray[np.bool_]:
        """Return whether these words cover much of each stretch."""
        own = cut_out(packed.codes, starts, ends)
        words = word_codes(own, WORD).astype(np.int32)
        common = np.append(self.words, 4**WORD)[np.searchsorted(self.words, words)] == words
        ended_before = np.append(0, np.cumsum(np.append(common, np.zeros(WORD - 1, bool))))
        covered = ended_before[WORD:] > ended_before[:-WORD]
        return np.diff(np.append(0, np.cumsum(covered))[own.starts]) >= _LEAST_COVERED * own.lengths


NO_REPEATS = Repeats(np.empty(0, np.int32), np.array(0.0))
