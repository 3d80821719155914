import numpy as np
import pytest
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.utils.estimator_checks import parametrize_with_checks

from crossmir.errors import DataError
from crossmir.learners.base import stratified_folds
from crossmir.learners.c45 import C45Classifier, ValidatedC45
from crossmir.learners.forest import RandomForest, TunedForest
from crossmir.learners.svm import TunedSVM

LEARNERS = [
    C45Classifier(),
    ValidatedC45(0),
    RandomForest(random_state=0),
    TunedForest(0),
    TunedSVM(0, costs=(0.5, 8.0), gammas=(0.125, 2.0)),
]


@parametrize_with_checks(LEARNERS)
def test_scikit_learn_contract(estimator, check):
    check(estimator)


@pytest.mark.parametrize("learner", LEARNERS, ids=str)
def test_nan_is_the_training_median(learner):
    X, y = make_classification(400, 6, n_informative=4, random_state=0)
    X = np.exp(X)  # sets the median apart from the mean
    X[np.random.default_rng(0).random(X.shape) < 0.2] = np.nan
    filled = np.where(np.isnan(X), np.nanmedian(X[:100], axis=0), X)
    X[:, 5], filled[:, 5] = np.nan, 0
    calls = [clone(learner).fit(values[:100], y[:100]).predict(values[100:]) for values in (X, filled)]
    assert np.array_equal(*calls)


@pytest.mark.parametrize("learner", LEARNERS, ids=str)
def test_two_rows_and_constant_columns_can_be_fitted(learner):
    assert clone(learner).fit([[0], [1]], ["a", "b"]).predict([[0]]).tolist() == ["a"]
    assert clone(learner).fit(np.ones((30, 3)), [0] * 5 + [1] * 25).predict([[1, 1, 1]]).tolist() == [1]


@pytest.mark.parametrize(
    ("learner", "named"),
    [
        (RandomForest(n_trees=0), "n_trees"),
        (RandomForest(max_features=0.5), "max_features"),
        (TunedForest(tree_counts=()), "tree_counts"),
        (TunedForest(tree_counts=(10, -1)), "tree_counts"),
        (TunedSVM(costs=(0, 1)), "costs"),
        (TunedSVM(gammas=()), "gammas"),
    ],
)
def test_bad_settings_are_refused_by_name(learner, named):
    with pytest.raises(DataError, match=named):
        learner.fit([[0], [1]], [0, 1])


def test_folds_are_stratified_and_seeded():
    positive = np.arange(103) < 41
    folds = stratified_folds(positive, 1)
    for rows in (folds, folds[positive], folds[~positive]):
        assert np.ptp(np.bincount(rows, minlength=5)) == 1
    assert np.array_equal(folds, stratified_folds(positive, 1))
    assert not np.array_equal(folds, stratified_folds(positive, 2))
