"""Average precision at a stated prior, with an interval that respects families."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from crossmir.seeds import generator
from crossmir.stats.intervals import Evidence

_RESAMPLES = 200


def average_precision(
    scores: ArrayLike,
    real: ArrayLike,
    groups: ArrayLike,
    weights: NDArray | None = None,
    prior: float | None = None,
) -> Evidence:
    """Return the mean precision over the positives, as scikit-learn defines it, with a 95 % interval.

    ``prior`` rescales the negatives' weights to these odds of a positive. The interval resamples whole
    groups.
    """
    real = np.asarray(real, bool)
    weights = np.ones(len(real)) if weights is None else weights
    ranks = np.unique(-np.asarray(scores), return_inverse=True)[1]
    group_of, names = pd.factorize(np.asarray(groups))

    def precision(weights: NDArray) -> float:
        positive, negative = (np.bincount(ranks, weights * members) for members in (real, ~real))
        if prior:
            negative *= positive.sum() / negative.sum() / prior
        found = positive.cumsum()
        return positive @ (found / np.maximum(found + negative.cumsum(), 1e-300)) / positive.sum()

    random = generator(0, "bootstrap")
    # Exponential weights (the Bayesian bootstrap) never leave a small sample without positives.
    resampled = [
        precision(weights * random.exponential(size=len(names))[group_of]) for _ in range(_RESAMPLES)
    ]
    return Evidence(precision(weights), *np.percentile(resampled, [2.5, 97.5]))
