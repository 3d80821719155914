"""Whether more shuffles would change the features that use them, or the accuracy."""

import pandas as pd

from crossmir.features.significance import FEATURES as SHUFFLE_FEATURES
from crossmir.stats.intervals import mean_of
from crossmir.stats.metrics import accuracy
from crossmir.studies.lopes.classifiers import PAPER_SETS, VOTING_SETS, classifier_names
from crossmir.studies.lopes.counting import count_calls
from crossmir.studies.lopes.extraction import sample_features
from crossmir.studies.lopes.testing import pool_test_samples, predict_singles
from crossmir.studies.lopes.training import fit_classifiers

SHUFFLED_SETS = tuple(name for name in PAPER_SETS if name not in VOTING_SETS)


def compare_shuffle_counts(
    samples: pd.DataFrame, features: pd.DataFrame, species: str, shuffles: int, seed: int, alpha: float
) -> pd.DataFrame:
    """Set the study's ``features`` of one species beside those from ``shuffles`` shuffles.

    Returns each shuffle feature's correlation between the two, and each learner's gain in accuracy, in
    points, averaged over the four sets that need shuffles, with its interval over the repetitions.
    """
    finer = sample_features(samples, shuffles, seed, SHUFFLED_SETS)

    def accuracies(table: pd.DataFrame) -> pd.Series:
        models = fit_classifiers(samples, table, species, seed, classifier_names(SHUFFLED_SETS))
        counts = count_calls(predict_singles(models, pool_test_samples([(species, samples, table)])))
        learners = counts["classifier"].str.split("-").str[1]
        return 100 * accuracy(counts).groupby([learners, counts["repetition"]], sort=False).mean()

    gains = (accuracies(finer) - accuracies(features)).groupby(level=0, sort=False)
    rows = [
        *(
            {"measure": f"correlation of {name}", "estimate": features[name].corr(finer[name])}
            for name in SHUFFLE_FEATURES
        ),
        *({"measure": f"accuracy gain of {name}", **mean_of(gain, alpha)._asdict()} for name, gain in gains),
    ]
    return pd.DataFrame([{"species": species, **row} for row in rows])
