"""The hairpins that each protocol keeps of a taxon."""

import pandas as pd

from crossmir.errors import DataError
from crossmir.seeds import derive_seed
from crossmir.sequences.cluster import cluster_by_identity
from crossmir.studies.yousef.design import PUBLISHED, STRICT
from crossmir.studies.yousef.taxa import Side


def hairpins_of(side: Side, pool: pd.DataFrame) -> pd.DataFrame:
    """Return a taxon's rows of the table of all hairpins."""
    hairpins = pool[pool["species"].isin(side.species)]
    if hairpins.empty:
        raise DataError(f"yousef: this release of miRBase has no hairpin of {side.name}; set yousef.release.")
    return hairpins


def mark_members(hairpins: pd.DataFrame, identity: float, seed: int) -> pd.DataFrame:
    """Add the column ambiguous, and one per protocol that says whether it keeps the hairpin.

    The published style keeps the centres of each species' own clusters, so orthologues stay. The strict
    protocol clusters the whole taxon and keeps a random member of each cluster: the centre is the longest,
    so keeping it would make length a sign of a taxon with many species.
    """
    table = hairpins.assign(ambiguous=~hairpins["sequence"].str.fullmatch("[ACGU]+"))
    usable = table[~table["ambiguous"]]
    lots = usable["id"].map(lambda name: derive_seed(seed, "member", name))
    table[STRICT] = table.index.isin(lots.groupby(_centres(usable, identity).to_numpy()).idxmin())
    centres = [row for _, rows in usable.groupby("species") for row in _centres(rows, identity)]
    table[PUBLISHED] = table.index.isin(centres)
    return table


def _centres(hairpins: pd.DataFrame, identity: float) -> pd.Index:
    return hairpins.index[cluster_by_identity(hairpins["sequence"].tolist(), identity)]
