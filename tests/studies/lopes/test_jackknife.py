import numpy as np
import pandas as pd
import pytest
from scipy import stats

from crossmir.studies.lopes.jackknife import jackknife

CODES = list("abcdefghijkl")
PAIRS = pd.MultiIndex.from_product([CODES, CODES])


def test_within_species_it_is_student_s_interval():
    values = np.random.default_rng(0).normal(size=len(CODES))
    own = pd.DataFrame({"x": values}, pd.MultiIndex.from_arrays([CODES, CODES]))
    expected = values.mean(), *stats.ttest_1samp(values, 0).confidence_interval()
    assert jackknife(own, pd.DataFrame.mean, 0.05)["x"] == pytest.approx(expected)


def test_it_covers_the_truth_when_training_species_differ():
    random = np.random.default_rng(0)
    quality = random.normal(size=(len(CODES), 400)).repeat(len(CODES), axis=0)
    pairs = pd.DataFrame(quality + random.normal(scale=0.3, size=quality.shape), PAIRS)
    covered = [low < 0 < high for _, low, high in jackknife(pairs, pd.DataFrame.mean, 0.05)]
    assert 0.92 < np.mean(covered) < 0.98


def test_a_statistic_that_rests_on_one_species_has_no_interval():
    pairs = pd.DataFrame({"x": np.where(PAIRS.get_level_values(0) == "a", 3, np.nan)}, PAIRS)
    np.testing.assert_equal(tuple(jackknife(pairs, pd.DataFrame.mean, 0.05)["x"]), (3, np.nan, np.nan))
