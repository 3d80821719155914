"""A detector from a user's own precursors, with an estimate of how good it is."""

import logging
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from crossmir.datasets.families import assign_families
from crossmir.errors import DataError
from crossmir.learners.cross_validation import deal_groups
from crossmir.models.detector.decoys import mask_known
from crossmir.models.detector.examples import (
    PRECURSOR,
    VARIED,
    gene_sample,
    negative_examples,
    positive_examples,
)
from crossmir.models.detector.model import (
    MAX_LENGTH,
    MIN_LENGTH,
    PRIOR_ODDS,
    Detector,
    load_detector,
    measure,
)
from crossmir.models.detector.prediction import refusal
from crossmir.models.detector.training import example_weights, fit_detector
from crossmir.models.known import describe_known
from crossmir.parallel import available_cores
from crossmir.sequences.fasta import Record
from crossmir.stats.precision import average_precision

FEWEST_FAMILIES = 25
MOST_EXAMPLES = 100_000

_GIVEN = "given negative"
_FROM_CDS = ("CDS hairpin", "CDS stem-loop")
_FOLDS = 5
_CDS_BASES = 2_000_000
_LONGEST_CDS = 200_000  # twice that of titin
_FLANK = 10
_POSITIVE_ROWS = 1500  # small sets get more copies with varied ends, up to about this many rows

logger = logging.getLogger(__name__)


class Trained(NamedTuple):
    """A detector, and its cross-validated performance beside the shipped one's."""

    detector: Detector
    estimate: pd.DataFrame


def _usable(records: Iterable[Record], what: str) -> pd.DataFrame:
    table = pd.DataFrame(
        [(record.id, record.sequence) for record in records], columns=["id", "sequence"], dtype="str"
    )
    if len(table) > MOST_EXAMPLES:
        raise DataError(
            f"{len(table):,} {what} are over the limit of {MOST_EXAMPLES:,}; give a random sample"
        )
    fitting = table[table["sequence"].map(refusal).eq("")]
    kept = fitting.drop_duplicates("sequence").sort_values("sequence")
    if len(kept) < len(table):
        logger.warning(
            "left out of the %s %s: %s outside %s to %s nt or largely ambiguous, and %s repeated",
            *(len(table), what, len(table) - len(fitting), MIN_LENGTH, MAX_LENGTH, len(fitting) - len(kept)),
        )
    return kept


def _given_examples(positives: Iterable[Record], negatives: Iterable[Record] | None) -> pd.DataFrame:
    classes = [_usable(positives, "positives").assign(real=True, kind=PRECURSOR)]
    if negatives is not None:
        classes.append(_usable(negatives, "negatives").assign(real=False, kind=_GIVEN))
    given = pd.concat(classes, ignore_index=True)
    if len(both := given[given["sequence"].duplicated()]):
        raise DataError(
            f"{len(both)} sequences, such as {both['id'].iloc[0]!r}, are in both classes; keep each in one"
        )
    families = assign_families(given["id"].tolist(), given["sequence"].tolist())
    given = given.assign(group=[f"family {number}" for number in families], represents=1.0)
    for real, what in [(True, "positives"), (False, "negatives")][: len(classes)]:
        if (count := given.loc[given["real"] == real, "group"].nunique()) < FEWEST_FAMILIES:
            raise DataError(
                f"the {what} hold {count} unrelated sequences of {MIN_LENGTH} to {MAX_LENGTH:,} nt, "
                f"and training needs {FEWEST_FAMILIES}; add those of related species"
            )
    return given


def _genes(cds: Iterable[Record]) -> Iterator[Record]:
    for record in cds:
        if len(record.sequence) > _LONGEST_CDS:
            raise DataError(
                f"{record.id[:80]!r} is a contig by its length; give coding sequences, not a genome"
            )
        yield record


def _with_varied_ends(rows: pd.DataFrame, copies: int, seed: int) -> pd.DataFrame:
    # The mature miRNA may lie anywhere on the stem, so all but the very ends counts as one.
    matures = ([sequence[_FLANK:-_FLANK]] for sequence in rows["sequence"])
    return positive_examples(rows[["id", "group", "sequence"]], matures, copies, seed)


