"""Apply one species' classifiers to the test samples of every species."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from crossmir.features.sets import FEATURE_SETS
from crossmir.learners.votes import vote
from crossmir.seeds import generator
from crossmir.studies.lopes.classifiers import ENSEMBLE_MEMBERS, WEIGHTED, split_name
from crossmir.studies.lopes.training import Learner, Models


def pool_test_samples(studied: Iterable[tuple[str, pd.DataFrame, pd.DataFrame]]) -> pd.DataFrame:
    """Join the test rows of each (species, samples, features) into one table, in the order of its rows."""
    pooled = []
    for species, samples, features in studied:
        rows = samples.query("role == 'test'").assign(test_species=species)
        pooled.append(rows[["test_species", "repetition", "id", "real"]].merge(features, on="id"))
    return pd.concat(pooled, ignore_index=True)


def predict_singles(models: Models, tests: pd.DataFrame) -> pd.DataFrame:
    """Return the test rows' labels, and whether each classifier of their repetition calls them real."""
    calls = [_calls(models[repetition], rows) for repetition, rows in tests.groupby("repetition")]
    return tests[["test_species", "repetition", "id", "real"]].join(pd.concat(calls))


def _calls(models: dict[str, Learner], rows: pd.DataFrame) -> pd.DataFrame:
    set_of = {name: split_name(name)[0] for name in models}
    values = {name: rows[list(FEATURE_SETS[name])].to_numpy() for name in set(set_of.values())}
    return pd.DataFrame(
        {name: model.predict(values[set_of[name]]) for name, model in models.items()}, rows.index
    )


def add_votes(predictions: pd.DataFrame, models: Models, species: str, seed: int) -> pd.DataFrame:
    """Add the ensembles' calls. A weight is the member's validation accuracy; a coin breaks ties."""
    votes = {name: np.empty(len(predictions), bool) for name in ENSEMBLE_MEMBERS}
    members_calls = {
        name: predictions[list(members)].to_numpy() for name, members in ENSEMBLE_MEMBERS.items()
    }
    for (test_species, repetition), rows in predictions.groupby(
        ["test_species", "repetition"]
    ).indices.items():
        coins = generator(seed, "ties", species, test_species, repetition).random(len(rows)) < 0.5
        for name, members in ENSEMBLE_MEMBERS.items():
            accuracies = np.array([models[repetition][member].validation_accuracy_ for member in members])
            weights = accuracies if name.startswith(WEIGHTED) else None
            votes[name][rows] = vote(members_calls[name][rows].T, weights, coins)
    return predictions.assign(**votes)
