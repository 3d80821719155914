"""Intervals for what is measured on pairs of species.

A species takes part in many pairs, on both sides. So neither the pairs nor their means by test species are
independent: a species that happens to train well lifts them all.
"""

from collections.abc import Callable

import pandas as pd

from crossmir.stats.intervals import Evidence, mean_of

Statistics = Callable[[pd.DataFrame], pd.Series]


def pseudo_values(pairs: pd.DataFrame, statistics: Statistics) -> pd.DataFrame:
    """Return the jackknife's values, by species and statistic, for leaving a species out of both roles.

    The first two levels of the index of ``pairs`` are species. The values' mean is the statistic of all
    pairs, and their spread gives its error. A statistic that cannot do without some species has none.
    """
    first, second = map(pairs.index.get_level_values, (0, 1))
    whole, codes = statistics(pairs), first.append(second).unique()
    rows = [statistics(pairs[(first != code) & (second != code)]) for code in codes]
    without = pd.DataFrame(rows, codes.rename("species"), whole.index)
    return whole + (len(codes) - 1) * (without.mean(skipna=False) - without)


def jackknife(pairs: pd.DataFrame, statistics: Statistics, alpha: float) -> pd.Series:
    """Return each statistic's :class:`Evidence`, by :func:`pseudo_values`."""
    # Rounded, or equal values would pass for a spread too small to doubt.
    values, whole = pseudo_values(pairs, statistics).astype(float).round(9), statistics(pairs)
    evidence = [Evidence(whole[name], *mean_of(values[name], alpha)[1:]) for name in whole.index]
    return pd.Series(evidence, whole.index)
