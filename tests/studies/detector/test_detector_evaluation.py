import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import average_precision_score

from crossmir.learners.cross_validation import deal_groups
from crossmir.stats.precision import average_precision
from crossmir.studies.detector import evaluation


def test_average_precision_is_scikit_learn_s():
    random = np.random.default_rng(1)
    real, weights = random.random(500) < 0.3, random.random(500)
    scores = (real + random.normal(size=500)).round(1)
    value, low, high = average_precision(scores, real, range(500), weights)
    assert value == pytest.approx(average_precision_score(real, scores, sample_weight=weights))
    assert low < value < high
    assert average_precision(np.zeros(500), real, range(500), prior=0.1)[0] == pytest.approx(1 / 11)


def made_up_examples(count=3000):
    random = np.random.default_rng(1)
    ids = [f"s{species}-mir-{k}" for k, species in enumerate(random.integers(0, 40, count))]
    groups = [f"family {family}" for family in random.integers(0, 300, count)]
    return pd.DataFrame({"id": ids, "group": groups, "real": random.random(count) < 0.4})


def test_groups_stay_whole():
    examples = made_up_examples()
    folds = examples.assign(fold=deal_groups(examples["group"], examples["real"], 5, seed=1)).groupby(
        "group"
    )["fold"]
    assert set(folds.nunique()) == {1}
    assert folds.first().value_counts().tolist() == [60] * 5


@pytest.mark.parametrize("fold", [1, 2, 3, 4])
def test_a_fold_tests_all_four_cells_on_nothing_that_it_trained_or_was_designed_on(fold):
    train, test = evaluation.split_fold(made_up_examples(), fold, seed=1)
    assert set(train["id"]).isdisjoint(test["id"])
    assert set(train["group"]).isdisjoint(test.loc[~test["real"], "group"])
    assert evaluation.VALIDATION_FOLD not in set(evaluation.fold_of(test["group"], 1))
    assert test[test["real"]].groupby(["new_species", "new_family"]).ngroups == 4
    assert set(train.loc[train["real"], "group"]).isdisjoint(test.loc[test["new_family"], "group"])
