"""Our Tables 3 and 4 beside the paper's."""

import pandas as pd

from crossmir.stats.intervals import correlation_of, mean_of
from crossmir.studies.lopes.caveats import with_notes
from crossmir.studies.lopes.claims import species_scopes


def _side_by_side(ours: pd.DataFrame, published: pd.DataFrame, key: str, top: str) -> pd.DataFrame:
    def summary(table: pd.DataFrame) -> pd.DataFrame:
        table = table.set_index(key)
        clusters = table.filter(regex=r"^[Cc]\d+$").count(axis="columns").astype("Int64")
        return pd.DataFrame({"top": table[top], "range": table["range"], "clusters": clusters})

    both = summary(ours).join(summary(published).add_prefix("paper_"))
    both["difference"] = both["top"] - both["paper_top"]
    order = ["top", "paper_top", "difference", "range", "paper_range", "clusters", "paper_clusters"]
    return both[order].reset_index()


def _agreement(table: str, scope: str, rows: pd.DataFrame, alpha: float) -> dict[str, str | float]:
    bias, correlation = (
        mean_of(rows["difference"], alpha),
        correlation_of(rows["top"], rows["paper_top"], alpha),
    )
    return {
        "table": table,
        "scope": scope,
        "compared": rows["difference"].count(),
        "mean_absolute_difference": rows["difference"].abs().mean(),
        **dict(zip(("mean_difference", "difference_low", "difference_high"), bias, strict=True)),
        **dict(zip(("correlation", "correlation_low", "correlation_high"), correlation, strict=True)),
    }


def compare_with_paper(
    table3: pd.DataFrame,
    table4: pd.DataFrame,
    paper_table3: pd.DataFrame,
    paper_table4: pd.DataFrame,
    species: pd.DataFrame,
    alpha: float,
) -> dict[str, pd.DataFrame]:
    """Return ``by_species``, ``by_classifier`` and the ``agreement`` of their top clusters' mean accuracy."""
    by_species = _side_by_side(table3, paper_table3, "species", "C1")
    by_classifier = _side_by_side(table4, paper_table4, "classifier", "c1")
    agreement = [
        _agreement("Table 3", scope, by_species[by_species["species"].isin(chosen["species"])], alpha)
        for scope, chosen in species_scopes(species).items()
    ]
    return {
        "by_species": with_notes(by_species, species),
        "by_classifier": by_classifier,
        "agreement": pd.DataFrame([*agreement, _agreement("Table 4", "all species", by_classifier, alpha)]),
    }
