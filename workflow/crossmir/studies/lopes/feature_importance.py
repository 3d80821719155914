"""Which features matter in which species: Figures 4 and 5."""

from collections.abc import Iterable

import pandas as pd

from crossmir.studies.lopes.caveats import with_notes


def compare_importance(forests: Iterable[pd.DataFrame], species: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Compare species by their forests' permutation importances FI, given by repetition and feature.

    `forests` follows the order of `species`. FI is averaged over repetitions, then rescaled in the species to
    RFI = 100 (FI - min FI) / (max FI - min FI). A species whose features all tie has none.

    Returns
    -------
    importance
        ``importance`` and ``relative_importance`` by species and feature.
    ranking
        The features by decreasing mean RFI, with their least and greatest, and how many species they lead in.
    correlation
        Pearson's correlation of RFI, for each pair of species.
    """
    mean = pd.DataFrame(
        {
            code: table.groupby("feature", sort=False)["importance"].mean()
            for code, table in zip(species["species"], forests, strict=True)
        }
    ).rename_axis(columns="species")
    relative = 100 * ((mean - mean.min()) / (mean.max() - mean.min()))
    importance = pd.DataFrame({"importance": mean.T.stack(), "relative_importance": relative.T.stack()})
    ranking = relative.agg(["mean", "min", "max"], axis=1).add_suffix("_rfi")
    ranking["leads_in"] = (relative == 100).sum(axis=1)
    correlation = relative.corr().rename_axis(columns="other_species").stack().rename("correlation")
    return {
        "importance": with_notes(importance.reset_index(), species),
        "ranking": ranking.sort_values("mean_rfi", ascending=False, kind="stable").reset_index(),
        "correlation": with_notes(correlation.reset_index(), species),
    }
