import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from crossmir.stats.metrics import classification_metrics


def test_measures_match_scikit_learn():
    counts = pd.DataFrame(np.random.default_rng(0).integers(1, 40, (8, 4)), columns=["tp", "fn", "tn", "fp"])
    for row, ours in zip(counts.to_numpy(), classification_metrics(counts).to_numpy(), strict=True):
        real, called = np.repeat([1, 1, 0, 0], row), np.repeat([1, 0, 0, 1], row)
        assert ours == pytest.approx(
            [
                metrics.accuracy_score(real, called),
                metrics.recall_score(real, called),
                metrics.recall_score(real, called, pos_label=0),
                metrics.precision_score(real, called),
                metrics.f1_score(real, called),
                metrics.matthews_corrcoef(real, called),
            ]
        )


def test_calling_nothing_real_has_no_precision_and_no_correlation():
    row = classification_metrics(pd.DataFrame({"tp": [0], "fn": [30], "tn": [30], "fp": [0]})).iloc[0]
    assert np.isnan(row["precision"])
    assert (row["accuracy"], row["f_measure"], row["mcc"]) == (0.5, 0, 0)


def test_small_integer_types_do_not_overflow():
    counts = pd.DataFrame({"tp": [30000], "fn": [0], "tn": [30000], "fp": [0]}, dtype=np.int16)
    assert (classification_metrics(counts) == 1).all(axis=None)
