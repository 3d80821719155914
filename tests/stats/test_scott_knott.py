"""scott_knott/ holds 20 random designs, as R's ScottKnott (1.2-5 and 1.4-0 agree) analyses them at 5 %."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import chi2

from crossmir.errors import DataError
from crossmir.stats import scott_knott as module
from crossmir.stats.anova import blocked_anova
from crossmir.stats.scott_knott import best_split, cluster_main_effects, cluster_within_levels, scott_knott

DESIGNS, TABLES, GROUPS, SPLITS = (
    dict(list(pd.read_csv(Path(__file__).parent / "scott_knott" / f"{name}.csv").groupby("case")))
    for name in ("designs", "anova", "groups", "splits")
)
RCBD = [155.37, 142.9325, 140.395, 138.575, 138.565]


def analyse(case):
    anova = blocked_anova(DESIGNS[case], "y", ("A", "B"), "block")
    cells = cluster_within_levels(anova, 0.05)
    within = [
        cells.rename(columns={this: "level", other: "within", f"{this}_cluster": "cluster"}).assign(
            factor=this
        )
        for this, other in ("AB", "BA")
    ]
    return anova, pd.concat([cluster_main_effects(anova, 0.05).assign(within="all"), *within])


@pytest.mark.parametrize("case", DESIGNS)
def test_table_and_clusters_match_r(case):
    anova, clusters = analyse(case)
    np.testing.assert_allclose(anova.table.iloc[:, 1:], TABLES[case].iloc[:, 2:], rtol=1e-7)
    both = clusters.merge(GROUPS[case], on=["factor", "within", "level"], how="outer")
    assert both["cluster"].tolist() == both["group"].tolist()
    np.testing.assert_allclose(both["mean_x"], both["mean_y"], atol=1e-6)


@pytest.mark.parametrize("case", DESIGNS)
def test_the_same_splits_are_tested_as_in_r(case, monkeypatch):
    tested = []
    monkeypatch.setattr(module, "best_split", lambda *given: tested.append(best_split(*given)) or tested[-1])
    analyse(case)
    _, statistic, p = zip(*sorted(tested, key=lambda split: split.statistic), strict=True)
    expected = SPLITS[case].sort_values("lambda")
    np.testing.assert_allclose(statistic, expected["lambda"], rtol=1e-6)
    np.testing.assert_allclose(p, chi2.sf(expected["lambda"], expected["chisq_df"]), atol=1e-7)


@pytest.mark.parametrize(
    ("means", "variance", "df", "alpha", "statistic", "clusters"),
    [
        ([59.81833, 54.11, 52.01667, 40.19167], 6.141138, 20, 0.05, 17.3248, [1, 1, 1, 2]),
        (RCBD, 10.12028, 12, 0.10, 13.5902, [1, 2, 2, 2, 2]),
        (RCBD, 10.12028, 12, 0.05, 13.5902, [1, 2, 2, 2, 2]),
        (RCBD, 10.12028, 12, 0.01, 13.5902, [1, 1, 1, 1, 1]),
        ([2.60375, 2.41125], 0.02080605, 21, 0.05, 1.2874, [1, 1]),
        ([2.89625, 2.2025], 0.02080605, 21, 0.05, 11.2398, [1, 2]),
    ],
)
def test_examples_of_the_r_package(means, variance, df, alpha, statistic, clusters):
    assert best_split(np.array(means), variance, df).statistic == pytest.approx(statistic, abs=1e-4)
    assert scott_knott(means, variance, df, alpha).tolist() == clusters


def test_without_error_only_means_that_really_differ_are_split():
    assert scott_knott([0.1 + 0.2, 0.5, 0.3, 0.5, 0.4], 0, 100, 0.05).tolist() == [3, 1, 3, 1, 2]


def test_one_mean_is_one_cluster():
    assert scott_knott([90], np.nan, 0, 0.05).tolist() == [1]


def test_one_repetition_is_refused():
    with pytest.raises(DataError, match="at least two"):
        scott_knott([90, 80], np.nan, 0, 0.05)
