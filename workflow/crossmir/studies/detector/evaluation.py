"""The detector on species, families and kinds of sequence that it never saw.

Families (and genes, genome blocks and Rfam families), species and single hairpins are each dealt into folds
by a hash of their names. The model of a fold trains without all three. Whatever fold 0 holds out by family is
the validation data on which the design was chosen; it is never part of a test.
"""

import numpy as np
import pandas as pd

from crossmir.datasets.taxonomy import species_code
from crossmir.learners.cross_validation import deal_names
from crossmir.models.detector.model import PRIOR_ODDS, Detector, measure, probabilities
from crossmir.models.detector.training import example_weights, fit_detector
from crossmir.seeds import generator
from crossmir.stats.precision import average_precision
from crossmir.studies.detector.baselines import length_and_gc, weighted_vote

FOLDS = 5
VALIDATION_FOLD = 0
METHODS = ("detector", "detector on Ewv24's sample", "Ewv24", "MFE alone", "length + GC")

_HAIRPIN_FOLDS = 20
_CALIBRATION_FOLDS = 10
_PROBABILITY_BINS = (0, 0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 1)


def fold_of(names: pd.Series, seed: int, folds: int = FOLDS) -> pd.Series:
    """Return the fold of each name."""
    return deal_names(names, folds, seed)


def species_of(rows: pd.DataFrame) -> pd.Series:
    """Return the code that starts each id."""
    return rows["id"].map(species_code)


def fit_for_testing(train: pd.DataFrame, seed: int) -> Detector:
    """Fit one member of a detector like the shipped one, on examples that carry their features."""
    return fit_detector(train, seed, members=1, folds=_CALIBRATION_FOLDS)


def split_fold(examples: pd.DataFrame, fold: int, seed: int) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return a fold's training rows, and its test rows with ``new_species`` and ``new_family``."""
    group_folds, species = fold_of(examples["group"], seed), species_of(examples)
    unseen = (fold_of(species, seed) == fold) | (fold_of(examples["id"], seed, _HAIRPIN_FOLDS) == fold)
    held_out = (group_folds == fold) | (examples["real"] & unseen)
    train, test = examples[~held_out], examples[held_out & (group_folds != VALIDATION_FOLD)]
    known = train[train["real"]]
    return train, test.assign(
        new_species=~species_of(test).isin(species_of(known)), new_family=~test["group"].isin(known["group"])
    )


def score_fold(
    examples: pd.DataFrame, precursors: pd.DataFrame, fold: int, baseline_size: int, seed: int
) -> pd.DataFrame:
    """Return each method's scores of what one fold holds out, and the detector's of outside precursors.

    ``examples`` carry their features. Ewv24's SVMs cannot be tuned on all of them, so it gets
    ``baseline_size`` of each class, as does a second detector.
    """
    train, test = split_fold(examples, fold, seed)
    detector, weights = fit_for_testing(train, seed), example_weights(train)
    random = generator(seed, "baseline sample", fold)
    arrivals = pd.Series(random.exponential(size=len(train)) / weights, train.index)
    sample = train[arrivals.groupby(train["real"]).rank() <= baseline_size]
    small = fit_detector(sample, seed, members=FOLDS, folds=FOLDS, weights=np.ones(len(sample)))
    scores = (
        detector.log_ratios(test),
        small.log_ratios(test),
        weighted_vote(sample, test, seed),
        -test["MFE"].to_numpy(float),
        length_and_gc(train, weights, test, seed),
    )
    tested = test[["id", "kind", "group", "real", "represents", "sequence", "new_species", "new_family"]]
    tested = tested.assign(**dict(zip(METHODS, scores, strict=True)))
    outside = precursors[
        (precursors["source"] != "miRBase 21") & (fold_of(precursors["group"], seed) == fold)
    ]
    outside = outside.rename(columns={"source": "kind"}).assign(real=True, new_species=False, new_family=True)
    poly_a = pd.DataFrame({"sequence": ["A" * length for length in range(40, 301, 10)]})
    outside = pd.concat([outside, poly_a.assign(id="poly-A", kind="poly-A", group="poly-A", real=False)])
    outside["detector"] = detector.log_ratios(measure(outside["sequence"].tolist()))
    return pd.concat([tested, outside], ignore_index=True).astype({"new_species": bool, "new_family": bool})


def _with_negatives(scores: pd.DataFrame, chosen: pd.Series) -> pd.DataFrame:
    """Return the chosen positives and all negatives among the rows that every method scored."""
    return scores[(chosen | ~scores["real"]) & scores["Ewv24"].notna()]


def _precision_table(scores: pd.DataFrame) -> pd.DataFrame:
    rows = []
    for new_species in (False, True):
        for new_family in (False, True):
            cell = _with_negatives(
                scores, (scores["new_species"] == new_species) & (scores["new_family"] == new_family)
            )
            weights = example_weights(cell)
            names = ["new" if new else "known" for new in (new_species, new_family)]
            for method in METHODS:
                evidence = average_precision(cell[method], cell["real"], cell["group"], weights, PRIOR_ODDS)
                rows.append((*names, cell["real"].sum(), method, *evidence))
    return pd.DataFrame(
        rows, columns=["species", "family", "positives", "method", "average_precision", "low", "high"]
    )


def _calls_table(scores: pd.DataFrame) -> pd.DataFrame:
    rows = scores[~scores["real"] | scores["new_family"]].assign(
        called=lambda rows: rows["detector"] >= -np.log(PRIOR_ODDS)
    )
    calls = rows.groupby(["real", "kind"])["called"].agg(
        tested="size", percent_called=lambda called: 100 * called.mean()
    )
    return calls.reset_index()


def _calibration_table(scores: pd.DataFrame) -> pd.DataFrame:
    cell = _with_negatives(scores, scores["new_family"])
    real, weights = cell["real"].to_numpy(bool), example_weights(cell, as_found=True)
    weights = np.where(real, weights / real.sum() * PRIOR_ODDS, weights / (~real).sum())
    predicted = probabilities(cell["detector"].to_numpy(), PRIOR_ODDS)
    sums = pd.DataFrame(
        {"rows": 1, "weight": weights, "predicted": weights * predicted, "observed": weights * real}
    )
    sums = (
        sums.groupby(pd.cut(predicted, _PROBABILITY_BINS, include_lowest=True))
        .sum()
        .rename_axis("probability")
    )
    return (
        sums[["rows"]].join(sums[["predicted", "observed"]].div(sums["weight"], axis="index")).reset_index()
    )


def summarise_folds(scores: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Pool the test folds into three tables, all at a prior of 1:10.

    ``precision`` has each method in each cell, against negatives matched to that cell. ``calls`` has the
    share of each kind called a precursor, and ``calibration`` the share of real ones by probability; both on
    new families.
    """
    return {
        "precision": _precision_table(scores),
        "calls": _calls_table(scores),
        "calibration": _calibration_table(scores),
    }
