"""Apply one species' classifiers to the test samples of every species."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from crossmir.features.sets import FEATURE_SETS
from crossmir.learners.svm import TunedSVM
from crossmir.learners.votes import vote
from crossmir.seeds import generator
from crossmir.studies.lopes.classifiers import ENSEMBLE_MEMBERS, WEIGHTED, split_name
from crossmir.studies.lopes.training import Learner, Models

LABELS = ["test_species", "repetition", "id", "real"]


def pool_test_samples(studied: Iterable[tuple[str, pd.DataFrame, pd.DataFrame]]) -> pd.DataFrame:
    """Join the test rows of each (species, samples, features) into one table, in the order of its rows."""
    pooled = []
    for species, samples, features in studied:
        rows = samples.query("role == 'test'").assign(test_species=species)
        pooled.append(rows[LABELS].merge(features, on="id"))
    return pd.concat(pooled, ignore_index=True)


def score_singles(models: Models, tests: pd.DataFrame) -> pd.DataFrame:
    """Return the test rows' labels, and the score that each classifier of their repetition gives them."""
    scores = [score_rows(models[repetition], rows) for repetition, rows in tests.groupby("repetition")]
    return tests[LABELS].join(pd.concat(scores))


def predict_singles(models: Models, tests: pd.DataFrame) -> pd.DataFrame:
    """Return the test rows' labels, and whether each classifier of their repetition calls them real."""
    return as_calls(score_singles(models, tests))


def score_rows(models: dict[str, Learner], rows: pd.DataFrame) -> pd.DataFrame:
    """Return an SVM's decision values, a forest's shares of votes and a tree's shares of real hairpins."""
    set_of = {name: split_name(name)[0] for name in models}
    values = {name: rows[list(FEATURE_SETS[name])].to_numpy() for name in set(set_of.values())}
    return pd.DataFrame(
        {name: _scores(model, values[set_of[name]]) for name, model in models.items()}, rows.index
    )


def _scores(model: Learner, values: np.ndarray) -> np.ndarray:
    return (
        model.decision_function(values) if isinstance(model, TunedSVM) else model.predict_proba(values)[:, 1]
    )


def as_calls(scores: pd.DataFrame) -> pd.DataFrame:
    """Replace single classifiers' scores with what their ``predict`` would give, and keep any labels."""
    names = scores.columns.difference(LABELS)
    return scores.assign(
        **{name: scores[name] > (0 if split_name(name)[1] == "SVM" else 0.5) for name in names}
    )


def vote_weights(ensemble: str, models: dict[str, Learner]) -> np.ndarray:
    """Return the weight of each member: 1, or in a weighted vote its validation accuracy."""
    members = ENSEMBLE_MEMBERS[ensemble]
    if ensemble.startswith(WEIGHTED):
        return np.array([models[member].validation_accuracy_ for member in members])
    return np.ones(len(members))


def add_vote_shares(scores: pd.DataFrame, predictions: pd.DataFrame, models: Models) -> pd.DataFrame:
    """Add each ensemble's score, which is the share of its members' weight that calls a hairpin real."""
    shares = {name: np.empty(len(predictions)) for name in ENSEMBLE_MEMBERS}
    for repetition, rows in predictions.groupby("repetition").indices.items():
        for name, members in ENSEMBLE_MEMBERS.items():
            calls = predictions.iloc[rows][list(members)].to_numpy()
            share = np.average(calls, axis=1, weights=vote_weights(name, models[repetition]))
            shares[name][rows] = share.round(9)  # equal votes must tie, in whatever order they were added
    return scores.assign(**shares)


def add_votes(predictions: pd.DataFrame, models: Models, species: str, seed: int) -> pd.DataFrame:
    """Add the ensembles' calls. A coin breaks ties."""
    votes = {name: np.empty(len(predictions), bool) for name in ENSEMBLE_MEMBERS}
    members_calls = {
        name: predictions[list(members)].to_numpy() for name, members in ENSEMBLE_MEMBERS.items()
    }
    for (test_species, repetition), rows in predictions.groupby(
        ["test_species", "repetition"]
    ).indices.items():
        coins = generator(seed, "ties", species, test_species, repetition).random(len(rows)) < 0.5
        for name, calls in members_calls.items():
            votes[name][rows] = vote(calls[rows].T, vote_weights(name, models[repetition]), coins)
    return predictions.assign(**votes)
