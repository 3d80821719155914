"""The z-score of a sequence's MFE among its dinucleotide shuffles, without folding any shuffle.

Their mean and spread depend only on length and dinucleotide counts, so a regression on random sequences
predicts them, as in RNAz (Gruber et al. 2010).
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.features.kmers import word_counts
from crossmir.folding.mfe import minimum_energies
from crossmir.seeds import generator
from crossmir.sequences.encoding import pack
lazy from crossmir.datasets.decoys import markov_sequences

_SEQUENCES = 30_000
_SHORTEST, _LONGEST = 40, 260
_RIDGE = 1e-3
_LEAST_SPREAD = 0.1  # per square root of a base, in kcal/mol; repeats would otherwise get none
_FIRST, _SECOND = np.triu_indices(16)


class ShuffleEnergy(NamedTuple):
    """The coefficients of the two regressions."""

    mean: NDArray[np.float64]
    spread: NDArray[np.float64]


def _mean_terms(shares: NDArray, lengths: NDArray) -> NDArray:
    products = shares[:, _FIRST] * shares[:, _SECOND] * lengths[:, None]
    return np.ascontiguousarray(np.column_stack([shares, products]))


def _regress(terms: NDArray, values: NDArray) -> NDArray:
    return np.linalg.solve(terms.T @ terms + _RIDGE * np.eye(terms.shape[1]), terms.T @ values)


@cache
def fit_shuffle_energy(seed: int) -> ShuffleEnergy:
    """Fit on Markov sequences, each of which is a fair draw from its own shuffles."""
    random = generator(seed, "shuffle energy")
    lengths = np.exp(random.uniform(np.log(_SHORTEST), np.log(_LONGEST), _SEQUENCES)).astype(np.int64)
    packed = pack(markov_sequences(lengths, random))
    shares, energies, root = (
        word_counts(packed, 2) / (lengths[:, None] - 1),
        minimum_energies(packed),
        lengths**0.5,
    )
    terms = _mean_terms(shares, lengths)
    mean = _regress(terms / root[:, None], energies / root)
    spread = _regress(shares, np.abs(energies - terms @ mean) / root * (np.pi / 2) ** 0.5)
    return ShuffleEnergy(mean, spread)


def shuffle_z(fit: ShuffleEnergy, energies: NDArray, shares: NDArray, lengths: NDArray) -> NDArray:
    """Return (MFE - mean) / SD, given each sequence's ``shares`` of the 16 dinucleotides."""
    # Sums along rows, unlike matrix products, round the same whatever the other rows are.
    expected = np.minimum((_mean_terms(shares, lengths) * fit.mean).sum(axis=1), 0)
    return (energies - expected) / (
        np.maximum((shares * fit.spread).sum(axis=1), _LEAST_SPREAD) * lengths**0.5
    )
