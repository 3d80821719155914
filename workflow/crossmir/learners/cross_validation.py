"""Ways to deal rows into folds, numbered from 0. They differ in what they keep together and what even."""

import warnings

import numpy as np
import pandas as pd
from numpy.typing import NDArray
lazy from sklearn.model_selection import StratifiedGroupKFold

from crossmir.seeds import derive_seed


def deal_rows(positive: NDArray, folds: int, seed: int) -> NDArray[np.int64]:
    """Return each row's fold. The classes are shuffled and dealt in turn, so they may be of any size."""
    shuffled = np.random.default_rng(seed).permutation(len(positive))
    dealt = np.empty(len(positive), np.int64)
    dealt[shuffled[np.argsort(positive[shuffled], kind="stable")]] = np.arange(len(positive)) % folds
    return dealt


def deal_groups(groups: pd.Series, positive: pd.Series, folds: int, seed: int) -> NDArray[np.int64]:
    """Return each row's fold. Groups stay whole, and those that hold positives are dealt evenly."""
    has_positive = positive.groupby(groups.to_numpy()).any()
    order = sorted(has_positive.index, key=lambda group: (has_positive[group], derive_seed(seed, group)))
    return groups.map({group: number % folds for number, group in enumerate(order)}).to_numpy()


def deal_groups_by_class(groups: pd.Series, classes: pd.Series, folds: int, seed: int) -> NDArray[np.int64]:
    """Return each row's fold. Groups stay whole, and each class is spread as evenly as they allow."""
    dealer, dealt = (
        StratifiedGroupKFold(folds, shuffle=True, random_state=seed),
        np.empty(len(groups), np.int64),
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")  # it is then absent from some folds
        for fold, (_, rows) in enumerate(dealer.split(groups, classes, groups)):
            dealt[rows] = fold
    return dealt


def deal_names(names: pd.Series, folds: int, seed: int) -> pd.Series:
    """Return each name's fold, which is the same whatever other names there are."""
    return names.map({name: derive_seed(seed, "fold", name) % folds for name in names.unique()})
