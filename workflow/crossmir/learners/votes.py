"""Majority and weighted votes of binary classifiers."""

import numpy as np

# As a share of the total weight: far above rounding error, far below any difference of accuracies.
_TIE = 1e-9


def vote(predictions: np.ndarray, weights: np.ndarray | None, tie_breaks: np.ndarray) -> np.ndarray:
    """Return for each row the call with the greater weight behind it, or its tie break if neither has.

    ``predictions`` is boolean, members by rows. Without ``weights`` every member counts once.

    >>> calls = np.array([[True, True], [True, False], [False, False]])
    >>> vote(calls, np.array([0.1, 0.2, 0.3]), tie_breaks=np.array([False, True])).tolist()
    [False, False]
    """
    if weights is None:
        weights = np.ones(len(predictions))
    total = weights.sum()
    margin = 2 * (weights @ predictions) - total
    return np.where(np.abs(margin) <= _TIE * total, tie_breaks, margin > 0)
