"""Gradient-boosted trees as plain arrays: scikit-learn fits them, and predicting does not need it."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
lazy from sklearn.ensemble import HistGradientBoostingClassifier

from crossmir.errors import DataError
from crossmir.jit import kernel

_ROWS_AT_ONCE = 64


class BoostedTrees(NamedTuple):
    """The nodes of all trees, end to end. A leaf is its own child on both sides."""

    roots: NDArray[np.uint32]
    depths: NDArray[np.uint32]
    features: NDArray[np.uint32]
    thresholds: NDArray[np.float32]
    children: NDArray[np.uint32]
    """``[node, 0]`` takes values up to the threshold, ``[node, 1]`` greater ones, ``[node, 2]`` NaN."""
    values: NDArray[np.float32]
    """What a leaf adds to the log odds."""


def fit_boosted(
    X: ArrayLike, y: ArrayLike, weights: ArrayLike | None, seed: int, **options: Any
) -> BoostedTrees:
    """Fit two classes; ``options`` are those of scikit-learn's ``HistGradientBoostingClassifier``."""
    model = HistGradientBoostingClassifier(**{"early_stopping": False, **options}, random_state=seed)
    model.fit(np.asarray(X, np.float32), y, sample_weight=weights)
    trees = [predictor.nodes for (predictor,) in model._predictors]
    sizes = [len(tree) for tree in trees]
    nodes, roots = np.concatenate(trees), np.cumsum([0, *sizes[:-1]])
    left, right = (nodes[side] + np.repeat(roots, sizes) for side in ("left", "right"))
    children = np.column_stack([left, right, np.where(nodes["missing_go_to_left"], left, right)])
    is_leaf = nodes["is_leaf"].astype(bool)
    children[is_leaf] = np.flatnonzero(is_leaf)[:, None]
    values = np.where(is_leaf, nodes["value"], 0)
    values[: sizes[0]] += model._baseline_prediction.item()
    exact, rounded = nodes["num_threshold"], nodes["num_threshold"].astype(np.float32)
    return BoostedTrees(
        roots=roots.astype(np.uint32),
        depths=np.array([tree["depth"].max() for tree in trees], np.uint32),
        features=nodes["feature_idx"].astype(np.uint32),
        thresholds=np.where(rounded > exact, np.nextafter(rounded, np.float32(-np.inf)), rounded),
        children=children.astype(np.uint32),
        values=values.astype(np.float32),
    )


@kernel
def _sum_leaves(trees: BoostedTrees, X: NDArray[np.float32]) -> NDArray[np.float64]:
    sums = np.zeros(len(X))
    nodes = np.empty(_ROWS_AT_ONCE, np.uint32)
    for first in range(0, len(X), _ROWS_AT_ONCE):
        rows = X[first : first + _ROWS_AT_ONCE]
        for tree, root in enumerate(trees.roots):
            nodes[:] = root
            # Many rows descend in step and without branches, so that their waits for memory overlap.
            for _ in range(trees.depths[tree]):
                for row in range(len(rows)):
                    node = nodes[row]
                    value = rows[row, trees.features[node]]
                    side = np.uint32((value > trees.thresholds[node]) + 2 * np.isnan(value))
                    nodes[row] = trees.children[node, side]
            for row in range(len(rows)):
                sums[first + row] += trees.values[nodes[row]]
    return sums


def log_odds(trees: BoostedTrees, X: ArrayLike) -> NDArray[np.float64]:
    """Return the natural log odds of the second class for each row."""
    X = np.array(X, np.float32, order="C")
    if X.shape[1] <= trees.features.max():  # the kernel would read past the row
        raise ValueError(f"the trees read column {trees.features.max() + 1}, and there are {X.shape[1]}")
    return _sum_leaves(trees, X)


class NamedTrees(NamedTuple):
    """Trees that take their inputs by name."""

    inputs: tuple[str, ...]
    trees: BoostedTrees

    def probabilities(self, columns: Mapping[str, NDArray]) -> NDArray[np.float64]:
        """Return the probability of the second class for each row, given exactly the fitted inputs."""
        if odd := set(columns) ^ set(self.inputs):
            raise DataError(
                f"the model was fitted on other inputs than it is given ({', '.join(sorted(odd))}); "
                "fit it again, or reinstall crossmir"
            )
        X = np.array([columns[name] for name in self.inputs], np.float32).T
        return 1 / (1 + np.exp(-log_odds(self.trees, X)))
