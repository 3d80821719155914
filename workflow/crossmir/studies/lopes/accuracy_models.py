"""The paper's two models of accuracy, in per cent, with the repetitions as blocks."""

from collections.abc import Sequence

import pandas as pd

from crossmir.stats.anova import BlockedAnova, blocked_anova
from crossmir.stats.metrics import accuracy


def _in_order(names: pd.Series, order: Sequence[str]) -> pd.Categorical:
    return pd.Categorical(names, categories=list(order))


def own_species_anova(
    counts: pd.DataFrame, species: Sequence[str], classifiers: Sequence[str]
) -> BlockedAnova:
    """Fit Eq. 1, classifier x species, to the tests on the species that each classifier was trained on."""
    own = counts[counts["classifier"].isin(classifiers)].astype({"train_species": str, "test_species": str})
    own = own[own["train_species"] == own["test_species"]]
    data = own.assign(
        accuracy=100 * accuracy(own),
        classifier=_in_order(own["classifier"], classifiers),
        species=_in_order(own["test_species"], species),
    )
    return blocked_anova(data, "accuracy", ("classifier", "species"), "repetition")


def cross_species_anovas(
    counts: pd.DataFrame, species: Sequence[str], classifiers: Sequence[str]
) -> dict[str, BlockedAnova]:
    """Fit Eq. 2, training species x test species, once for each classifier."""
    factors = ("train_species", "test_species")
    data = counts.assign(
        accuracy=100 * accuracy(counts), **{factor: _in_order(counts[factor], species) for factor in factors}
    ).groupby("classifier")
    return {
        name: blocked_anova(data.get_group(name), "accuracy", factors, "repetition") for name in classifiers
    }
