"""From predictions to counts of right and wrong calls, which are small enough to pool."""

from collections.abc import Sequence

import pandas as pd

from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS


def count_calls(
    predictions: pd.DataFrame, by: Sequence[str] = ("test_species", "repetition")
) -> pd.DataFrame:
    """Return tp, fn, tn and fp for each group of rows and each classifier that has a column."""
    calls = predictions[[name for name in ALL_CLASSIFIERS if name in predictions]].rename_axis(
        columns="classifier"
    )
    real = predictions[["real"]].to_numpy()
    outcomes = {"tp": calls & real, "fn": ~calls & real, "tn": ~calls & ~real, "fp": calls & ~real}
    groups = [predictions[column] for column in by]
    counts = {name: hits.groupby(groups, sort=False).sum().stack() for name, hits in outcomes.items()}
    return pd.DataFrame(counts).reset_index()
