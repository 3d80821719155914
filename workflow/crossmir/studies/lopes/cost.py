"""What each feature set costs to compute, beside the accuracy that it buys."""

import time
from collections.abc import Sequence

import pandas as pd

from crossmir.features.extract import extract_features
from crossmir.features.sets import FEATURE_SETS
from crossmir.features.significance import FEATURES as SHUFFLE_FEATURES
from crossmir.seeds import generator
from crossmir.studies.lopes.classifiers import ALL_SETS, ENSEMBLE_MEMBERS, classifier_names, split_name

_HAIRPINS_TIMED = 2000
_THINNING = 20  # sets with shuffles are timed on every 20th hairpin by length


def _milliseconds_each(sequences: Sequence[str], names: Sequence[str], shuffles: int, seed: int) -> float:
    if not SHUFFLE_FEATURES.keys().isdisjoint(names):
        sequences = sorted(sequences, key=len)[_THINNING // 2 :: _THINNING]
    extract_features(sequences[:1], names, shuffles, seed)  # loads the kernels
    start = time.process_time()
    extract_features(sequences, names, shuffles, seed)
    return 1000 * (time.process_time() - start) / len(sequences)


def measure_costs(hairpins: pd.DataFrame, accuracy: pd.DataFrame, shuffles: int, seed: int) -> pd.DataFrame:
    """Time each feature set on one random sample of the study's hairpins, in processor time on one thread.

    ``accuracy`` has each classifier's ``mean`` within species. An ensemble costs the union of its members'
    features.
    """
    size = min(len(hairpins), _HAIRPINS_TIMED)
    sequences = hairpins["sequence"].sample(size, random_state=generator(seed, "cost")).tolist()
    voting = {name for member in ENSEMBLE_MEMBERS["Ewv24"] for name in FEATURE_SETS[split_name(member)[0]]}
    costs = {name: (FEATURE_SETS[name], classifier_names((name,))) for name in ALL_SETS}
    costs["ensembles"] = sorted(voting), tuple(ENSEMBLE_MEMBERS)
    mean = accuracy.set_index("classifier")["mean"]
    rows = []
    for feature_set, (names, classifiers) in costs.items():
        milliseconds = _milliseconds_each(sequences, names, shuffles, seed)
        rows += [(feature_set, len(names), milliseconds, name, mean[name]) for name in classifiers]
    return pd.DataFrame(rows, columns=["feature_set", "features", "ms_per_hairpin", "classifier", "accuracy"])
