"""Two-way analysis of variance in randomised complete blocks."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from crossmir.errors import DataError

# Differences below this share of the values' size are rounding error, and must not become significant.
ROUNDING = 1e-12


@dataclass(frozen=True)
class BlockedAnova:
    """A fit of y = mean + block + A + B + A:B + error.

    Attributes
    ----------
    table
        One row per ``term``, the residual last: ``df``, ``sum_of_squares``, ``mean_square``, ``f`` and ``p``.
    cell_means
        Means over the blocks, with A's levels as rows and B's as columns. The axes bear the factors' names.
    fitted, residuals
        Arrays indexed by level of A, level of B and block.
    """

    table: pd.DataFrame
    cell_means: pd.DataFrame
    fitted: np.ndarray
    residuals: np.ndarray

    @property
    def blocks(self) -> int:
        """The number of observations behind a cell mean."""
        return self.residuals.shape[2]

    @property
    def residual_df(self) -> int:
        """The residual degrees of freedom, (cells - 1)(blocks - 1)."""
        return int(self.table["df"].iloc[-1])

    @property
    def residual_variance(self) -> float:
        """The residual mean square."""
        return float(self.table["mean_square"].iloc[-1])


def blocked_anova(data: pd.DataFrame, response: str, factors: tuple[str, str], block: str) -> BlockedAnova:
    """Fit the model to a table with one row for each pair of levels in each block.

    In a balanced design the terms are orthogonal, so each effect is a difference of marginal means and no
    design matrix is needed. Levels are sorted; a categorical column keeps the order of its categories.
    A term with one level, or with no variation in a fit without error, has no F and no p.
    """
    values, (levels_a, levels_b, _) = _as_array(data, response, [*factors, block])
    a, b, blocks = values.shape
    centred = values - values.mean()
    effect_block = centred.mean(axis=(0, 1), keepdims=True)
    effect_cell = centred.mean(axis=2, keepdims=True)
    effect_a, effect_b = effect_cell.mean(axis=1, keepdims=True), effect_cell.mean(axis=0, keepdims=True)
    effects = [
        effect_block,
        effect_a,
        effect_b,
        effect_cell - effect_a - effect_b,
        centred - effect_cell - effect_block,
    ]
    noise = ROUNDING * np.abs(values).max()
    effects = [effect * (np.abs(effect).max() > noise) for effect in effects]

    table = pd.DataFrame(
        {
            "term": [block, *factors, ":".join(factors), "residual"],
            "df": [blocks - 1, a - 1, b - 1, (a - 1) * (b - 1), (a * b - 1) * (blocks - 1)],
            "sum_of_squares": [values.size * np.mean(effect**2) for effect in effects],
        }
    )
    table["mean_square"] = table["sum_of_squares"] / table["df"]
    table["f"] = table["mean_square"].iloc[:-1] / table["mean_square"].iloc[-1]
    table["p"] = fdtrc(table["df"], table["df"].iloc[-1], table["f"])
    cell_means = pd.DataFrame(values.mean(axis=2), index=levels_a, columns=levels_b)
    return BlockedAnova(table, cell_means, fitted=values - effects[-1], residuals=effects[-1])


def _as_array(data: pd.DataFrame, response: str, axes: list[str]) -> tuple[np.ndarray, list[pd.Index]]:
    """Return the response with one axis per named column, and each axis's levels."""
    if data.empty or data[[response, *axes]].isna().any(axis=None):
        raise DataError(f"the analysis of variance needs {response} by {', '.join(axes)}, with none missing")
    codes, uniques = zip(*(pd.factorize(data[axis], sort=True) for axis in axes), strict=True)
    levels = [pd.Index(list(unique), name=axis) for unique, axis in zip(uniques, axes, strict=True)]
    rows = np.zeros([len(level) for level in levels], dtype=int)
    np.add.at(rows, codes, 1)
    if (rows != 1).any():
        cell = tuple(np.argwhere(rows != 1)[0])
        where = ", ".join(f"{level.name} {level[code]}" for level, code in zip(levels, cell, strict=True))
        raise DataError(f"the design is unbalanced: {where} has {rows[cell]} values of {response}, not one")
    values = np.empty(rows.shape)
    values[codes] = data[response].to_numpy()
    return values, levels
