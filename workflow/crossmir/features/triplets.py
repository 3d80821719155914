"""A base with the pairing of itself and its neighbours: triplet-SVM's 32 and HuntMi's stacking four."""

import numpy as np
from numpy.typing import NDArray

from crossmir.features.batch import Batch, Feature, columns, lengths, owners, tally
from crossmir.features.folds import folds
from crossmir.features.sets import TRIPLETS
from crossmir.jit import inlined, kernel
from crossmir.sequences.encoding import ALPHABET, A, C, G, Packed, U

_PAIRINGS = 8


def triplet_frequencies(packed: Packed, partners: NDArray[np.int32]) -> NDArray[np.float64]:
    """Return the share of each of ``TRIPLETS`` in the arms of the stem-loops (Xue et al. 2005).

    A branched fold pools the arms of all its unbranched stem-loops.
    """
    counts = np.zeros((len(packed.lengths), len(ALPHABET), _PAIRINGS))
    _count_triplets(*packed, partners, counts)
    known = counts[:, [A, G, C, U]].reshape(-1, len(TRIPLETS))
    return known / known.sum(axis=1, keepdims=True)


@inlined
def _outermost_pair(partner: NDArray, i: int) -> int:
    """Follow the pair that opens at i outwards through internal loops; return where the last one opens."""
    for outer in range(i - 1, -1, -1):
        if partner[outer] >= 0:
            j = partner[i] + 1
            while j < partner[outer] and partner[j] < 0:
                j += 1
            if j != partner[outer]:
                break
            i = outer
    return i


@inlined
def _count_arm(sequence: NDArray, partner: NDArray, first: int, last: int, counts: NDArray) -> None:
    pairing = 1  # three bits, for the left neighbour, the base and the right; outside the arm is unpaired
    for i in range(first, last + 1):
        pairing = (2 * pairing + (i < last and partner[i + 1] >= 0)) % _PAIRINGS
        counts[sequence[i], pairing] += 1


@kernel
def _count_triplets(codes: NDArray, starts: NDArray, partners: NDArray, counts: NDArray) -> None:
    for k in range(len(counts)):
        sequence, partner = codes[starts[k] : starts[k + 1]], partners[starts[k] : starts[k + 1]]
        last_opened = -1
        for j in range(len(partner)):
            if partner[j] > j:
                last_opened = j
            elif partner[j] == last_opened >= 0:  # this pair closes a hairpin loop
                outermost = _outermost_pair(partner, last_opened)
                _count_arm(sequence, partner, outermost, last_opened, counts[k])
                _count_arm(sequence, partner, j, partner[outermost], counts[k])


def _stacking_triplets(batch: Batch) -> NDArray[np.float64]:
    """Return the count of each base that is paired along with both neighbours, over L - 1."""
    paired, owner = folds(batch).partners >= 0, owners(batch)
    middles = 1 + np.flatnonzero(paired[:-2] & paired[1:-1] & paired[2:] & (owner[:-2] == owner[2:]))
    counts = tally(batch, middles, batch.packed.codes[middles], len(ALPHABET))
    return counts[:, A:] / (lengths(batch)[:, None] - 1)


FEATURES: dict[str, Feature] = {
    **columns(TRIPLETS, lambda batch: triplet_frequencies(batch.packed, folds(batch).partners)),
    **columns(tuple(f"stack_{base}" for base in ALPHABET[A:]), _stacking_triplets),
}
