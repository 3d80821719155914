"""A fold as a tree whose edges are stems and whose vertices are loops, as RNAspectral builds it.

RNAspectral is part of miPred (Ng and Mishra 2007) and microPred (Batuwita and Palade 2009).
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.jit import inlined, kernel

_BISECTIONS = 36


class Trees(NamedTuple):
    """One entry per structure. A tree has one loop more than stems, since the exterior is a loop."""

    stems: NDArray[np.int64]
    connectivities: NDArray[np.float64]
    """dF, the second smallest eigenvalue of the tree's Laplacian, within 2e-11; NaN without a stem."""


def stem_trees(partners: NDArray[np.int32], starts: NDArray[np.int64]) -> Trees:
    """Return the number of stems and the algebraic connectivity of each structure."""
    trees = Trees(np.empty(len(starts) - 1, np.int64), np.empty(len(starts) - 1))
    size = np.diff(starts).max(initial=0) + 1
    parent, stem_end, degree = np.empty((3, size), np.int64)
    _measure_trees(partners.copy(), starts, parent, stem_end, degree, np.empty(size), *trees)
    return trees


@inlined
def _smooth(partner: NDArray) -> None:
    """Close 1 x 1 mismatches and open lone pairs, in one pass in which each change affects the next."""
    for i in range(1, len(partner) - 1):
        before, after = partner[i - 1], partner[i + 1]
        # & rather than "and": one rare branch is predicted well, three common ones are not.
        if (partner[i] < 0) & (after >= 0) & (before - after == 2):
            partner[i], partner[after + 1] = after + 1, i
        elif (partner[i] > 0) & (before < 0) & (after < 0):
            partner[partner[i]] = -1
            partner[i] = -1


@inlined
def _build_tree(partner: NDArray, parent: NDArray, stem_end: NDArray) -> int:
    """Give each stem's inner loop its parent, with the exterior as loop 0; return the number of stems."""
    stems, previous_i, previous_j = 0, -1, -1
    stem_end[0] = len(partner)
    for i in range(len(partner)):
        j = partner[i]
        if j > i:
            stacked = j < previous_j and (i - previous_i) + (previous_j - j) <= 3  # spans a one-base bulge
            if not stacked:
                outer = stems
                while stem_end[outer] < i:
                    outer = parent[outer]
                stems += 1
                parent[stems], stem_end[stems] = outer, j
            previous_i, previous_j = i, j
    return stems


@inlined
def _eigenvalues_below(limit: float, stems: int, parent: NDArray, degree: NDArray, pivot: NDArray) -> int:
    """Count the negative pivots of Laplacian - limit, from the leaves up (Jacobs and Trevisan 2011)."""
    for loop in range(stems + 1):
        pivot[loop] = degree[loop] - limit
    negative = 0
    for loop in range(stems, 0, -1):
        negative += pivot[loop] < 0
        pivot[parent[loop]] -= 1 / pivot[loop]  # a zero pivot gives -inf, which is the right limit
    return negative + (pivot[0] < 0)


@inlined
def _connectivity(stems: int, parent: NDArray, degree: NDArray, pivot: NDArray) -> float:
    if stems == 0:
        return math.nan
    degree[0], branched = 0, False
    for loop in range(1, stems + 1):
        degree[loop] = 1
        degree[parent[loop]] += 1
        branched |= degree[parent[loop]] > 2
    if not branched:
        return 2 - 2 * math.cos(math.pi / (stems + 1))
    upper, step = 1.0, 0.5  # no branched tree exceeds the star's 1
    for _ in range(_BISECTIONS):
        upper -= step * (_eigenvalues_below(upper - step, stems, parent, degree, pivot) > 1)
        step /= 2
    return upper


@kernel
def _measure_trees(
    partners: NDArray,
    starts: NDArray,
    parent: NDArray,
    stem_end: NDArray,
    degree: NDArray,
    pivot: NDArray,
    stems: NDArray,
    connectivities: NDArray,
) -> None:
    for k in range(len(stems)):
        partner = partners[starts[k] : starts[k + 1]]
        _smooth(partner)
        stems[k] = _build_tree(partner, parent, stem_end)
        connectivities[k] = _connectivity(stems[k], parent, degree, pivot)
