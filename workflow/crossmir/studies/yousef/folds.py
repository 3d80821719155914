"""Hairpins dealt into folds that keep near-copies together."""

from collections.abc import Collection, Iterable

import pandas as pd

from crossmir.datasets.taxonomy import species_code
from crossmir.errors import DataError
from crossmir.learners.cross_validation import deal_groups_by_class
from crossmir.seeds import derive_seed
from crossmir.sequences.fasta import Record
from crossmir.studies.yousef.near_copies import look_up_groups

HAIRPIN_COLUMNS = ["id", "species", "sequence"]


def release_hairpins(records: Iterable[Record], species: Collection[str] = ()) -> pd.DataFrame:
    """Return the hairpins of some species of a release, or of all if none is given."""
    rows = ((record.id, species_code(record.id), record.sequence) for record in records)
    return pd.DataFrame(
        sorted(row for row in rows if not species or row[1] in species), columns=HAIRPIN_COLUMNS
    )


def deal_folds(
    hairpins: pd.DataFrame, folds: int, similarity: float, identity: float, seed: int
) -> pd.DataFrame:
    """Add the columns group and fold.

    Near-copies share a group, whatever their species, and a group lies in one fold. Each species is spread
    over the folds as evenly as its groups allow.
    """
    if hairpins.empty or hairpins["species"].value_counts().max() < folds:
        raise DataError(f"yousef.species: none has {folds} hairpins in the release; add a larger one.")
    table = hairpins.assign(group=look_up_groups(hairpins["sequence"].tolist(), similarity, identity))
    if table["group"].nunique() < folds:
        raise DataError(
            f"yousef: the hairpins of {', '.join(table['species'].unique())} are near-copies of "
            f"only {table['group'].nunique()}, too few for {folds} folds; add unrelated ones."
        )
    dealt = deal_groups_by_class(table["group"], table["species"], folds, derive_seed(seed, "folds"))
    return table.assign(fold=1 + dealt)
