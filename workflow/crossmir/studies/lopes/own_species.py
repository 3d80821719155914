"""Which classifiers suit which species: ANOVA 1, behind Figures 1 and 8 and Tables 3 and 4."""

from collections.abc import Sequence

import pandas as pd

from crossmir.stats.scott_knott import cluster_main_effects, cluster_within_levels
from crossmir.studies.lopes.accuracy_models import own_species_anova
from crossmir.studies.lopes.caveats import species_notes, with_notes


def compare_classifiers(
    counts: pd.DataFrame, species: pd.DataFrame, classifiers: Sequence[str], alpha: float
) -> dict[str, pd.DataFrame]:
    """Analyse accuracy, in per cent, where training and test species are the same.

    Returns
    -------
    anova
        The table of Eq. 1.
    clusters
        Each pair's ``accuracy``, its ``classifier_cluster`` within the species and its ``species_cluster``
        within the classifier.
    by_species, by_classifier
        Tables 3 and 4: the centre of each cluster and the range of the means, then the mean over the other
        factor with its cluster as a main effect.
    ranking
        Figures 1 and 8: in how many species each classifier fell in each cluster, best first.
    """
    anova = own_species_anova(counts, species["species"].tolist(), classifiers)
    cells = cluster_within_levels(anova, alpha).rename(columns={"mean": "accuracy"})
    overall = cluster_main_effects(anova, alpha).rename(columns={"cluster": "mean_cluster"})
    overall = overall.set_index(["factor", "level"])
    by_species = _centres(cells, "species", "classifier_cluster", "C").join(overall.loc["species"])
    by_classifier = _centres(cells, "classifier", "species_cluster", "c").join(overall.loc["classifier"])
    return {
        "anova": anova.table,
        "clusters": with_notes(cells, species),
        "by_species": with_notes(by_species.reset_index(), species),
        "by_classifier": by_classifier.join(_extremes(anova.cell_means, species)).reset_index(),
        "ranking": _ranking(cells, by_classifier["mean"]),
    }


def _centres(cells: pd.DataFrame, within: str, cluster: str, prefix: str) -> pd.DataFrame:
    accuracy = cells.groupby(within, sort=False)["accuracy"]
    spread = accuracy.max() - accuracy.min()
    centres = cells.pivot_table("accuracy", index=within, columns=cluster).reindex(spread.index)
    return centres.add_prefix(prefix).assign(range=spread)


def _extremes(means: pd.DataFrame, species: pd.DataFrame) -> pd.DataFrame:
    """Name the species at the two ends of each classifier's range."""
    labels = {code: f"{code} ({note})" if note else code for code, note in species_notes(species).items()}
    means = means.rename(columns=labels)
    return pd.DataFrame({"easiest": means.idxmax(axis=1), "hardest": means.idxmin(axis=1)})


def _ranking(cells: pd.DataFrame, accuracy: pd.Series) -> pd.DataFrame:
    tally = pd.crosstab(cells["classifier"], cells["classifier_cluster"]).add_prefix("C")
    ranking = tally.assign(accuracy=accuracy).sort_values(["C1", "accuracy"], ascending=False)
    return ranking.reset_index()
