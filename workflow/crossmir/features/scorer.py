"""The table of ``crossmir features``."""

from functools import partial

from crossmir.errors import DataError
from crossmir.features import significance
from crossmir.features.extract import extract_features
from crossmir.features.sets import FEATURE_SETS
from crossmir.scoring import Scorer

MAX_LENGTH = 3_000
MIN_SHUFFLES, MAX_SHUFFLES = 2, 10_000


def features_scorer(feature_set: str, shuffles: int, seed: int) -> Scorer:
    """Return the computation behind ``features``, for streaming with ``score_records``."""
    names = {name.casefold(): members for name, members in FEATURE_SETS.items()}.get(feature_set.casefold())
    if names is None:
        raise DataError(f"there is no feature set {feature_set!r}; choose from {', '.join(FEATURE_SETS)}")
    if not MIN_SHUFFLES <= shuffles <= MAX_SHUFFLES:
        raise DataError(f"give {MIN_SHUFFLES} to {MAX_SHUFFLES:,} shuffles, not {shuffles:,}")
    folds = 1 if significance.FEATURES.keys().isdisjoint(names) else 1 + shuffles
    return Scorer(partial(extract_features, names=names, shuffles=shuffles, seed=seed), MAX_LENGTH, folds)
