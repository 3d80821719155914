import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from crossmir.errors import DataError
from crossmir.models.boosting import NamedTrees, fit_boosted, log_odds


def test_log_odds_are_scikit_learns():
    rng = np.random.default_rng(1)
    X = np.column_stack([rng.normal(size=(900, 5)), rng.integers(0, 9, 900) / 7]).astype(np.float32)
    y = X[:, 0] * X[:, 1] + X[:, 5] + rng.normal(size=900) > 1
    X[rng.random(X.shape) < 0.1] = np.nan
    weights = rng.random(600)
    oracle = HistGradientBoostingClassifier(max_iter=30, random_state=1).fit(X[:600], y[:600], weights)
    trees = fit_boosted(X[:600], y[:600], weights, seed=1, max_iter=30)
    assert log_odds(trees, X) == pytest.approx(oracle.decision_function(X), abs=1e-5)


def test_inputs_go_by_name_and_no_other_set_is_scored():
    a, b = np.random.default_rng(1).normal(size=(2, 300))
    named = NamedTrees(("a", "b"), fit_boosted(np.column_stack([a, b]), b > 0, None, seed=1, max_iter=30))
    assert np.mean((named.probabilities({"b": b, "a": a}) > 0.5) == (b > 0)) > 0.98
    for columns, odd in ({"a": a}, "b"), ({"a": a, "b": b, "c": b}, "c"), ({"a": a, "B": b}, "B, b"):
        with pytest.raises(DataError, match=rf"other inputs than it is given \({odd}\)"):
            named.probabilities(columns)
    with pytest.raises(ValueError, match="column 2, and there are 1"):
        log_odds(named.trees, a[:, None])
