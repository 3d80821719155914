"""Several annotations side by side."""

from collections.abc import Mapping

import pandas as pd

from crossmir.datasets.reference.families import name_order
from crossmir.tables import read_table, write_tsv


def write_family_counts(tables: Mapping[str, str], path: str) -> None:
    """Write each family's genes in each genome. A cell is empty if it is neither found nor expected."""
    families = {genome: read_table(table, skip_lines=1) for genome, table in tables.items()}
    counts = pd.DataFrame(
        {
            genome: table.astype({"family": "str"}).set_index("family")["genes"]
            for genome, table in families.items()
        },
        dtype="Int64",
    )
    ordered = counts.loc[sorted(counts.index, key=name_order)]
    write_tsv(ordered.reset_index(names="family", allow_duplicates=True), path)
