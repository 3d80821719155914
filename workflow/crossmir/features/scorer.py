"""The table of ``crossmir features``."""

from collections.abc import Sequence
from functools import partial

from crossmir.errors import DataError
from crossmir.features import significance
from crossmir.features.choice import chosen_features
from crossmir.features.extract import extract_features
from crossmir.scoring import Scorer

MAX_LENGTH = 3_000
MIN_SHUFFLES, MAX_SHUFFLES = 2, 10_000


def features_scorer(feature_set: str | Sequence[str], shuffles: int, seed: int) -> Scorer:
    """Return the computation behind ``features``, for streaming with ``score_records``."""
    names = chosen_features(feature_set)
    if not MIN_SHUFFLES <= shuffles <= MAX_SHUFFLES:
        raise DataError(f"give {MIN_SHUFFLES} to {MAX_SHUFFLES:,} shuffles, not {shuffles:,}")
    folds = 1 if significance.FEATURES.keys().isdisjoint(names) else 1 + shuffles
    return Scorer(partial(extract_features, names=names, shuffles=shuffles, seed=seed), MAX_LENGTH, folds)