def _fit(examples: pd.DataFrame, rows: NDArray[np.bool_], members: int, seed: int) -> Detector:
    with threadpool_limits(1):  # these fits are too small to gain from threads of their own
        return fit_detector(examples[rows], seed, members=members, folds=_FOLDS)


def _fit_and_cross_validate(examples: pd.DataFrame, seed: int, threads: int) -> tuple[Detector, NDArray]:
    """Return the detector of all examples, and each example's score from one that did not see its group."""
    folds, scores = (
        deal_groups(examples["group"], examples["real"], _FOLDS, seed + 1),
        np.empty(len(examples)),
    )
    fits = [(np.ones(len(examples), bool), _FOLDS), *((folds != fold, 1) for fold in range(_FOLDS))]
    # Processes, because scikit-learn's fits hold the GIL. The first is half the work, so more would idle.
    detector, *partial = Parallel(min(threads, 2))(delayed(_fit)(examples, *fit, seed) for fit in fits)
    for fold, without_fold in enumerate(partial):
        scores[folds == fold] = without_fold.log_ratios(examples[folds == fold])
    return detector, scores


def _estimate(examples: pd.DataFrame, own: NDArray, judged: pd.Series) -> pd.DataFrame:
    test, rows = examples[judged], []
    real, weights = test["real"].to_numpy(), example_weights(test)
    for name, scores in (
        ("yours, cross-validated", own[judged]),
        ("shipped", load_detector().log_ratios(test)),
    ):
        called = scores >= -np.log(PRIOR_ODDS)
        evidence = average_precision(scores, real, test["group"], weights, PRIOR_ODDS)
        rows.append((name, real.sum(), (~real).sum(), *evidence, called[real].mean(), called[~real].mean()))
    columns = ["positives", "negatives", "average_precision", "low", "high", "recall", "false_positive_rate"]
    return pd.DataFrame(rows, columns=["model", *columns])


def train_detector(
    positives: Iterable[Record],
    negatives: Iterable[Record] | None,
    cds: Iterable[Record] | None,
    seed: int,
    threads: int | None = None,
) -> Trained:
    """Train on the positives, and on given negatives, hairpins cut from coding sequences, or both.

    The estimate is on the positives as given, against those negatives, at a prior of 1:10. Each family, with
    all that was made from it, stays on one side of every split.
    """
    if negatives is None and cds is None:
        raise DataError("give negatives, or coding sequences to cut them from")
    given = _given_examples(positives, negatives)
    precursors = given[given["real"]]
    copies = int(np.clip(_POSITIVE_ROWS // len(precursors), 1, 8))
    varied = _with_varied_ends(precursors, copies, seed)
    genes = (
        [] if cds is None else mask_known(gene_sample(_genes(cds), _CDS_BASES, seed), precursors["sequence"])
    )
    made = negative_examples(varied, seed, cds=genes)
    from_cds = made["kind"].isin(_FROM_CDS)
    if cds is not None and (count := made.loc[from_cds, "group"].nunique()) < FEWEST_FAMILIES:
        raise DataError(
            f"only {count} coding sequences gave hairpins, and training needs {FEWEST_FAMILIES}; "
            "give more genes"
        )
    parts = [varied, made]
    if negatives is not None:  # their ends vary too, or varied ends would mark the positives
        false = _with_varied_ends(given[~given["real"]], 1, seed).assign(real=False)
        parts.append(false.replace({"kind": {PRECURSOR: _GIVEN, VARIED: f"{_GIVEN} with varied ends"}}))
    examples = pd.concat(parts, ignore_index=True)
    examples = examples.join(measure(examples["sequence"].tolist()))
    judged = examples["kind"].isin([PRECURSOR, _GIVEN, *_FROM_CDS])
    detector, scores = _fit_and_cross_validate(examples, seed, threads or available_cores())
    estimate = _estimate(examples, scores, judged)
    seen = describe_known(precursors["sequence"].tolist())["nearest"].ne("").sum()
    estimate["note"] = ["", f"optimistic: it trained on relatives of {seen} of the positives" if seen else ""]
    return Trained(
        detector._replace(card=detector.card | {"estimate": estimate.to_dict("records")}), estimate
    )
