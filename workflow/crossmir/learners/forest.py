"""Random forests: one of a given size, and one tuned over the grid of Lopes et al. 2016."""

import math
from collections.abc import Sequence
from numbers import Integral
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from crossmir.errors import DataError
from crossmir.learners.base import BinaryLearner, Seed, column_medians, draw_seed
from crossmir.learners.trees import RankedData, Trees, bootstrap
from crossmir.seeds import generator

TREE_COUNTS = (30, 40, 50, 60, 70, 80, 90, 100, 150, 250, 350, 450)
FEATURE_FACTORS = (0.5, 0.75, 1.0, 1.25, 1.5)


class _Forest(BinaryLearner):
    """Unpruned Gini trees on bootstrap samples, with one vote each."""

    _dtype = np.float32
    trees_: Trees
    seed_: int

    def predict_proba(self, X: ArrayLike) -> np.ndarray:
        """Return the share of the trees that vote for each class."""
        values = self._query_data(X)
        share = self.trees_.votes(values).sum(axis=0, dtype=np.int32) / len(self.trees_)
        return np.column_stack((1 - share, share))

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the class with most votes, the first class on ties."""
        winners = self.predict_proba(X).argmax(axis=1)
        return self.classes_[winners]

    def permutation_importance(self, X: ArrayLike, y: ArrayLike) -> np.ndarray:
        """Return each feature's importance, given the training data again, in the same order.

        It is the accuracy that a tree loses on its own out-of-bag rows when the feature is permuted among
        them, averaged over trees: the unscaled MeanDecreaseAccuracy of R's randomForest.
        """
        values, positive = self._query_data(X), np.asarray(y) == self.classes_[1]
        if len(values) != len(self._positive) or not np.array_equal(positive, self._positive):
            raise DataError("Out-of-bag importance needs the rows that the forest was fitted on, in order.")
        rng = generator(self.seed_, "permutations")
        right = self.trees_.votes(values) == positive
        losses = np.zeros(values.shape[1])
        for tree, counts in enumerate(self._bootstrap(len(self.trees_))):
            if len(rows := np.flatnonzero(counts == 0)):
                features = self.trees_.features(tree)
                donors = rng.permuted(np.tile(np.arange(len(rows)), (len(features), 1)), axis=1)
                votes = self.trees_.permuted_votes(tree, values[rows], features, donors)
                losses[features] += right[tree, rows].mean() - (votes == positive[rows]).mean(axis=1)
        return losses / len(self.trees_)

    def _start(self, X: ArrayLike, y: ArrayLike, random_state: Seed) -> tuple[np.ndarray, RankedData]:
        values, self._positive = self._training_data(X, y)
        self.seed_ = draw_seed(random_state)
        return values, RankedData(values, self._positive)

    def _bootstrap(self, trees: int) -> np.ndarray:
        return _bootstrap(self.seed_, trees, len(self._positive))


class RandomForest(_Forest):
    """``n_trees`` trees that try ``max_features`` of the d features per node, floor(sqrt d) by default."""

    def __init__(
        self, n_trees: int = 100, max_features: int | None = None, random_state: Seed = None
    ) -> None:
        self.n_trees = n_trees
        self.max_features = max_features
        self.random_state = random_state

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Grow the trees."""
        _, data = self._start(X, y, self.random_state)
        tried = math.isqrt(self.n_features_in_) if self.max_features is None else self.max_features
        counts = self._bootstrap(_count("n_trees", self.n_trees))
        self.trees_ = _grow(self.seed_, data, counts, min(_count("max_features", tried), self.n_features_in_))
        return self


class TunedForest(_Forest):
    """The forest with the best out-of-bag accuracy over a grid of sizes and of features tried per node.

    Of d features, a node tries round(factor sqrt d), kept within 1 to d. Ties go to the fewest trees, then
    the fewest features. ``validation_accuracy_`` is the best accuracy; with the same ``random_state``,
    ``RandomForest(**best_params_)`` is the same forest.
    """

    def __init__(
        self,
        random_state: Seed = None,
        *,
        tree_counts: Sequence[int] = TREE_COUNTS,
        feature_factors: Sequence[float] = FEATURE_FACTORS,
    ) -> None:
        self.random_state = random_state
        self.tree_counts = tree_counts
        self.feature_factors = feature_factors

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Grow the largest forest for each number of features; its first trees are the smaller ones."""
        if not (len(self.tree_counts) and len(self.feature_factors)):
            raise DataError("tree_counts and feature_factors each need at least one value.")
        sizes = sorted({_count("each of tree_counts", size) for size in self.tree_counts})
        values, data = self._start(X, y, self.random_state)
        d = self.n_features_in_
        tried = sorted({min(max(round(factor * math.sqrt(d)), 1), d) for factor in self.feature_factors})

        counts = self._bootstrap(sizes[-1])
        forests = [_grow(self.seed_, data, counts, max_features) for max_features in tried]
        accuracies = np.column_stack(
            [_out_of_bag_accuracies(f.votes(values) == self._positive, counts == 0, sizes) for f in forests]
        )
        s, t = np.unravel_index(accuracies.argmax(), accuracies.shape)
        self.trees_ = forests[t].first(sizes[s])
        self.validation_accuracy_ = float(accuracies[s, t])
        self.best_params_ = {"n_trees": sizes[s], "max_features": tried[t]}
        return self


def forest_calls(
    X: np.ndarray, positive: np.ndarray, queries: np.ndarray, trees: int, seed: int
) -> np.ndarray:
    """Return ``RandomForest(trees, random_state=seed).fit(X, positive).predict(queries)``.

    This is for small forests by the thousand, where scikit-learn's checks take half as long as the trees.
    """
    X, queries = X.astype(np.float32), queries.astype(np.float32, order="C")
    if np.isnan(X).any() or np.isnan(queries).any():
        medians = column_medians(X)
        X, queries = (np.where(np.isnan(values), medians, values) for values in (X, queries))
    grown = _grow(seed, RankedData(X, positive), _bootstrap(seed, trees, len(X)), math.isqrt(X.shape[1]))
    return 2 * grown.votes(queries).sum(axis=0) > trees


def _bootstrap(seed: int, trees: int, rows: int) -> np.ndarray:
    return bootstrap(generator(seed, "bootstrap"), trees, rows)


def _grow(seed: int, data: RankedData, counts: np.ndarray, max_features: int) -> Trees:
    return data.grow(counts, max_features, generator(seed, "features", max_features))


def _count(name: str, value: object) -> int:
    if not isinstance(value, Integral) or int(value) < 1:
        raise DataError(f"{name} must be a whole number of at least 1, not {value!r}.")
    return int(value)


def _out_of_bag_accuracies(right: np.ndarray, out_of_bag: np.ndarray, sizes: list[int]) -> np.ndarray:
    """Return each forest size's accuracy over the rows with an out-of-bag vote; a tie is half right."""
    per_step = np.add.reduceat(np.stack((right & out_of_bag, out_of_bag)), [0, *sizes[:-1]], 1, np.int32)
    right_votes, votes = per_step.cumsum(axis=1)
    margins = np.sign(2 * right_votes - votes).sum(axis=1)
    return 0.5 + 0.5 * margins / np.maximum(np.count_nonzero(votes, axis=1), 1)
