"""Negatives that resemble the positives in length and G + C, so that neither gives the class away."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

_LENGTH_EDGES = (56, 62, 70, 80, 90, 102, 116, 135, 165, 210, 280)
_GC_EDGES = (0.28, 0.35, 0.41, 0.46, 0.51, 0.57, 0.64, 0.72)
_STRATA = (len(_LENGTH_EDGES) + 1) * (len(_GC_EDGES) + 1)
_WEIGHT_RANGE = 0.1, 10


def strata(sequences: Iterable[str]) -> NDArray[np.int64]:
    """Return the number of each sequence's cell in a grid of length and G + C."""
    lengths, gc = (
        np.array([(len(text), text.count("G") + text.count("C")) for text in sequences]).reshape(-1, 2).T
    )
    return np.digitize(lengths, _LENGTH_EDGES) * (len(_GC_EDGES) + 1) + np.digitize(gc / lengths, _GC_EDGES)


def matching_weights(
    cells: NDArray[np.int64],
    weights: NDArray,
    target_cells: NDArray[np.int64],
    target_weights: NDArray | None,
) -> NDArray[np.float64]:
    """Rescale weights, by at most ten times, so that rows spread over the strata as the target does."""
    wanted = np.bincount(target_cells, target_weights, _STRATA)
    present = np.bincount(cells, weights, _STRATA)
    return weights * np.clip(wanted[cells] / wanted.sum() * present.sum() / present[cells], *_WEIGHT_RANGE)
