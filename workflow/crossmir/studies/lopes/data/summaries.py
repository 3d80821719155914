"""The tables that describe the study's species and their hairpins."""

from collections.abc import Sequence

import pandas as pd

from crossmir.studies.lopes.data.sources import cds_source, positives_source
from crossmir.studies.lopes.data.species import Species


def describe_species(species: Sequence[Species], positives: pd.DataFrame, train_size: int) -> pd.DataFrame:
    """Return the study's species table, from the positives' table and the training size asked for."""
    table = pd.DataFrame(species)[["species", "name", "group", "kingdom", "cds_from"]]
    table["own_cds"] = table["cds_from"] == table["species"]
    table["train_size"] = positives["train_size"]
    table["shrunk"] = table["train_size"] < train_size
    return table


def describe_positives(species: Sequence[Species], counts: pd.DataFrame) -> pd.DataFrame:
    """Put each species' labels and source before its row of counts (Lopes et al. 2016, Additional file 1)."""
    labels = pd.DataFrame(species)[["species", "name", "group"]]
    return labels.assign(source=[positives_source(row).name for row in species]).join(counts)


def describe_negatives(species: Sequence[Species], counts: pd.DataFrame) -> pd.DataFrame:
    """Put each species' labels and source before its row of counts (Lopes et al. 2016, Additional file 2)."""
    labels = pd.DataFrame(species)[["species", "name", "cds_from"]]
    return labels.assign(source=[cds_source(row).name for row in species]).join(counts)
