"""What sets a species' data apart from the paper's design, said in every table that names the species."""

import pandas as pd


def species_notes(species: pd.DataFrame) -> pd.Series:
    """Return each species' caveats in words, by code; the text is empty if it has none."""
    notes = {}
    for row in species.itertuples():
        stand_in = [] if row.own_cds else [f"negatives from {row.cds_from} CDS"]
        shrunk = [f"trained on {row.train_size} + {row.train_size}"] if row.shrunk else []
        notes[row.species] = "; ".join(stand_in + shrunk)
    return pd.Series(notes)


def with_notes(table: pd.DataFrame, species: pd.DataFrame) -> pd.DataFrame:
    """Add a ``note`` for the column ``species``, a ``test_note`` for ``test_species``, and so on."""
    notes = species_notes(species)
    columns = [column for column in table if column.endswith("species")]
    return table.assign(**{name.removesuffix("species") + "note": table[name].map(notes) for name in columns})
