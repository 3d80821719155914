"""From the rounds of comparisons to the paper's tables."""

from collections.abc import Iterable

import pandas as pd

from crossmir.stats.metrics import classification_metrics
from crossmir.studies.yousef.design import FEATURE_SETS, PROTOCOLS, STRICT
from crossmir.studies.yousef.taxa import Experiment, Side

PAIR = ["positive", "negative"]
_KEYS = ["protocol", *PAIR, "feature_set"]


def describe_taxa(sides: Iterable[Side], hairpins: Iterable[pd.DataFrame]) -> pd.DataFrame:
    """Return each taxon's number of hairpins in the release, dropped as ambiguous, and kept by protocol."""
    return pd.DataFrame(
        {
            "taxon": side.name,
            "hairpins": len(table),
            **table[["ambiguous", *PROTOCOLS]].sum(),
            "near_copy_groups": table["group"].nunique(),
            "species_count": table["species"].nunique(),
        }
        for side, table in zip(sides, hairpins, strict=True)
    )


def summarise_rounds(counts: pd.DataFrame) -> pd.DataFrame:
    """Return the mean of six measures, their SD between rounds, and the SD between the folds' means.

    All but the MCC are percentages. Precision leaves out the rounds with no positive call.
    """
    metrics = classification_metrics(counts)
    metrics[metrics.columns.drop("mcc")] *= 100
    rounds = pd.concat([counts, metrics], axis=1)
    names = list(metrics)
    grouped = rounds.groupby(_KEYS, sort=False)
    by_fold = rounds.groupby([*_KEYS, "fold"], sort=False)[names].mean().groupby(_KEYS, sort=False)
    spreads = {"": grouped[names].mean(), "_sd": grouped[names].std(), "_fold_sd": by_fold.std()}
    table = grouped[["positive_hairpins", "negative_hairpins"]].first()
    return table.assign(
        train_size=grouped["train_size"].mean(),
        folds=by_fold.size().where(table.index.get_level_values("protocol") == STRICT),
        **{name + suffix: values[name] for name in names for suffix, values in spreads.items()},
        motif_shift=grouped["motif_shift"].mean(),
    ).reset_index()


def tabulate(experiment: Experiment, counts: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Return an experiment's ``measures``, and its ``table`` of accuracy with the protocols side by side.

    ``clade`` is the smallest negative taxon under ``also`` that holds the row's; ``in_mean`` marks the grid.
    """
    pooled = sorted((pair.negative for pair in experiment.also), key=lambda side: len(side.species))
    about = pd.DataFrame(
        {
            "positive": pair.positive.name,
            "negative": pair.negative.name,
            "in_mean": pair in experiment.grid,
            "clade": next(
                (side.name for side in pooled if {*pair.negative.species} <= {*side.species}), None
            ),
            "distance": pair.distance,
        }
        for pair in experiment.comparisons
    )
    measures = about.merge(summarise_rounds(counts), on=PAIR)
    return {"table": _side_by_side(measures), "measures": measures}


def _side_by_side(measures: pd.DataFrame) -> pd.DataFrame:
    grid = measures[measures["in_mean"]]
    means = grid.groupby(["protocol", "positive", "feature_set"], sort=False)["accuracy"].mean().reset_index()
    rows = pd.concat([grid, means.assign(negative="(mean)"), measures[~measures["in_mean"]]])
    wide = rows.pivot_table("accuracy", PAIR, ["protocol", "feature_set"], sort=False)
    table = pd.DataFrame(
        {f"{protocol} {name}": wide[protocol, name] for protocol in PROTOCOLS for name in FEATURE_SETS}
    )
    return table.loc[pd.MultiIndex.from_frame(rows[PAIR].drop_duplicates())].reset_index()
