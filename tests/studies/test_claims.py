import math

import numpy as np
import pytest
from statsmodels.stats.weightstats import CompareMeans, DescrStatsW

from crossmir.stats.intervals import Evidence, correlation_of, difference_of, mean_of
from crossmir.studies.claims import judge

FIRST, SECOND = np.random.default_rng(1).normal(size=(2, 12)) * [[1], [3]]


def test_intervals_agree_with_statsmodels():
    assert mean_of([*FIRST, math.nan], 0.1)[1:] == pytest.approx(DescrStatsW(FIRST).tconfint_mean(0.1))
    welch = CompareMeans.from_data(FIRST, SECOND[:7]).tconfint_diff(0.1, usevar="unequal")
    assert difference_of(FIRST, SECOND[:7], 0.1)[1:] == pytest.approx(welch)


def test_correlation_has_fishers_interval():
    r = np.corrcoef(FIRST, SECOND)[0, 1]
    expected = np.tanh(np.arctanh(r) + np.array([0, -1.959964, 1.959964]) / 3)
    assert correlation_of(FIRST, SECOND, 0.05) == pytest.approx(tuple(expected))


@pytest.mark.parametrize("values", [[], [5], [5, math.nan], [0, 0, 0]])
def test_too_little_evidence_is_unclear(values):
    assert judge("", "", mean_of(values, 0.05), above=0).verdict == "unclear"


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [(4, 6, "holds"), (2, 6, "unclear"), (2, 8, "unclear"), (1, 2, "does not hold"), (8, 9, "does not hold")],
)
def test_a_range_is_judged_at_both_ends(low, high, verdict):
    assert judge("", "", Evidence((low + high) / 2, low, high), above=3, below=7).verdict == verdict
