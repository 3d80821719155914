"""Whether the three learners fail on the same hairpins: Figures 6 and 7."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from crossmir.studies.lopes.caveats import with_notes
from crossmir.studies.lopes.classifiers import ALL_SETS, LEARNERS

# Each kind of error, by the learners that make it while the others do not.
ERRORS = {
    "e1": ("SVM",),
    "e2": ("RF",),
    "e3": ("J48",),
    "e4": ("SVM", "RF"),
    "e5": ("SVM", "J48"),
    "e6": ("RF", "J48"),
    "e7": ("SVM", "RF", "J48"),
}


def read_own_predictions(path: str | Path, code: str) -> pd.DataFrame:
    """Read only those of a training species' predictions that are on its own test hairpins."""
    return pd.read_parquet(path, filters=[("test_species", "==", code)])


def attribute_errors(predictions: Iterable[pd.DataFrame], species: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Count the exclusive errors e1 to e7 of each feature set, from each species' predictions on itself.

    `predictions` follows the order of `species`. Returns the tables ``by_species`` and ``pooled``, with each
    error's ``count``, its percentage of all errors, and its percentage of the hairpins ``tested``.
    """
    counts = pd.DataFrame(
        (feature_set, code, error, " + ".join(ERRORS[error]), count, len(own))
        for code, own in zip(species["species"], predictions, strict=True)
        for feature_set in ALL_SETS
        for error, count in _count_errors(own, feature_set).items()
    ).set_axis(["feature_set", "species", "error", "learners", "count", "tested"], axis=1)
    pooled = counts.groupby(["feature_set", "error", "learners"], sort=False)[["count", "tested"]].sum()
    return {
        "by_species": with_notes(_with_percentages(counts, ["feature_set", "species"]), species),
        "pooled": _with_percentages(pooled.reset_index(), ["feature_set"]),
    }


def _count_errors(predictions: pd.DataFrame, feature_set: str) -> dict[str, int]:
    calls = predictions[[f"{feature_set}-{learner}" for learner in LEARNERS]].to_numpy()
    wrong = calls != predictions[["real"]].to_numpy()
    return {error: (wrong == np.isin(LEARNERS, who)).all(axis=1).sum() for error, who in ERRORS.items()}


def _with_percentages(counts: pd.DataFrame, within: list[str]) -> pd.DataFrame:
    return counts.assign(
        percent_of_errors=100 * counts["count"] / counts.groupby(within)["count"].transform("sum"),
        percent_of_tested=100 * counts["count"] / counts["tested"],
    )
