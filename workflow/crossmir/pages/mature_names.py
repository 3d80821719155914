"""Which of a candidate's known matures lies on which arm."""

import pandas as pd

from crossmir.datasets.reference import Reference


def with_mature_names(table: pd.DataFrame, reference: Reference) -> pd.DataFrame:
    """Add ``name_5p`` and ``name_3p``: the name in ``mature`` that has the 5' end of that arm's mature."""
    listed = table["mature"].fillna("").str.split(",")
    named = reference.matures[reference.matures["id"].isin(listed.explode())]
    sequences = named.groupby("id")["sequence"].unique().to_dict()

    def name_of(mature: str, names: list[str]) -> str:
        fitting = (
            name
            for name in names
            for known in sequences.get(name, ())
            if mature and (known.startswith(mature) or mature.startswith(known))
        )
        return next(fitting, "")

    by_arm = {
        arm: list(map(name_of, table[f"mature_{arm}"].fillna(""), listed, strict=True))
        for arm in ("5p", "3p")
    }
    return table.assign(name_5p=by_arm["5p"], name_3p=by_arm["3p"])
