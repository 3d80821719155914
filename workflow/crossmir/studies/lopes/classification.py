"""The study's classifiers on a user's hairpins."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from crossmir.features.scorer import features_scorer
from crossmir.learners.votes import vote
from crossmir.scoring import score_records
from crossmir.sequences.fasta import Record
from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS, ENSEMBLE_MEMBERS, split_name
from crossmir.studies.lopes.testing import as_calls, score_rows, vote_weights
from crossmir.studies.lopes.training import Learner, Models

_LEADING = "Ewv24"


class Trained(NamedTuple):
    """A training species, with its fitted classifiers and its samples."""

    species: str
    models: Models
    samples: pd.DataFrame


def classify(
    records: Iterable[Record],
    trained: Sequence[Trained],
    classifiers: Sequence[str],
    shuffles: int,
    seed: int,
    threads: int,
) -> Iterator[pd.DataFrame]:
    """Yield consecutive parts of a table with a row for each record and training species.

    A classifier's column is the share of its repetitions' models that call the hairpin real, and ``call`` is
    the first classifier's majority. Without ``classifiers``, all are used. Only their features are computed.
    """
    names = list(classifiers or dict.fromkeys([_LEADING, *ALL_CLASSIFIERS]))
    singles = list(dict.fromkeys(single for name in names for single in ENSEMBLE_MEMBERS.get(name, [name])))
    features = features_scorer([split_name(single)[0] for single in singles], shuffles, seed)

    def with_lengths(sequences: list[str]) -> pd.DataFrame:
        return pd.concat([features.score(sequences), pd.Series(map(len, sequences), name="length")], axis=1)

    for part in score_records(records, replace(features, score=with_lengths), threads):
        tables = [_by_one_species(part, one, names, singles) for one in trained]
        yield pd.concat(tables).sort_index(kind="stable")


def _by_one_species(
    part: pd.DataFrame, trained: Trained, names: list[str], singles: list[str]
) -> pd.DataFrame:
    shares = pd.DataFrame(np.nan, part.index, names)
    if len(scored := part[part["length"].notna()]):
        repetitions = [_calls(models, scored, names, singles) for models in trained.models.values()]
        shares.loc[scored.index] = np.mean(repetitions, axis=0)
    first = shares[names[0]]
    calls = np.select([first > 0.5, first < 0.5, first == 0.5], ["real", "pseudo", "tie"], "")

    seen = trained.samples.query("role == 'train'")["sequence"].str.len()
    unlike = (part["length"] < seen.min()) | (part["length"] > seen.max())
    warning = f"the training hairpins have {seen.min()} to {seen.max()} nt, so this call is unreliable"
    notes = part["note"].mask(unlike, (part["note"] + "; " + warning).str.removeprefix("; "))
    return part[["id"]].assign(train_species=trained.species, call=calls, **shares, note=notes)


def _calls(
    models: dict[str, Learner], rows: pd.DataFrame, names: list[str], singles: list[str]
) -> np.ndarray:
    """Return ``[row, name]``: 1 for real, 0 for pseudo, and a half for a tied vote."""
    calls = as_calls(score_rows({name: models[name] for name in singles}, rows))
    for name in ENSEMBLE_MEMBERS.keys() & names:
        members, weights = calls[list(ENSEMBLE_MEMBERS[name])].to_numpy().T, vote_weights(name, models)
        calls[name] = np.mean([vote(members, weights, np.array(tie)) for tie in (False, True)], axis=0)
    return calls[names].to_numpy(float)
