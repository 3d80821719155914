"""Fit one species' classifiers on each repetition's training sample."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from crossmir.features.sets import FEATURE_SETS
from crossmir.learners.c45 import ValidatedC45
from crossmir.learners.forest import TunedForest
from crossmir.learners.svm import TunedSVM
from crossmir.seeds import derive_seed
from crossmir.studies.lopes.classifiers import SINGLE_CLASSIFIERS, split_name

Learner = TunedSVM | TunedForest | ValidatedC45
Models = dict[int, dict[str, Learner]]
"""Fitted classifiers by repetition, then by name."""

_LEARNERS: dict[str, type[Learner]] = {"SVM": TunedSVM, "RF": TunedForest, "J48": ValidatedC45}


def fit_learner(learner: str, rows: pd.DataFrame, features: Sequence[str], seed: int) -> Learner:
    """Fit and tune one of ``LEARNERS`` on rows that hold the features and ``real``."""
    return _LEARNERS[learner](random_state=seed).fit(rows[list(features)].to_numpy(), rows["real"].to_numpy())


def _training_samples(samples: pd.DataFrame, features: pd.DataFrame) -> Iterable[tuple[int, pd.DataFrame]]:
    return samples.query("role == 'train'").merge(features, on="id").groupby("repetition")


def fit_classifiers(
    samples: pd.DataFrame,
    features: pd.DataFrame,
    species: str,
    seed: int,
    classifiers: Sequence[str] = SINGLE_CLASSIFIERS,
) -> Models:
    """Fit every classifier in every repetition; no test row is read."""
    models: Models = {}
    for repetition, rows in _training_samples(samples, features):
        models[repetition] = {}
        for name in classifiers:
            feature_set, learner = split_name(name)
            own_seed = derive_seed(seed, "fit", species, repetition, name)
            models[repetition][name] = fit_learner(learner, rows, FEATURE_SETS[feature_set], own_seed)
    return models


def feature_importance(
    samples: pd.DataFrame, features: pd.DataFrame, species: str, seed: int
) -> pd.DataFrame:
    """Return each repetition's out-of-bag permutation importance, in a forest on all 85 features."""
    names = list(FEATURE_SETS["unique85"])
    tables = []
    for repetition, rows in _training_samples(samples, features):
        values, real = rows[names].to_numpy(np.float32), rows["real"].to_numpy()
        forest = TunedForest(derive_seed(seed, "importance", species, repetition)).fit(values, real)
        importance = forest.permutation_importance(values, real)
        tables.append(pd.DataFrame({"repetition": repetition, "feature": names, "importance": importance}))
    return pd.concat(tables, ignore_index=True)
