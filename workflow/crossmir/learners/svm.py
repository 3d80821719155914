"""The RBF support vector machine, tuned over the grid of Lopes et al. 2016."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.metrics.pairwise import euclidean_distances

from crossmir.errors import DataError
from crossmir.learners.base import BinaryLearner, Seed, stratified_folds
from crossmir.learners.smo import solve_path

COSTS = tuple(2.0**power for power in range(-5, 16, 2))
GAMMAS = tuple(2.0**power for power in range(-15, 4, 2))

_VECTOR_STRIDE = 32  # the solver's loops are fastest on a multiple of this many rows


class TunedSVM(BinaryLearner):
    """A C-SVM with kernel exp(-gamma |u - v|^2), on inputs whose training range is scaled to [-1, 1].

    C and gamma are chosen by stratified 5-fold cross-validation; ties go to the smallest C, then the
    smallest gamma. ``grid_accuracies_`` holds every accuracy, by rising C and rising gamma;
    ``validation_accuracy_`` is the best of them and ``best_params_`` its place.
    """

    def __init__(
        self, random_state: Seed = None, *, costs: Sequence[float] = COSTS, gammas: Sequence[float] = GAMMAS
    ) -> None:
        self.random_state = random_state
        self.costs = costs
        self.gammas = gammas

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Choose C and gamma, then fit all the rows with them."""
        costs, gammas = _grid_axis("costs", self.costs), _grid_axis("gammas", self.gammas)
        values, positive = self._training_data(X, y)
        low, high = values.min(axis=0), values.max(axis=0)
        self.centre_ = low / 2 + high / 2
        self.scale_ = np.divide(2, high - low, out=np.zeros_like(low), where=high > low)
        # Single precision halves the fitted model, which is mostly support vectors.
        points = self._scaled(values).astype(np.float32)
        padding = (0, -len(points) % _VECTOR_STRIDE)
        distances = np.pad(euclidean_distances(points.astype(float), squared=True), padding)
        labels = np.pad(np.where(positive, 1.0, -1.0), padding)
        folds = np.pad(stratified_folds(positive, self.random_state), padding, constant_values=-1)

        correct = [_count_correct(_rbf(distances, gamma), labels, folds, costs) for gamma in gammas]
        self.grid_accuracies_ = np.column_stack(correct) / len(points)
        c, g = np.unravel_index(self.grid_accuracies_.argmax(), self.grid_accuracies_.shape)
        self.validation_accuracy_ = float(self.grid_accuracies_[c, g])
        self.best_params_ = {"C": float(costs[c]), "gamma": float(gammas[g])}

        K = _rbf(distances, gammas[g])
        multipliers, decisions = (path[-1] for path in _path(K, labels, costs[: c + 1]))
        support = np.flatnonzero(multipliers)
        self.support_vectors_, self.dual_coef_ = points[support], multipliers[support]
        self.intercept_ = float(decisions[0] - K[0] @ multipliers)
        return self

    def decision_function(self, X: ArrayLike) -> np.ndarray:
        """Return each row's decision value, positive for the second class."""
        points = self._scaled(self._query_data(X))
        distances = euclidean_distances(points, self.support_vectors_.astype(float), squared=True)
        return _rbf(distances, self.best_params_["gamma"]) @ self.dual_coef_ + self.intercept_

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return the class on whose side each row lies."""
        positive = self.decision_function(X) > 0
        return self.classes_[positive.astype(int)]

    def _scaled(self, values: np.ndarray) -> np.ndarray:
        return (values - self.centre_) * self.scale_


def _grid_axis(name: str, values: Sequence[float]) -> np.ndarray:
    axis = np.unique(np.asarray(values, float))
    if not (len(axis) and axis[0] > 0 and np.isfinite(axis[-1])):
        raise DataError(f"{name} must be one or more positive numbers, not {values!r}.")
    return axis


def _rbf(distances: np.ndarray, gamma: float) -> np.ndarray:
    return np.exp(np.maximum(-gamma * distances, -200))  # subnormal numbers would slow the solver


def _path(K: np.ndarray, labels: np.ndarray, costs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    multipliers, decisions = np.empty((2, len(costs), len(labels)))
    solve_path(K, labels, costs, multipliers, decisions)
    return multipliers, decisions


def _count_correct(K: np.ndarray, labels: np.ndarray, folds: np.ndarray, costs: np.ndarray) -> np.ndarray:
    """Return for each cost how many rows are classified correctly while their fold is held out."""
    correct = np.zeros(len(costs), int)
    for fold in range(folds.max() + 1):
        held_out = folds == fold
        _, decisions = _path(K, np.where(held_out, 0.0, labels), costs)
        correct += ((decisions[:, held_out] > 0) == (labels[held_out] > 0)).sum(axis=1)
    return correct
