"""Features of the sequence alone: base content, reading frames and low complexity."""

import numpy as np
from numpy.typing import NDArray
from pydustmasker import DustMasker

from crossmir.features.batch import Batch, Feature, columns, lengths, owners, shared
from crossmir.features.kmers import word_counts
from crossmir.features.sets import DINUCLEOTIDES
from crossmir.jit import kernel
from crossmir.sequences.encoding import A, C, G, U, unpack

_SHORTEST_FOR_DUST = 4


@shared
def gc_percent(batch: Batch) -> NDArray[np.float64]:
    """Return 100 (G + C) / L."""
    codes = batch.packed.codes
    return 100 * np.bincount(owners(batch), (codes == G) | (codes == C), len(batch)) / lengths(batch)


def _dinucleotide_percents(batch: Batch) -> NDArray[np.float64]:
    """Return 100 times the overlapping count of each dinucleotide, over L - 1."""
    return 100 * word_counts(batch.packed, 2) / (lengths(batch)[:, None] - 1)


def _low_complexity(batch: Batch) -> NDArray[np.float64]:
    """Return the bases that DUST masks, over L + 1, with HuntMi's settings (Gudys et al. 2013)."""
    masked = [
        DustMasker(text.replace("U", "T"), window_size=64, score_threshold=25).n_masked_bases
        if len(text) >= _SHORTEST_FOR_DUST
        else 0
        for text in unpack(batch.packed)
    ]
    return np.array(masked) / (lengths(batch) + 1)


@kernel
def _longest_open_frames(codes: NDArray, starts: NDArray) -> NDArray[np.int64]:
    """Return the longest forward run of codons, counting the stop or incomplete codon that ends it."""
    longest = np.empty(len(starts) - 1, np.int64)
    for k in range(len(longest)):
        longest[k], end = 0, starts[k + 1]
        for frame in range(3):
            run = 0
            for i in range(starts[k] + frame, end, 3):
                run += 1
                longest[k] = max(longest[k], run)
                if i + 2 < end and codes[i] == U and (codes[i + 1], codes[i + 2]) in ((A, A), (A, G), (G, A)):
                    run = 0
    return longest


FEATURES: dict[str, Feature] = {
    "%G+C": gc_percent,
    **columns(DINUCLEOTIDES, _dinucleotide_percents),
    "dm": _low_complexity,
    "orf": lambda batch: _longest_open_frames(*batch.packed) / lengths(batch),
}
