import numpy as np
import pandas as pd

from crossmir.learners.cross_validation import deal_groups


def test_groups_stay_whole_and_are_dealt_evenly():
    random = np.random.default_rng(1)
    groups, real = pd.Series(random.integers(0, 300, 3000)), pd.Series(random.random(3000) < 0.4)
    folds = pd.Series(deal_groups(groups, real, 5, seed=1)).groupby(groups)
    assert set(folds.nunique()) == {1}
    assert folds.first().value_counts().tolist() == [60] * 5
