"""What the accuracy within a species is worth: trivial features, permuted labels, and equal filtering."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from crossmir.datasets.filters import Filters, passed_filters
from crossmir.features.sets import FEATURE_SETS
from crossmir.seeds import derive_seed, generator
from crossmir.stats.intervals import mean_of
from crossmir.studies.lopes.caveats import with_notes
from crossmir.studies.lopes.training import fit_learner

LEARNER = "RF"
REFERENCE_SETS = ("SELECT", "FS4")
"""One set led by energies, and one that sees only the shape of the fold."""

Control = tuple[str, str, Sequence[str], pd.DataFrame]


def _keep(rows: pd.DataFrame, sizes: pd.Series) -> pd.DataFrame:
    """Keep the first rows of each role and class, as many as ``sizes`` gives for the role."""
    return rows[rows.groupby(["role", "real"]).cumcount() < rows["role"].map(sizes)]


def _controls(rows: pd.DataFrame, random: np.random.Generator) -> Iterator[Control]:
    """Yield each control of one repetition: its name, its features' name, the features and the rows."""
    yield "trivial features", "length and GC", ["length", "%G+C"], rows
    yield "trivial features", "MFE", ["MFE"], rows

    permuted, training = rows.copy(), rows["role"] == "train"
    permuted.loc[training, "real"] = random.permutation(rows.loc[training, "real"])
    yield "permuted training labels", REFERENCE_SETS[0], FEATURE_SETS[REFERENCE_SETS[0]], permuted

    passing = rows[rows["passes"]]
    sizes = passing[passing["real"]].groupby("role").size().reindex(["train", "test"], fill_value=0)
    for name in REFERENCE_SETS:
        yield "as in the study", name, FEATURE_SETS[name], rows
        if sizes.all():
            yield "positives filtered too", name, FEATURE_SETS[name], _keep(passing, sizes)
            yield "unfiltered, at that size", name, FEATURE_SETS[name], _keep(rows, sizes)


def run_controls(
    samples: pd.DataFrame, features: pd.DataFrame, species: str, filters: Filters, seed: int
) -> pd.DataFrame:
    """Return a tuned forest's accuracy within the species, in per cent, by control and repetition.

    Filtering drops the real hairpins that fail the negatives' four filters, and as many negatives. That
    shrinks the samples, so unfiltered ones of the same size stand beside them.
    """
    sequences = samples["sequence"]
    places, distinct = sequences.factorize()  # repetitions share many hairpins
    passes = passed_filters(distinct.tolist(), filters).all(axis="columns").to_numpy()[places]
    studied = samples.assign(length=sequences.str.len(), passes=passes).merge(features, on="id")
    results = []
    for repetition, rows in studied.groupby("repetition"):
        for control, label, names, used in _controls(rows, generator(seed, "permute", species, repetition)):
            train, test = used[used["role"] == "train"], used[used["role"] == "test"]
            model = fit_learner(LEARNER, train, names, derive_seed(seed, "control", species, repetition))
            right = model.predict(test[list(names)].to_numpy()) == test["real"]
            results.append((species, repetition, control, label, len(train) // 2, 100 * right.mean()))
    return pd.DataFrame(
        results, columns=["species", "repetition", "control", "features", "train_size", "accuracy"]
    )


def summarise_controls(results: pd.DataFrame, species: pd.DataFrame, alpha: float) -> dict[str, pd.DataFrame]:
    """Return the tables ``by_species`` and ``overall``, the mean over species with its interval."""
    controls = ["control", "features"]
    by_species = results.groupby([*controls, "species"], sort=False)[["train_size", "accuracy"]].mean()
    overall = []
    for (control, features), rows in by_species.groupby(level=controls, sort=False):
        accuracy = mean_of(rows["accuracy"], alpha)
        overall.append(
            {
                "control": control,
                "features": features,
                "train_size": rows["train_size"].mean(),
                "accuracy": accuracy.estimate,
                "low": accuracy.low,
                "high": accuracy.high,
            }
        )
    return {
        "by_species": with_notes(by_species.reset_index(), species),
        "overall": pd.DataFrame(overall),
    }
