"""Fit an added learner on each species' training sample, and apply it to the test samples of all."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
import pyarrow.parquet

from crossmir.errors import DataError
from crossmir.features.choice import chosen_features
from crossmir.features.extract import extract_features
from crossmir.seeds import derive_seed
from crossmir.studies.lopes.methods.declared import SEQUENCE, Learned
from crossmir.studies.lopes.methods.estimators import blamed_on, new_classifier
from crossmir.studies.lopes.methods.splits import as_tests


def learner_inputs(method: Learned, samples: pd.DataFrame, feature_files: Sequence[str]) -> np.ndarray:
    """Return what a learner gets for each row of the samples, whose species have these files in turn.

    Features that the study has are read, since some take long; the others are computed.
    """
    if method.features == SEQUENCE:
        return samples["sequence"].to_numpy(object)
    names = chosen_features(method.features)
    in_study = set(pyarrow.parquet.read_schema(feature_files[0]).names)
    kept = ["id", *(name for name in names if name in in_study)]
    stored = pd.concat(
        pd.read_parquet(file, columns=kept).assign(species=species)
        for species, file in zip(samples["species"].unique(), feature_files, strict=True)
    )
    computed = extract_features(samples["sequence"], [name for name in names if name not in in_study])
    return samples[["species", "id"]].merge(stored, how="left").join(computed)[names].to_numpy(float)


def fit_and_test(
    name: str, method: Learned, samples: pd.DataFrame, inputs: np.ndarray, seed: int
) -> pd.DataFrame:
    """Return each training species' ``score`` and ``call`` on every test hairpin of one repetition."""
    tested, repetition = (samples["role"] == "test").to_numpy(), samples["repetition"].iloc[0]
    real, tests, results = samples["real"].to_numpy(int), as_tests(samples), []
    for species in samples["species"].unique():
        trained = ~tested & (samples["species"] == species).to_numpy()
        classifier = new_classifier(method, derive_seed(seed, "method", species, repetition))
        with blamed_on(f"lopes.methods.{name} failed on {species}, repetition {repetition}"):
            classifier.fit(inputs[trained], real[trained])
            calls = np.ravel(classifier.predict(inputs[tested]))
            scores = _scores(classifier, inputs[tested], calls)
        if not len(tests) == len(calls) == len(scores) or np.isnan(scores).any() or set(calls) - {0, 1}:
            raise DataError(
                f"lopes.methods.{name}: trained on {species} in repetition {repetition}, {method.learner} "
                "does not give every test hairpin a score, and a call of 0 or 1."
            )
        results.append(tests.assign(train_species=species, score=scores, call=calls == 1))
    return pd.concat(results, ignore_index=True)


def _scores(classifier: Any, inputs: np.ndarray, calls: np.ndarray) -> np.ndarray:
    # Decision values come first, because probabilities round to 1 and then tie.
    if hasattr(classifier, "decision_function"):
        return np.ravel(classifier.decision_function(inputs)).astype(float)
    if hasattr(classifier, "predict_proba"):
        return np.asarray(classifier.predict_proba(inputs), float)[:, 1]
    return calls.astype(float)
