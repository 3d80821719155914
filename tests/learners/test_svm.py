import numpy as np
import pytest
from sklearn.datasets import make_classification
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import SVC

from crossmir.learners.base import stratified_folds
from crossmir.learners.smo import TOLERANCE
from crossmir.learners.svm import COSTS, GAMMAS, TunedSVM


def dataset(columns, rows=120):
    X, y = make_classification(rows + 200, columns, n_informative=4, flip_y=0.1, random_state=columns)
    X *= np.logspace(-3, 3, columns)
    scaled = MinMaxScaler((-1, 1)).fit(X[:rows]).transform(X)
    return X, scaled, y


@pytest.mark.parametrize(("columns", "rows"), [(7, 120), (28, 97), (300, 64)])
@pytest.mark.parametrize(
    ("C", "gamma"), [(2**-5, 2**-3), (2, 2**-3), (2**9, 2**-7), (2**15, 2**-15), (32, 8)]
)
def test_decision_values_are_libsvms(columns, rows, C, gamma):
    X, scaled, y = dataset(columns, rows)
    ours = TunedSVM(0, costs=[C], gammas=[gamma]).fit(X[:rows], y[:rows])
    theirs = SVC(C=C, gamma=gamma, tol=1e-6).fit(scaled[:rows], y[:rows])
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(scaled), abs=0.03)


@pytest.mark.parametrize("columns", [7, 28])
def test_warm_started_grid_agrees_with_libsvm(columns):
    X, scaled, y = dataset(columns)
    ours = TunedSVM(0).fit(X[:120], y[:120])
    folds = PredefinedSplit(stratified_folds(y[:120] == 1, 0))
    for (c, g), accuracy in np.ndenumerate(ours.grid_accuracies_):
        libsvm = SVC(C=COSTS[c], gamma=GAMMAS[g])
        decisions = cross_val_predict(libsvm, scaled[:120], y[:120], cv=folds, method="decision_function")
        margins = decisions * (2 * y[:120] - 1)
        # Both solvers stop within a tolerance, so only a row that close to the boundary may change sides.
        assert np.mean(margins > 2 * TOLERANCE) <= accuracy <= np.mean(margins > -2 * TOLERANCE)

    c, g = COSTS.index(ours.best_params_["C"]), GAMMAS.index(ours.best_params_["gamma"])
    assert ours.validation_accuracy_ == ours.grid_accuracies_[c, g] == ours.grid_accuracies_.max()
    theirs = SVC(**ours.best_params_).fit(scaled[:120], y[:120])
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(scaled), abs=0.01)


def test_ties_go_to_the_smallest_cost_then_the_smallest_gamma():
    y = np.arange(40) % 2
    model = TunedSVM(0, costs=[8, 2, 32], gammas=[1, 0.5]).fit(y[:, None], y)
    assert (model.grid_accuracies_ == 1).all()
    assert model.best_params_ == {"C": 2, "gamma": 0.5}
