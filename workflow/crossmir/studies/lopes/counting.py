"""From predictions to counts of calls and measures of ranking, which are small enough to pool."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from crossmir.stats.ranking import aurocs, average_precisions

TEST_SAMPLE = ("test_species", "repetition")
RANKING_MEASURES = ["auroc", "average_precision"]


def count_calls(predictions: pd.DataFrame, by: Sequence[str] = TEST_SAMPLE) -> pd.DataFrame:
    """Return tp, fn, tn and fp for each group of rows and each column of calls, which are true or false."""
    calls = predictions.drop(columns=["real", *by]).select_dtypes(bool).rename_axis(columns="classifier")
    real = predictions[["real"]].to_numpy()
    outcomes = {"tp": calls & real, "fn": ~calls & real, "tn": ~calls & ~real, "fp": calls & ~real}
    groups = [predictions[column] for column in by]
    counts = {name: hits.groupby(groups, sort=False).sum().stack() for name, hits in outcomes.items()}
    return pd.DataFrame(counts).reset_index()


def measure_tests(predictions: pd.DataFrame, scores: pd.DataFrame) -> pd.DataFrame:
    """Return the counts, AUROC and average precision of each classifier on each test sample.

    The tables have the same rows. ``scores`` has only a column for each classifier.
    """
    values, real = scores.to_numpy(float), predictions["real"].to_numpy()
    samples = predictions.groupby(list(TEST_SAMPLE)).indices
    measured = [
        np.column_stack([aurocs(values[rows], real[rows]), average_precisions(values[rows], real[rows])])
        for rows in samples.values()
    ]
    keys = [*TEST_SAMPLE, "classifier"]
    index = pd.MultiIndex.from_tuples([(*sample, name) for sample in samples for name in scores], names=keys)
    return count_calls(predictions).join(pd.DataFrame(np.vstack(measured), index, RANKING_MEASURES), on=keys)


def measure_method(name: str, results: pd.DataFrame) -> pd.DataFrame:
    """Return :func:`measure_tests` for each ``train_species`` of a table of ``score`` and ``call``."""
    return pd.concat(
        measure_tests(rows, rows["score"].to_frame("call")).assign(classifier=name, train_species=species)
        for species, rows in results.groupby("train_species", sort=False)
    )
