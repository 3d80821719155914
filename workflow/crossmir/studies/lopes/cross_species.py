"""Which species train good classifiers for which others: ANOVA 2, behind Figures 2, 3 and S1."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from crossmir.stats.scott_knott import cluster_main_effects, cluster_within_levels
from crossmir.studies.lopes.accuracy_models import cross_species_anovas
from crossmir.studies.lopes.caveats import species_notes, with_notes

KINSHIPS = ("same species", "same group", "same kingdom", "other kingdom")


def compare_training_species(
    counts: pd.DataFrame, species: pd.DataFrame, classifiers: Sequence[str], alpha: float
) -> dict[str, pd.DataFrame]:
    """Analyse accuracy, in per cent, over all pairs of training and test species, for each classifier.

    Returns
    -------
    anova
        The tables of Eq. 2.
    clusters
        Each pair's ``accuracy`` and ``kinship``, its ``train_species_cluster`` within the test species
        (Figure 2) and its ``test_species_cluster`` within the training species (Figure 3).
    main_effects
        Each species' mean accuracy and cluster as a training species, and as a test species.
    kinship
        For each degree of kinship: the ``pairs``, their mean ``accuracy``, its mean ``change`` from training
        on the test species itself (which takes out how easy that species is), and the percentage of pairs
        whose training species is in the test species' top cluster.
    """
    anovas = cross_species_anovas(counts, species["species"].tolist(), classifiers)
    cells = _stack({name: cluster_within_levels(anova, alpha) for name, anova in anovas.items()})
    cells["kinship"] = kinship(cells["train_species"], cells["test_species"], species)
    effects = _stack({name: cluster_main_effects(anova, alpha) for name, anova in anovas.items()})
    return {
        "anova": _stack({name: anova.table for name, anova in anovas.items()}),
        "clusters": with_notes(cells, species),
        "main_effects": effects.assign(note=effects["level"].map(species_notes(species))),
        "kinship": _by_kinship(cells),
    }


def kinship(first: pd.Series, second: pd.Series, species: pd.DataFrame) -> pd.Categorical:
    """Return the closest of :data:`KINSHIPS` that holds for each pair of species codes."""
    taxa = species.set_index("species", drop=False)
    same = [first.map(taxa[rank]) == second.map(taxa[rank]) for rank in ("species", "group", "kingdom")]
    return pd.Categorical.from_codes(np.select(same, range(len(same)), len(same)), KINSHIPS)


def _stack(tables: dict[str, pd.DataFrame]) -> pd.DataFrame:
    stacked = pd.concat(tables, names=["classifier"]).reset_index("classifier").reset_index(drop=True)
    return stacked.rename(columns={"mean": "accuracy"})


def _by_kinship(cells: pd.DataFrame) -> pd.DataFrame:
    own = cells["accuracy"].where(cells["train_species"] == cells["test_species"])
    cells = cells.assign(
        classifier=pd.Categorical(cells["classifier"], cells["classifier"].unique()),
        change=cells["accuracy"]
        - own.groupby([cells["classifier"], cells["test_species"]]).transform("first"),
        top=100 * (cells["train_species_cluster"] == 1),
    )
    return cells.groupby(["classifier", "kinship"], as_index=False).agg(
        pairs=("accuracy", "size"),
        accuracy=("accuracy", "mean"),
        change=("change", "mean"),
        percent_in_top_cluster=("top", "mean"),
    )
