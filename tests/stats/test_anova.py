import itertools

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from statsmodels.formula.api import ols
from statsmodels.stats.anova import anova_lm
from statsmodels.stats.diagnostic import het_breuschpagan

from crossmir.errors import DataError
from crossmir.stats.anova import blocked_anova
from crossmir.stats.diagnostics import residual_diagnostics


def design(a, b, blocks):
    data = pd.DataFrame(itertools.product(range(a), range(b), range(blocks)), columns=["A", "B", "block"])
    return data.assign(y=80 + data["A"] * data["B"] / 3 + np.random.default_rng(a).normal(0, 3, len(data)))


def fit(data):
    return blocked_anova(data, "y", ("A", "B"), "block")


@pytest.mark.parametrize("shape", [(2, 2, 2), (5, 3, 4), (4, 9, 10)])
def test_table_and_residuals_match_statsmodels_in_any_row_order(shape):
    data = design(*shape)
    model = ols("y ~ C(block) + C(A) * C(B)", data).fit()
    anova = fit(data.sample(frac=1, random_state=0))
    assert anova.table["term"].tolist() == ["block", "A", "B", "A:B", "residual"]
    np.testing.assert_allclose(anova.table.drop(columns="term"), anova_lm(model), rtol=1e-8)
    np.testing.assert_allclose(anova.residuals.ravel(), model.resid, atol=1e-9)


def test_a_factor_with_one_level_leaves_the_one_way_analysis():
    data = design(5, 1, 4)
    table = fit(data).table.set_index("term")
    np.testing.assert_allclose(table.drop(["B", "A:B"]), anova_lm(ols("y ~ C(block) + C(A)", data).fit()))
    assert table.loc[["B", "A:B"], ["f", "p"]].isna().all(axis=None)


def test_rounding_error_is_not_an_effect():
    anova = fit(design(3, 7, 3).assign(y=lambda data: 100 * (55 + data["A"]) / 60))
    p = anova.table.set_index("term")["p"]
    assert p["A"] == 0
    assert p.drop("A").isna().all()
    assert residual_diagnostics(anova) == {}


def test_categories_order_the_levels():
    data = design(3, 2, 2).astype({"A": pd.CategoricalDtype([2, 5, 0, 1])})
    means = fit(data).cell_means
    assert means.index.tolist() == [2, 0, 1]
    assert means.loc[2, 1] == pytest.approx(data["y"].iloc[-2:].mean())


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: data.drop(index=1), "A 0, B 0, block 1 has 0 values"),
        (lambda data: pd.concat([data, data.tail(1)]), "A 1, B 1, block 1 has 2 values"),
        (lambda data: data.assign(y=data["y"].shift()), "none missing"),
    ],
)
def test_an_unbalanced_design_is_refused(spoil, message):
    with pytest.raises(DataError, match=message):
        fit(spoil(design(2, 2, 2)))


def test_diagnostics_match_those_of_the_dense_model():
    data = design(5, 6, 4)
    model = ols("y ~ C(block) + C(A) * C(B)", data).fit()
    found = residual_diagnostics(fit(data))
    regressors = np.column_stack([np.ones(len(data)), model.fittedvalues])
    assert found["residual_sd"] == pytest.approx(np.sqrt(model.scale))
    assert found["excess_kurtosis"] == pytest.approx(stats.kurtosis(model.resid))
    assert found["normality_p"] == pytest.approx(stats.jarque_bera(model.resid).pvalue)
    assert found["equal_variance_p"] == pytest.approx(het_breuschpagan(model.resid, regressors)[1])


@pytest.mark.parametrize(("shared_sd", "correlation"), [(0, 0), (3, 0.5)])
def test_error_correlation_finds_a_shared_test_set(shared_sd, correlation):
    data = design(10, 45, 20)
    data["y"] += np.random.default_rng(1).normal(0, shared_sd, (45, 20))[data["B"], data["block"]]
    assert residual_diagnostics(fit(data))["error_correlation"] == pytest.approx(correlation, abs=0.04)
