"""Balanced Monte Carlo rounds under either protocol, and the forest that is tested in each."""

from collections.abc import Iterator
from itertools import cycle
from typing import NamedTuple

import numpy as np
import pandas as pd

from crossmir.errors import DataError
from crossmir.learners.forest import forest_calls
from crossmir.seeds import derive_seed, generator
from crossmir.studies.yousef.design import NO_FOLD, STRICT


class Round(NamedTuple):
    """One split. `train` and `test` hold row numbers: a line of positives and an equal line of negatives."""

    number: int
    fold: int
    train: np.ndarray
    test: np.ndarray
    seed: int


def join_classes(positives: pd.DataFrame, negatives: pd.DataFrame, protocol: str) -> pd.DataFrame:
    """Return the hairpins that a protocol keeps of two taxa, with the column positive."""
    both = pd.concat([positives.assign(positive=True), negatives.assign(positive=False)])
    return both[both[protocol]].reset_index(drop=True)


def draw_rounds(
    hairpins: pd.DataFrame, names: tuple[str, str], protocol: str, count: int, folds: int, seed: int
) -> Iterator[Round]:
    """Yield splits of joined classes that test on about one part in `folds`.

    The published style splits at random. Strict rounds take the folds in turn, test within one and train on
    the others; they skip a fold that holds none or all of a taxon.
    """
    positive, fold_of = hairpins["positive"].to_numpy(), hairpins["fold"].to_numpy()
    classes = [np.flatnonzero(positive), np.flatnonzero(~positive)]
    if protocol == STRICT:
        held = [set(fold_of[rows].tolist()) for rows in classes]
        turns = sorted(held[0] & held[1]) if min(map(len, held)) > 1 else []
    else:
        turns = [NO_FOLD] if min(map(len, classes)) > 1 else []
    if not turns:
        raise DataError(
            f"{names[0]} ({len(classes[0])} hairpins) and {names[1]} ({len(classes[1])}) have too few "
            "unrelated hairpins to train on some and test on others; compare a larger clade."
        )
    for number, fold in zip(range(1, count + 1), cycle(turns)):
        identity = (*names, protocol, number)
        rng = generator(seed, "round", *identity)
        if protocol == STRICT:
            test = _balanced([rows[fold_of[rows] == fold] for rows in classes], rng)
            train = _balanced([rows[fold_of[rows] != fold] for rows in classes], rng)
        else:
            drawn = _balanced(classes, rng)
            test, train = np.hsplit(drawn, [max(1, round(drawn.shape[1] / folds))])
        yield Round(number, fold, train, test, derive_seed(seed, "forest", *identity))


def _balanced(classes: list[np.ndarray], rng: np.random.Generator) -> np.ndarray:
    size = min(map(len, classes))
    return np.stack([rng.permutation(rows)[:size] for rows in classes])


def count_calls(train: np.ndarray, test: np.ndarray, trees: int, seed: int) -> dict[str, int]:
    """Fit a forest and return its tp, fn, tn and fp. Arrays are indexed by class, hairpin and feature."""
    labels = np.repeat([True, False], train.shape[1])
    # Ties go to the negative class, which costs the one class what it gains the other.
    calls = forest_calls(np.concatenate(train), labels, np.concatenate(test), trees, seed)
    tp, fp = calls.reshape(2, -1).sum(axis=1).tolist()
    return {"tp": tp, "fn": test.shape[1] - tp, "tn": test.shape[1] - fp, "fp": fp}
