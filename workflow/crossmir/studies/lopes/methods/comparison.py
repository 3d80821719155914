"""Added methods beside the paper's classifiers, with the species as the independent units."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from crossmir.stats.intervals import mean_of
from crossmir.stats.metrics import COUNTS, classification_metrics
from crossmir.stats.scott_knott import cluster_within_levels, scott_knott
from crossmir.studies.lopes.accuracy_models import own_species_anova
from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS, ENSEMBLES
from crossmir.studies.lopes.counting import RANKING_MEASURES
from crossmir.studies.lopes.jackknife import pseudo_values

WITHIN, ACROSS = "within species", "across species"
ADDED, ENSEMBLE, SINGLE = "added", "ensemble", "single"

_RATES = ["accuracy", "sensitivity", "specificity"]
_FEWEST_SPECIES = 3  # with fewer, leaving one out leaves no pair


def compare_methods(
    measures: pd.DataFrame, species: pd.DataFrame, added: Sequence[str], baseline: str, alpha: float
) -> dict[str, pd.DataFrame]:
    """Return the tables ``methods``, best first within each scope, and ``by_species``, in per cent.

    ``measures`` has the rows of :func:`measure_tests` for each ``train_species``.
    """
    names = [*added, *ALL_CLASSIFIERS]
    tests = measures.astype(dict.fromkeys(["classifier", "train_species", "test_species"], "category"))
    tests[_RATES] = 100 * classification_metrics(tests)[_RATES]
    tests[RANKING_MEASURES] *= 100
    own = measures["train_species"] == measures["test_species"]
    overall, by_species = {}, {}
    for scope, rows in (WITHIN, tests[own]), (ACROSS, tests[~own]):
        if len(rows):
            by_species[scope] = _by_species(rows, species, names, alpha)
            overall[scope] = _overall(rows, by_species[scope], species, baseline, alpha)
    methods, cells = (
        pd.concat(tables, names=["scope"]).reset_index().rename(columns={"classifier": "method"})
        for tables in (overall, by_species)
    )
    kinds = dict.fromkeys(added, ADDED) | dict.fromkeys(ENSEMBLES, ENSEMBLE)
    methods.insert(2, "kind", [kinds.get(name, SINGLE) for name in methods["method"]])
    return {"methods": methods.assign(baseline=baseline), "by_species": cells}


def _by_species(tests: pd.DataFrame, species: pd.DataFrame, names: list[str], alpha: float) -> pd.DataFrame:
    """Cluster within each test species as Figure 8 does, on the calls of all its training species."""
    counts = tests.groupby(["classifier", "test_species", "repetition"], as_index=False)[COUNTS].sum()
    counts = counts.astype({"classifier": str}).assign(train_species=counts["test_species"])
    cells = cluster_within_levels(own_species_anova(counts, species["species"].tolist(), names), alpha)
    cells = cells.rename(columns={"mean": "accuracy", "classifier_cluster": "cluster"})
    rankings = tests.groupby(["classifier", "test_species"])[RANKING_MEASURES].mean()
    keys = ["classifier", "species"]
    return cells.set_index(keys)[["accuracy", "cluster"]].join(rankings.rename_axis(keys))


def _overall(
    tests: pd.DataFrame, by_species: pd.DataFrame, species: pd.DataFrame, baseline: str, alpha: float
) -> pd.DataFrame:
    means = tests.groupby("classifier")[[*_RATES, *RANKING_MEASURES]].mean()
    means.index = means.index.astype(str)
    accuracies, aurocs = (_replicates(tests, measure, species) for measure in ("accuracy", "auroc"))
    table = pd.concat(
        [
            means["accuracy"],
            _clusters(accuracies, alpha).rename("cluster"),
            (by_species["cluster"] == 1).groupby("classifier").sum().rename("species_in_top_cluster"),
            _differences(accuracies, baseline, alpha),
            means.drop(columns="accuracy"),
            _differences(aurocs, baseline, alpha).add_prefix("auroc_"),
        ],
        axis="columns",
    )
    table = table.assign(interval_over=accuracies.index.name).rename_axis("classifier")
    return table.sort_values("accuracy", ascending=False, kind="stable")


def _replicates(tests: pd.DataFrame, measure: str, species: pd.DataFrame) -> pd.DataFrame:
    """Return values, by unit and classifier, whose mean is the measure's and whose spread gives its error.

    Within species they are each species' own mean.
    """
    if len(species) < _FEWEST_SPECIES:
        return _repetition_replicates(tests, measure, species)
    pairs = tests.pivot_table(measure, index=["train_species", "test_species"], columns="classifier")
    pairs.columns = pairs.columns.astype(str)
    return pseudo_values(pairs, pd.DataFrame.mean)


def _repetition_replicates(tests: pd.DataFrame, measure: str, species: pd.DataFrame) -> pd.DataFrame:
    """Return each repetition's mean, spread out because they share hairpins (Nadeau and Bengio 2003)."""
    means = tests.pivot_table(measure, index="repetition", columns="classifier")
    means.columns = means.columns.astype(str)
    tested_to_trained = (tests["tp"] + tests["fn"]).mean() / species["train_size"].mean()
    spread_out = means.mean() + (means - means.mean()) * np.sqrt(1 + len(means) * tested_to_trained)
    return spread_out.rename_axis("repetitions")


def _differences(replicates: pd.DataFrame, baseline: str, alpha: float) -> pd.DataFrame:
    # Rounded, or equal differences would pass for a spread too small to doubt.
    differences = replicates.sub(replicates[baseline], axis="index").round(9)
    paired = {name: mean_of(values, alpha) for name, values in differences.items()}
    return pd.DataFrame(paired, index=["difference", "low", "high"]).T


def _clusters(replicates: pd.DataFrame, alpha: float) -> pd.Series:
    """Cluster the classifiers' means, with the units as blocks."""
    residuals = (replicates - replicates.mean()).sub(
        replicates.mean(axis="columns") - replicates.mean(axis=None), axis="index"
    )
    df = (len(replicates) - 1) * (replicates.shape[1] - 1)
    variance = (residuals**2).to_numpy().sum() / df / len(replicates)
    return pd.Series(scott_knott(replicates.mean(), variance, df, alpha), replicates.columns)
