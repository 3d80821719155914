"""The rankings of features by information gain, and the share of information-theoretic ones (Figure 1)."""

import pandas as pd

from crossmir.studies.yousef.design import FEATURE_SETS, INFORMATION

_KEYS = ["protocol", "positive", "negative"]


def rank_features(gains: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Return ``ranking`` (k-mers and IT features), ``motif_ranking`` (k-mers and motifs) and ``leaders``.

    Features are ranked by their mean gain over the rounds. ``it_share`` is the percentage of IT features
    from the top down to a rank, and ``leaders`` holds the ten features with the best mean rank.
    """
    ranking = _ranking(gains, "kmers+it")
    found = (ranking["family"] == INFORMATION).groupby([ranking[key] for key in _KEYS]).cumsum()
    mean_ranks = ranking.groupby(["protocol", "feature"], sort=False)["rank"].mean().reset_index()
    leaders = {
        protocol: rows.nsmallest(10, "rank")["feature"].tolist()
        for protocol, rows in mean_ranks.groupby("protocol", sort=False)
    }
    return {
        "ranking": ranking.assign(it_share=100 * found / ranking["rank"]),
        "motif_ranking": _ranking(gains, "kmers+motifs"),
        "leaders": pd.DataFrame(leaders).rename(lambda row: row + 1).rename_axis("rank").reset_index(),
    }


def _ranking(gains: pd.DataFrame, feature_set: str) -> pd.DataFrame:
    rows = gains[gains["family"].isin(FEATURE_SETS[feature_set])]
    grouped = rows.groupby(_KEYS, sort=False)
    ranked = rows.assign(
        order=grouped.ngroup(), rank=grouped["gain"].rank("first", ascending=False).astype(int)
    )
    return ranked.sort_values(["order", "rank"], ignore_index=True).drop(columns="order")
