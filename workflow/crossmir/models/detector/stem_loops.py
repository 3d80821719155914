"""Candidate precursors in long sequences: the stem-loops that stand out from their surroundings."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.folding.local import best_stem_loops
from crossmir.sequences.encoding import Packed

LENGTH_CLASSES = {"animal": (49, 80, 120), "plant": (54, 110, 250)}
"""A site gives a candidate in each class of lengths, so the detector sees both a core and a whole stem."""

# In 0.01 kcal/mol for N, A, C, G and U: about what a base adds to a stem-loop in random sequence.
_HANDICAPS = (300, 10, 38, 38, 10)
_SAME_SITE = 15  # stem-loops whose centres are this close are versions of each other


class StemLoops(NamedTuple):
    """Stem-loops in order of their ends."""

    starts: NDArray[np.int64]
    """Positions in the packed codes, like ``ends``, which are exclusive."""
    ends: NDArray[np.int64]
    margins: NDArray[np.float64]
    """By how many kcal/mol each is more stable than its bases would suggest."""


def reach(kingdom: str) -> int:
    """Return how far from a candidate's centre a base can lie and still affect whether it is found."""
    return LENGTH_CLASSES[kingdom][-1] + _SAME_SITE


def _best_of_each_site(scores: NDArray[np.int32], lengths: NDArray[np.int32]) -> NDArray[np.int64]:
    lasts = np.flatnonzero(scores < 0)
    centres = lasts - lengths[lasts] // 2
    ranks = scores[lasts].astype(np.int64) * len(scores) + lasts
    best_at = np.zeros(len(scores) + 2 * _SAME_SITE, np.int64)
    np.minimum.at(best_at, centres + _SAME_SITE, ranks)
    for offset in range(2 * _SAME_SITE + 1):
        unbeaten = best_at[centres + offset] >= ranks
        lasts, centres, ranks = lasts[unbeaten], centres[unbeaten], ranks[unbeaten]
    return lasts


def find_stem_loops(packed: Packed, kingdom: str) -> StemLoops:
    """Return the best unbranched stem-loop of each site and length class, on the given strand.

    A branched precursor is found by its main stem, with the branches read as unpaired.
    """
    best = best_stem_loops(packed, LENGTH_CLASSES[kingdom], _HANDICAPS)
    by_class = [_best_of_each_site(*values) for values in zip(*best, strict=True)]
    lasts = np.concatenate(by_class)
    order = np.argsort(lasts, kind="stable")
    found = np.repeat(range(len(by_class)), list(map(len, by_class)))[order], lasts[order]
    return StemLoops(found[1] + 1 - best.lengths[found], found[1] + 1, -best.scores[found] / 100)
