"""What the learners share: two classes, the training median for missing values, stratified folds."""

from typing import Any, ClassVar

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from crossmir.errors import DataError
from crossmir.learners.cross_validation import deal_rows

FOLDS = 5

Seed = int | np.random.RandomState | None


class BinaryLearner(ClassifierMixin, BaseEstimator):
    """A classifier of two classes that reads NaN as the column's training median (0 if it has none)."""

    _dtype: ClassVar[type] = np.float64

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        tags.input_tags.allow_nan = True
        return tags

    def _training_data(self, X: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """Learn the classes and medians; return the filled values and which rows are of the second class."""
        values, labels = validate_data(self, X, y, **self._format())
        check_classification_targets(labels)
        self.classes_ = np.unique(labels)
        if len(self.classes_) != 2:
            raise DataError(
                f"Only binary classification is supported. The labels hold {len(self.classes_)} class(es); "
                "give examples of exactly two."
            )
        self.medians_ = column_medians(values)
        return self._filled(values), labels == self.classes_[1]

    def _query_data(self, X: ArrayLike) -> np.ndarray:
        check_is_fitted(self)
        return self._filled(validate_data(self, X, reset=False, **self._format()))

    def _format(self) -> dict[str, Any]:
        return {"dtype": self._dtype, "order": "C", "ensure_all_finite": "allow-nan"}

    def _filled(self, values: np.ndarray) -> np.ndarray:
        # Always a copy: a read-only array would make Numba compile the kernels a second time.
        return np.where(np.isnan(values), self.medians_, values)


def column_medians(values: np.ndarray) -> np.ndarray:
    """Return each column's median; np.nanmedian would take longer than some of the fits."""
    ordered = np.sort(values, axis=0)  # NaN goes last
    known = len(values) - np.isnan(values).sum(axis=0)
    columns = np.arange(values.shape[1])
    return np.nan_to_num(ordered[(known - 1) // 2, columns] / 2 + ordered[known // 2, columns] / 2)


def draw_seed(random_state: Seed) -> int:
    """Turn scikit-learn's ``random_state`` into a seed for a NumPy generator."""
    if isinstance(random_state, int | np.integer):
        return int(random_state)
    return int(check_random_state(random_state).randint(2**31))


def stratified_folds(positive: np.ndarray, random_state: Seed) -> np.ndarray:
    """Return each row's fold for tuning."""
    return deal_rows(positive, FOLDS, draw_seed(random_state))
