"""Features for the hairpins that a species' samples use, each hairpin once."""

from collections.abc import Sequence

import pandas as pd

from crossmir.features.extract import extract_features
from crossmir.features.sets import FEATURE_SETS
from crossmir.studies.lopes.classifiers import ALL_SETS


def sample_features(
    samples: pd.DataFrame, shuffles: int, seed: int, feature_sets: Sequence[str] = ALL_SETS
) -> pd.DataFrame:
    """Return ``id`` and every feature of the sets."""
    hairpins = samples.drop_duplicates("id", ignore_index=True)
    names = list(dict.fromkeys(name for feature_set in feature_sets for name in FEATURE_SETS[feature_set]))
    features = extract_features(hairpins["sequence"].tolist(), names, shuffles, seed)
    return pd.concat([hairpins["id"], features], axis="columns")
