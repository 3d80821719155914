"""The information-theoretic features that need no training (Yousef et al. 2017, sections 2.6 to 2.9)."""

import math

import numpy as np
from numpy.typing import NDArray

from crossmir.features.batch import Feature, columns
from crossmir.features.kmers import kmer_frequencies
from crossmir.features.sets import INFORMATION_NAMES
from crossmir.jit import inlined, kernel
from crossmir.sequences.encoding import Packed

__all__ = ["FEATURES", "INFORMATION_NAMES", "information_features"]

_STEP_ENERGIES = np.array(
    [
        [-1.00, -1.44, -1.28, -0.88],
        [-1.45, -1.84, -2.17, -1.28],
        [-1.30, -2.24, -1.84, -1.44],
        [-0.58, -1.30, -1.45, -1.00],
    ]
)
"""SantaLucia's (1998) unified free energies in kcal/mol at 37 C, by 5' and 3' base, with U read as T."""
_RT = 1.98720e-3 * 310.15  # kcal/mol
_PAIR_WEIGHTS = np.exp(-_STEP_ENERGIES / _RT)
_TRIPLET_WEIGHTS = _PAIR_WEIGHTS[:, :, None] * _PAIR_WEIGHTS


def information_features(packed: Packed) -> NDArray[np.float64]:
    """Return ``[sequence, INFORMATION_NAMES]``, NaN where a sequence has no word of the length needed.

    Gibbs entropies are in units of Boltzmann's constant, and all else is in bits.
    """
    frequencies = kmer_frequencies(packed)
    table = np.empty((len(frequencies), len(INFORMATION_NAMES)))
    _fill(frequencies, _PAIR_WEIGHTS.ravel(), _TRIPLET_WEIGHTS.ravel(), np.ones(64), table)
    return table


@inlined
def _term(share: float, expected: float) -> float:
    """Return p log2(p / q), which is 0 for p = 0."""
    return 0.0 if share == 0 else share * math.log2(share / expected)


@inlined
def _mutual_information(shares: NDArray, middles: int, terms: NDArray) -> float:
    """Return I(X; Y | Z) of words xzy and write each word's term (Eq. 2). With one middle, that is Eq. 1."""
    stride, information = 4 * middles, 0.0
    for z in range(middles):
        words, own_terms, p_z = shares[4 * z :], terms[4 * z :], 0.0
        for x in range(4):
            for y in range(4):
                p_z += words[stride * x + y]
        for x in range(4):
            for y in range(4):
                p_xz = p_zy = 0.0
                for other in range(4):
                    p_xz += words[stride * x + other]
                    p_zy += words[stride * other + y]
                own_terms[stride * x + y] = term = _term(words[stride * x + y], p_xz * p_zy / p_z)
                information += term
    return information


@inlined
def _entropy(shares: NDArray, weights: NDArray) -> float:
    """Return the entropy in bits of the distribution proportional to shares times weights (Eq. 3 to 5)."""
    total = entropy = 0.0
    for word in range(len(shares)):
        total += shares[word] * weights[word]
    for word in range(len(shares)):
        entropy -= _term(shares[word] * weights[word] / total, 1.0)
    return entropy


@kernel
def _fill(
    frequencies: NDArray, pair_weights: NDArray, triplet_weights: NDArray, unweighted: NDArray, table: NDArray
) -> None:
    for k in range(len(table)):
        bases, pairs, triplets, row = frequencies[k, :4], frequencies[k, 4:20], frequencies[k, 20:], table[k]
        row[0] = _mutual_information(pairs, len(pairs) // 16, row[1:17])
        row[17] = _mutual_information(triplets, len(triplets) // 16, row[18:82])
        row[82] = _entropy(pairs, unweighted)
        row[83] = _entropy(triplets, unweighted)
        row[84] = _entropy(pairs, pair_weights) * math.log(2)
        row[85] = _entropy(triplets, triplet_weights) * math.log(2)
        row[86] = 2 - _entropy(bases, unweighted)  # the divergence from four equally likely bases


FEATURES: dict[str, Feature] = columns(INFORMATION_NAMES, lambda batch: information_features(batch.packed))
