"""The ratio of two variances that were measured on the same units."""

import math

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
lazy from scipy import stats

from crossmir.stats.intervals import Evidence


def variance_ratio_of(first: ArrayLike, second: ArrayLike, alpha: float) -> Evidence:
    """Return the first's variance over the second's, from the finite pairs, with Pitman's (1939) interval."""
    pairs = pd.DataFrame({"first": np.asarray(first, float), "second": np.asarray(second, float)})
    pairs = pairs[np.isfinite(pairs).all(axis="columns")]
    if len(pairs) < 3 or pairs.nunique().min() < 2:
        return Evidence(math.nan)
    ratio, df = pairs["first"].var() / pairs["second"].var(), len(pairs) - 2
    unshared = max(1 - pairs["first"].corr(pairs["second"]) ** 2, 0)
    centre = 1 + 2 * unshared * stats.t.isf(alpha / 2, df) ** 2 / df
    margin = math.sqrt(centre**2 - 1)
    return Evidence(ratio, ratio * (centre - margin), ratio * (centre + margin))
