"""Feature ranking by information gain."""

import numpy as np
from scipy.special import xlogy

QUANTILES = 16


def information_gain(positives: np.ndarray, negatives: np.ndarray) -> np.ndarray:
    """Return, in bits, how much each column tells about the class when cut in two at its best place.

    The gain of a cut is H(class) - H(class | side of the cut). The 15 cuts that part a column into
    sixteenths are tried, so a feature with many distinct values gets no more tries than one with few.

    >>> information_gain(np.array([[1, 5], [2, 6]]), np.array([[3, 5], [4, 6]])).round(9).tolist()
    [1.0, 0.0]
    """
    ordered = np.sort(np.concatenate([positives, negatives]), axis=0)
    cuts = ordered[np.arange(1, QUANTILES) * len(ordered) // QUANTILES, np.newaxis]
    first, second = ((rows <= cuts).sum(axis=1, dtype=np.int32) for rows in (positives, negatives))
    left = _entropy_sum(first, second) + _entropy_sum(len(positives) - first, len(negatives) - second)
    gain = _entropy_sum(len(positives), len(negatives)) - left.min(axis=0)
    return np.clip(gain / (len(ordered) * np.log(2)), 0, 1)


def _entropy_sum(first: np.ndarray | int, second: np.ndarray | int) -> np.ndarray:
    """Return the number of rows times the entropy, in nats, of their two classes."""
    return xlogy(first + second, first + second) - xlogy(first, first) - xlogy(second, second)


def best_features(gains: np.ndarray, count: int, rng: np.random.Generator) -> np.ndarray:
    """Return the positions of the highest gains, in ascending order. Chance breaks ties."""
    return np.sort(np.lexsort((rng.random(len(gains)), -gains))[:count])
