"""The marks on species whose data depart from the paper's design, and their legend."""

import pandas as pd

STAND_IN, SHRUNK = "†", "‡"


def marked_codes(species: pd.DataFrame) -> dict[str, str]:
    """Return each species' code with its marks, in display order."""
    return {
        row.species: row.species + STAND_IN * (not row.own_cds) + SHRUNK * row.shrunk
        for row in species.itertuples()
    }


def marks_legend(species: pd.DataFrame) -> list[str]:
    """Return a sentence for each mark in use. It names the species, so it serves pooled results too."""
    stand_ins = [
        f"{row.species}\N{NO-BREAK SPACE}({row.cds_from})" for row in species.itertuples() if not row.own_cds
    ]
    shrunk = [
        f"{row.species}\N{NO-BREAK SPACE}({row.train_size})" for row in species.itertuples() if row.shrunk
    ]
    meanings = {
        f"{STAND_IN} Pseudo hairpins cut from another species' CDS": stand_ins,
        f"{SHRUNK} Smaller training set (hairpins per class)": shrunk,
    }
    return [f"{meaning}: {', '.join(codes)}." for meaning, codes in meanings.items() if codes]
