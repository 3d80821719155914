import numpy as np
import pytest
from sklearn.metrics import average_precision_score

from crossmir.stats.log_ratios import fit_log_ratio
from crossmir.stats.precision import average_precision


def test_average_precision_is_scikit_learn_s():
    random = np.random.default_rng(1)
    real, weights = random.random(500) < 0.3, random.random(500)
    scores = (real + random.normal(size=500)).round(1)
    value, low, high = average_precision(scores, real, range(500), weights)
    assert value == pytest.approx(average_precision_score(real, scores, sample_weight=weights))
    assert low < value < high
    assert average_precision(np.zeros(500), real, range(500), prior=0.1)[0] == pytest.approx(1 / 11)


@pytest.mark.parametrize("prior", [1, 0.1])
def test_the_log_ratio_of_two_normals_is_found_whatever_the_prior_and_the_counts(prior):
    real = np.arange(50_000) < 10_000
    values = np.random.default_rng(1).normal(2 * real)
    inputs, shares = np.column_stack([values, np.ones(len(real))]), 1 / np.where(real, 10_000, 40_000)
    assert fit_log_ratio(inputs, real, shares, prior) == pytest.approx([2, -2], abs=0.08)
    assert fit_log_ratio(inputs, real, shares, prior, offsets=values) == pytest.approx([1, -2], abs=0.08)
