"""The blocked ANOVA beside statsmodels, and the whole cross-species analysis at the paper's size."""

import itertools

import numpy as np
import pandas as pd
from statsmodels.formula.api import ols
from statsmodels.stats.anova import anova_lm
from timing import cpu_seconds, report

from crossmir.stats.anova import blocked_anova
from crossmir.stats.scott_knott import cluster_within_levels


def design(a, b, blocks=10):
    rng = np.random.default_rng(0)
    data = pd.DataFrame(itertools.product(range(a), range(b), range(blocks)), columns=["A", "B", "block"])
    return data.assign(y=rng.normal(85, 5, (a, b))[data["A"], data["B"]] + rng.normal(0, 4, len(data)))


def fit(data):
    return blocked_anova(data, "y", ("A", "B"), "block")


small, large = design(24, 20), design(45, 45)  # at 45 x 45 the dense design matrix alone takes 330 MB
report(
    "ANOVA of 24 x 20 x 10",
    cpu_seconds(lambda: fit(small), repeats=5),
    "statsmodels",
    cpu_seconds(lambda: anova_lm(ols("y ~ C(block) + C(A) * C(B)", small).fit())),
)
seconds = cpu_seconds(lambda: [cluster_within_levels(fit(large), 0.05) for _ in range(32)])
print(f"32 ANOVAs of 45 x 45 x 10 with Scott-Knott both ways: crossmir {seconds:.3g} s")
