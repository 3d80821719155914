import numpy as np
import pytest
from scipy.stats import pearsonr

from crossmir.stats.variances import variance_ratio_of


def test_the_ends_of_the_interval_are_where_the_pitman_morgan_test_starts_to_reject():
    shared, first, second = np.random.default_rng(0).normal(size=(3, 15))
    first, second = shared + first, 3 * (shared + second)
    ratio = variance_ratio_of([*first, np.inf], [*second, 1], 0.05)
    assert ratio.estimate == pytest.approx(first.var() / second.var())
    assert ratio.low < ratio.estimate < ratio.high
    for end in ratio.low, ratio.high:
        scaled = second * np.sqrt(end)
        assert pearsonr(first + scaled, first - scaled).pvalue == pytest.approx(0.05)


@pytest.mark.parametrize(("first", "second"), [([1, 2], [1, 3]), ([1, 2, 3], [1, 1, 1])])
def test_too_few_or_equal_values_give_no_ratio(first, second):
    assert np.isnan(variance_ratio_of(first, second, 0.05)).all()
