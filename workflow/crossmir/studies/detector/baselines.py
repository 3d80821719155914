"""What the detector is measured against. Each gives scores that rise with the look of a precursor."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.features.extract import extract_features
from crossmir.features.sets import FEATURE_SETS
from crossmir.models.boosting import fit_boosted, log_odds
from crossmir.seeds import derive_seed
from crossmir.studies.lopes.classifiers import ENSEMBLE_MEMBERS, VOTING_SETS, split_name
from crossmir.studies.lopes.training import fit_learner

_ROWS_AT_ONCE = 5000


def length_and_gc(train: pd.DataFrame, weights: NDArray | None, test: pd.DataFrame, seed: int) -> NDArray:
    """Return the log odds from boosted trees on length and G + C alone."""
    features = ["length", "%G+C"]
    return log_odds(fit_boosted(train[features], train["real"], weights, seed, max_depth=4), test[features])


def weighted_vote(train: pd.DataFrame, test: pd.DataFrame, seed: int) -> NDArray[np.float64]:
    """Return the share of the weight that says real in Ewv24, the best ensemble of Lopes et al. 2016."""
    names = list(dict.fromkeys(name for voting in VOTING_SETS for name in FEATURE_SETS[voting]))

    def completed(rows: pd.DataFrame) -> pd.DataFrame:
        rows = rows.reset_index(drop=True)
        return rows.join(
            extract_features(rows["sequence"].tolist(), [name for name in names if name not in rows])
        )

    train, voters = completed(train), []
    for feature_set, learner in map(split_name, ENSEMBLE_MEMBERS["Ewv24"]):
        features = list(FEATURE_SETS[feature_set])
        voters.append(
            (features, fit_learner(learner, train, features, derive_seed(seed, feature_set, learner)))
        )
    shares = []
    for first in range(0, len(test), _ROWS_AT_ONCE):
        rows = completed(test[first : first + _ROWS_AT_ONCE])
        calls = [model.predict(rows[features].to_numpy()) for features, model in voters]
        shares.append(np.average(calls, axis=0, weights=[model.validation_accuracy_ for _, model in voters]))
    return np.concatenate(shares)
