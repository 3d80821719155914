"""Clusters of means that do not differ significantly (Scott and Knott 1974, Biometrics 30:507)."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import chdtrc

from crossmir.errors import DataError
from crossmir.stats.anova import ROUNDING, BlockedAnova


class Split(NamedTuple):
    """The best cut of sorted means: how many lie above it, and its test."""

    size: int
    statistic: float
    p: float


def best_split(means: np.ndarray, variance: float, df: int) -> Split:
    """Test the cut of k decreasing means that has the largest sum of squares B between its two sides.

    With s2 the `variance` of one mean, estimated on v = `df` degrees of freedom, the statistic is

        lambda = pi / (2 (pi - 2)) * B / sigma2,  where  sigma2 = (sum (mean_i - mean)^2 + v s2) / (k + v).

    If the means are alike it is nearly chi-square with k / (pi - 2) degrees of freedom.
    """
    k = len(means)
    centred = means - means.mean()
    sizes = np.arange(1, k)
    between = centred.cumsum()[:-1] ** 2 * k / (sizes * (k - sizes))
    best = between.argmax()
    sigma2 = (centred @ centred + df * variance) / (k + df)
    statistic = np.pi / (2 * (np.pi - 2)) * between[best] / sigma2
    return Split(int(sizes[best]), float(statistic), float(chdtrc(k / (np.pi - 2), statistic)))


def scott_knott(means: ArrayLike, variance: float, df: int, alpha: float) -> np.ndarray:
    """Return each mean's cluster, 1 for the highest, by splitting while a split is significant at `alpha`.

    >>> scott_knott([52.0, 59.8, 40.2, 54.1], variance=6.14, df=20, alpha=0.05)
    array([1, 1, 2, 1])
    """
    values = np.asarray(means, dtype=float)
    if df == 0 and len(values) > 1:
        raise DataError("one repetition gives no estimate of error to cluster means by; use at least two")
    order = np.argsort(-values)
    ranked = values[order]
    noise = ROUNDING * np.abs(values).max()
    clusters = np.ones(len(values), dtype=int)
    pending = [(0, len(values))]
    while pending:
        start, stop = pending.pop()
        if ranked[start] - ranked[stop - 1] <= noise:
            continue
        split = best_split(ranked[start:stop], variance, df)
        if split.p < alpha:
            cut = start + split.size
            clusters[order[cut:]] += 1
            pending += [(start, cut), (cut, stop)]
    return clusters


def cluster_main_effects(anova: BlockedAnova, alpha: float) -> pd.DataFrame:
    """Cluster each factor's means over the other factor: ``factor``, ``level``, ``mean``, ``cluster``."""
    tables = []
    for cells in (anova.cell_means, anova.cell_means.T):
        means = cells.to_numpy().mean(axis=1)
        variance = anova.residual_variance / (anova.blocks * cells.shape[1])
        clusters = scott_knott(means, variance, anova.residual_df, alpha)
        tables.append({"factor": cells.index.name, "level": cells.index, "mean": means, "cluster": clusters})
    return pd.concat(map(pd.DataFrame, tables), ignore_index=True)


def cluster_within_levels(anova: BlockedAnova, alpha: float) -> pd.DataFrame:
    """Cluster each factor within each level of the other, with the error of the whole model.

    Returns a row per cell: its levels of A and B, its ``mean``, ``A_cluster`` among the cells that share
    its level of B, and ``B_cluster`` among those that share its level of A. A and B stand for the names.
    """
    cells = anova.cell_means
    means = cells.to_numpy()
    table = pd.MultiIndex.from_product([cells.index, cells.columns]).to_frame(index=False)
    table["mean"] = means.ravel()
    variance = anova.residual_variance / anova.blocks
    for axis, levels in enumerate(cells.axes):
        clusters = np.apply_along_axis(scott_knott, axis, means, variance, anova.residual_df, alpha)
        table[f"{levels.name}_cluster"] = clusters.ravel()
    return table
