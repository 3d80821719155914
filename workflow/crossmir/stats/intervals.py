"""Estimates with their confidence intervals."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
lazy from scipy import stats

_RESAMPLES = 2_000


class Evidence(NamedTuple):
    """An estimate with its two-sided interval; what too few values cannot give is NaN."""

    estimate: float
    low: float = math.nan
    high: float = math.nan


def _known(values: ArrayLike) -> np.ndarray:
    array = np.asarray(values, float)
    return array[~np.isnan(array)]


def mean_of(values: ArrayLike, alpha: float) -> Evidence:
    """Return the mean of independent values, such as paired differences, with Student's interval."""
    known = _known(values)
    # Equal values have no spread, so there must be enough of them for a sign test.
    if len(set(known)) < 2 and 2.0 ** (1 - len(known)) > alpha:
        return Evidence(known[0] if len(known) else math.nan)
    margin = stats.t.isf(alpha / 2, len(known) - 1) * stats.sem(known)
    return Evidence(known.mean(), known.mean() - margin, known.mean() + margin)


def difference_of(first: ArrayLike, second: ArrayLike, alpha: float) -> Evidence:
    """Return the first sample's mean less the second's, with Welch's interval."""
    first, second = _known(first), _known(second)
    estimate = mean_of(first, alpha).estimate - mean_of(second, alpha).estimate
    if min(len(first), len(second)) < 2:
        return Evidence(estimate)
    return Evidence(estimate, *stats.ttest_ind(first, second, equal_var=False).confidence_interval(1 - alpha))


def correlation_of(first: ArrayLike, second: ArrayLike, alpha: float) -> Evidence:
    """Return Pearson's correlation over the complete pairs, with Fisher's interval."""
    pairs = pd.DataFrame({"first": np.asarray(first, float), "second": np.asarray(second, float)}).dropna()
    if len(pairs) < 3 or pairs.nunique().min() < 2:
        return Evidence(math.nan)
    result = stats.pearsonr(pairs["first"], pairs["second"])
    return Evidence(result.statistic, *result.confidence_interval(1 - alpha))


def share_of(hits: int, trials: int, alpha: float) -> Evidence:
    """Return the share of independent trials that hit, with Wilson's interval."""
    test = stats.binomtest(hits, trials)
    interval = test.proportion_ci(1 - alpha, "wilson")
    return Evidence(test.statistic, interval.low, interval.high)


def pooled_share_of(
    hits: ArrayLike, trials: ArrayLike, alpha: float, random: np.random.Generator
) -> Evidence:
    """Return the share that hit of all groups' trials, with an interval from resampling whole groups."""
    hits, trials = np.asarray(hits), np.asarray(trials)
    drawn = random.integers(len(hits), size=(_RESAMPLES, len(hits)))
    low, high = np.quantile(hits[drawn].sum(axis=1) / trials[drawn].sum(axis=1), [alpha / 2, 1 - alpha / 2])
    return Evidence(hits.sum() / trials.sum(), low, high)


def f_ratio_of(f: float, df: float, residual_df: float, alpha: float) -> Evidence:
    """Return an observed F ratio, with the interval of the ratio of the expected mean squares."""
    low, high = f / stats.f.ppf([1 - alpha / 2, alpha / 2], df, residual_df)
    return Evidence(f, low, high)
