"""How well scores rank positives above negatives, for many classifiers at once."""

import numpy as np
from numpy.typing import NDArray
lazy from scipy.stats import rankdata


def aurocs(scores: NDArray, positive: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Return for each column the chance that a positive outscores a negative; a tie counts half.

    >>> aurocs(np.array([[3], [2], [2], [1]]), np.array([True, True, False, False]))
    array([0.875])
    """
    mean_ranks = rankdata(scores, axis=0)[positive].mean(axis=0)
    return (mean_ranks - (positive.sum() + 1) / 2) / (~positive).sum()


def average_precisions(scores: NDArray, positive: NDArray[np.bool_]) -> NDArray[np.float64]:
    """Return for each column the mean, over the positives, of the precision at that positive's score."""
    called = rankdata(-scores, "max", axis=0)[positive]
    return (rankdata(-scores[positive], "max", axis=0) / called).mean(axis=0)
