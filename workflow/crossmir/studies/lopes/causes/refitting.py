"""The study's protocol within one species, on other hairpins or other features."""

from collections.abc import Mapping, Sequence

import pandas as pd

from crossmir.studies.lopes.counting import count_calls
from crossmir.studies.lopes.testing import add_votes, pool_test_samples, predict_singles
from crossmir.studies.lopes.training import Models, fit_classifiers


def fewest_hairpins(splits: Mapping[str, int]) -> int:
    """Return how many hairpins of each class the settings of :func:`draw_samples` need."""
    return splits["test_size"] + min(splits["train_size"], splits["min_train_size"])


def refit_and_count(
    samples: pd.DataFrame, features: pd.DataFrame, species: str, seed: int, classifiers: Sequence[str]
) -> pd.DataFrame:
    """Fit with the study's seeds, and count the calls on the species' own test samples."""
    models = fit_classifiers(samples, features, species, seed, classifiers)
    predictions = predict_singles(models, pool_test_samples([(species, samples, features)]))
    return count_calls(predictions).assign(train_species=species)


def own_predictions(
    models: Models, samples: pd.DataFrame, features: pd.DataFrame, species: str, seed: int
) -> pd.DataFrame:
    """Return the study's calls on a species' own test samples, without waiting for every other species."""
    tests = pool_test_samples([(species, samples, features)])
    return add_votes(predict_singles(models, tests), models, species, seed)
