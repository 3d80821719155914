"""The hairpins that each protocol keeps of a taxon."""

import numpy as np
import pandas as pd

from crossmir.errors import DataError
from crossmir.sequences.cluster import cluster_by_identity
from crossmir.studies.yousef.design import PUBLISHED, STRICT
from crossmir.studies.yousef.taxa import Side


def hairpins_of(side: Side, pool: pd.DataFrame) -> pd.DataFrame:
    """Return a taxon's rows of the table of all hairpins."""
    hairpins = pool[pool["species"].isin(side.species)]
    if hairpins.empty:
        raise DataError(f"yousef: this release of miRBase has no hairpin of {side.name}; set yousef.release.")
    return hairpins


def mark_members(hairpins: pd.DataFrame, identity: float) -> pd.DataFrame:
    """Add the column ambiguous, and one per protocol that says whether it keeps the hairpin.

    Both keep the centres of clusters: the published style clusters each species alone, so orthologues stay,
    and the strict protocol clusters the whole taxon.
    """
    table = hairpins.assign(ambiguous=~hairpins["sequence"].str.fullmatch("[ACGU]+"))
    usable = table[~table["ambiguous"]]
    within_species = [row for _, rows in usable.groupby("species") for row in _centres(rows, identity)]
    table[STRICT] = table.index.isin(_centres(usable, identity))
    table[PUBLISHED] = table.index.isin(within_species)
    return table


def _centres(hairpins: pd.DataFrame, identity: float) -> pd.Index:
    return hairpins.index[np.unique(cluster_by_identity(hairpins["sequence"].tolist(), identity))]
