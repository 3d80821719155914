"""The names behind the species codes in a study's results."""

from collections.abc import Iterable, Mapping

import pandas as pd

from crossmir.datasets.taxonomy import lineages


def species_names(species: pd.DataFrame | None) -> dict[str, str]:
    """Return the name of each code in a study's own table of species, or else in miRBase."""
    if species is not None:
        return dict(zip(species["species"], species["name"], strict=True))
    return {code: lineage[-1].name for code, lineage in lineages().items()}


def named_in(tables: Iterable[pd.DataFrame], names: Mapping[str, str]) -> dict[str, str]:
    """Return the codes that some tables hold, in alphabetical order, each with its name."""
    cells = {
        str(cell)
        for table in tables
        for _, column in table.select_dtypes(exclude="number").items()
        for cell in column.unique()
    }
    taxa = {taxon for cell in cells for taxon in cell.split(" without ")}
    return {code: names[code] for code in sorted(taxa & names.keys())}
