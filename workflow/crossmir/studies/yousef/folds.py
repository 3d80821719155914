"""The hairpins of all species, dealt into folds that keep near-copies together."""

from collections.abc import Collection, Iterable

import numpy as np
import pandas as pd
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from crossmir.datasets.taxonomy import species_code
from crossmir.errors import DataError
from crossmir.learners.cross_validation import deal_groups_by_class
from crossmir.seeds import derive_seed
from crossmir.sequences.cluster import cluster_by_identity, linked_groups
from crossmir.sequences.fasta import Record


def deal_folds(
    records: Iterable[Record],
    species: Collection[str],
    folds: int,
    similarity: float,
    identity: float,
    seed: int,
) -> pd.DataFrame:
    """Return the columns id, species, sequence, group and fold for some species, or for all if none is given.

    Near-copies share a group, whatever their species, and a group lies in one fold. Each species is spread
    over the folds as evenly as its groups allow.
    """
    table = pd.DataFrame(
        sorted((record.id, species_code(record.id), record.sequence) for record in records),
        columns=["id", "species", "sequence"],
    )
    if species:
        table = table[table["species"].isin(species)].reset_index(drop=True)
    if table.empty or table["species"].value_counts().max() < folds:
        raise DataError(f"yousef.species: none has {folds} hairpins in the release; add a larger one.")
    table["group"] = near_copy_groups(table["sequence"].tolist(), similarity, identity)
    table["fold"] = 1 + deal_groups_by_class(
        table["group"], table["species"], folds, derive_seed(seed, "folds")
    )
    return table


def near_copy_groups(sequences: list[str], similarity: float, identity: float) -> np.ndarray:
    """Return groups that neither edit distance nor identity connects.

    Identity ignores overhangs, so it also joins copies of a hairpin that were cut out at different places.
    """
    size = len(sequences)
    partners = np.concatenate(
        [linked_groups(sequences, similarity), cluster_by_identity(sequences, identity)]
    )
    links = coo_array((np.ones(2 * size), (np.tile(np.arange(size), 2), partners)), shape=(size, size))
    return connected_components(links, directed=False)[1]
