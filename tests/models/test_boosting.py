import numpy as np
import pytest
from sklearn.ensemble import HistGradientBoostingClassifier

from crossmir.models.boosting import fit_boosted, log_odds


def test_log_odds_are_scikit_learns():
    rng = np.random.default_rng(1)
    X = np.column_stack([rng.normal(size=(900, 5)), rng.integers(0, 9, 900) / 7]).astype(np.float32)
    y = X[:, 0] * X[:, 1] + X[:, 5] + rng.normal(size=900) > 1
    X[rng.random(X.shape) < 0.1] = np.nan
    weights = rng.random(600)
    oracle = HistGradientBoostingClassifier(max_iter=30, random_state=1).fit(X[:600], y[:600], weights)
    trees = fit_boosted(X[:600], y[:600], weights, seed=1, max_iter=30)
    assert log_odds(trees, X) == pytest.approx(oracle.decision_function(X), abs=1e-5)
