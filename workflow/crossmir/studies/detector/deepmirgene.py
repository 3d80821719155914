"""The detector's design on the benchmark of deepMiRGene (Park et al. 2017), trained on that data alone."""

from collections.abc import Iterable, Iterator, Mapping

import numpy as np
import pandas as pd
from sklearn.model_selection import StratifiedKFold

from crossmir.models.detector.model import measure
from crossmir.models.detector.training import fit_detector
from crossmir.sequences.fasta import Record
from crossmir.stats.precision import average_precision
from crossmir.studies.detector.baselines import length_and_gc

_FOLDS = 5
_MEMBERS, _MEMBER_FOLDS = 2, 20


def _examples(positives: Iterable[Record], negatives: Iterable[Record]) -> pd.DataFrame:
    rows = [
        (record.sequence, real)
        for real, records in ((True, positives), (False, negatives))
        for record in records
    ]
    table = pd.DataFrame(rows, columns=["sequence", "real"])
    table = table.assign(group=table["sequence"], kind="benchmark", represents=1.0)
    return table.join(measure(table["sequence"].tolist()))


def _scores(train: pd.DataFrame, test: pd.DataFrame, seed: int) -> pd.DataFrame:
    # Unweighted, as in the benchmark: its classes differ in length, and published figures profit from that.
    detector = fit_detector(train, seed, members=_MEMBERS, folds=_MEMBER_FOLDS, weights=np.ones(len(train)))
    scores = {"detector": detector.log_ratios(test), "length + GC": length_and_gc(train, None, test, seed)}
    return test[["real", "group"]].assign(**scores)


def _cross_validated(examples: pd.DataFrame, seed: int) -> Iterator[pd.DataFrame]:
    for train, test in StratifiedKFold(_FOLDS, shuffle=True, random_state=seed).split(
        examples, examples["real"]
    ):
        yield _scores(examples.iloc[train], examples.iloc[test], seed)


def run_benchmark(files: Mapping[str, Iterable[Record]], seed: int) -> pd.DataFrame:
    """Return average precision, given the files ``whole_pos``, ``whole_neg``, ``human_pos`` and so on."""
    whole, human, new = (
        _examples(files[f"{name}_pos"], files[f"{name}_neg"]) for name in ("whole", "human", "new")
    )
    tests = {
        "cross-species, 5-fold CV": pd.concat(_cross_validated(whole, seed)),
        "human, 5-fold CV": pd.concat(_cross_validated(human, seed)),
        "new, trained on cross-species": _scores(whole, new, seed),
    }
    tests["new, without the sequences in training"] = tests["new, trained on cross-species"][
        ~new["sequence"].isin(whole["sequence"])
    ]
    rows = [
        (
            name,
            method,
            scores["real"].sum(),
            (~scores["real"]).sum(),
            *average_precision(scores[method], scores["real"], scores["group"]),
        )
        for name, scores in tests.items()
        for method in ("detector", "length + GC")
    ]
    return pd.DataFrame(
        rows, columns=["test", "method", "positives", "negatives", "average_precision", "low", "high"]
    )
