import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from crossmir.stats.ranking import aurocs, average_precisions


@pytest.mark.parametrize(
    ("ours", "oracle"), [(aurocs, roc_auc_score), (average_precisions, average_precision_score)]
)
def test_each_column_agrees_with_scikit_learn_however_many_scores_tie(ours, oracle):
    random = np.random.default_rng(1)
    positive = random.random(70) < 0.3
    scores = np.column_stack(
        [random.integers(levels, size=70) + positive * (levels // 2) for levels in (1, 2, 5, 999)]
    )
    assert ours(scores, positive) == pytest.approx([oracle(positive, column) for column in scores.T])
