"""How far an ANOVA's residuals are from normal, equally spread and independent."""

import numpy as np
from statsmodels.stats.diagnostic import het_breuschpagan
from statsmodels.stats.stattools import jarque_bera

from crossmir.stats.anova import BlockedAnova


def residual_diagnostics(anova: BlockedAnova) -> dict[str, float]:
    """Check the three assumptions of the F and Scott-Knott tests. A fit without error has no diagnostics.

    - Normal errors: ``skewness``, ``excess_kurtosis`` and ``normality_p`` (Jarque-Bera).
    - Equal variance: ``equal_variance_p`` (Koenker's Breusch-Pagan test against the fitted value).
    - Independence: ``error_correlation``, between the errors of two cells that have their block and
      level of B in common. It is the intraclass correlation (between - within) / (between + (a - 1) within)
      of the mean squares that a block:B term would have and leave, and is 0 for independent errors.
    """
    if not anova.residuals.any():
        return {}
    residuals, fitted = anova.residuals.ravel(), anova.fitted.ravel()
    _, normality_p, skewness, kurtosis = jarque_bera(residuals)
    _, equal_variance_p, _, _ = het_breuschpagan(residuals, np.column_stack([np.ones_like(fitted), fitted]))
    return {
        "residual_sd": np.sqrt(anova.residual_variance),
        "skewness": skewness,
        "excess_kurtosis": kurtosis - 3,
        "normality_p": normality_p,
        "equal_variance_p": equal_variance_p,
        "error_correlation": _error_correlation(anova.residuals),
    }


def _error_correlation(residuals: np.ndarray) -> float:
    a, b, blocks = residuals.shape
    if a == 1 or b == 1:
        return np.nan
    shared = residuals.mean(axis=0)
    between = a * np.sum(shared**2) / ((b - 1) * (blocks - 1))
    within = np.sum((residuals - shared) ** 2) / ((a - 1) * b * (blocks - 1))
    return (between - within) / (between + (a - 1) * within)
