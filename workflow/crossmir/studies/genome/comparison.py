"""Several annotations side by side."""

from collections.abc import Mapping

import pandas as pd

from crossmir.datasets.reference.families import name_order
from crossmir.tables import write_tsv


def write_family_counts(tables: Mapping[str, str], path: str) -> None:
    """Write each family's genes in each genome. A cell is empty if it is neither found nor expected."""
    counts = pd.DataFrame(
        {
            genome: pd.read_csv(table, sep="\t", skiprows=1, index_col="family", dtype={"family": str})[
                "genes"
            ]
            for genome, table in tables.items()
        },
        dtype="Int64",
    )
    ordered = counts.loc[sorted(counts.index, key=name_order)]
    write_tsv(ordered.reset_index(names="family", allow_duplicates=True), path)
