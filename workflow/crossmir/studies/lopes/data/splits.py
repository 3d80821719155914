"""The repeated training and test samples of one species."""

import numpy as np
import pandas as pd

from crossmir.errors import DataError
from crossmir.seeds import generator


def draw_samples(
    hairpins: pd.DataFrame,
    species: str,
    repetitions: int,
    train_size: int,
    test_size: int,
    seed: int,
    min_train_size: int = 40,
) -> pd.DataFrame:
    """Draw each repetition's test sample, then its training sample from the rest. Sizes are per class.

    ``hairpins`` has the columns id, real and sequence; the result adds repetition (from 1) and role (train
    or test). If a class is too small, both train on fewer, down to ``min_train_size``.
    """
    ordered = hairpins[["id", "real", "sequence"]].sort_values("id", ignore_index=True)
    classes = {"real": np.flatnonzero(ordered["real"]), "pseudo": np.flatnonzero(~ordered["real"])}
    needed = test_size + min(train_size, min_train_size)
    for kind, members in classes.items():
        if len(members) < needed:
            raise DataError(
                f"{species} has {len(members)} non-redundant {kind} hairpins, and the splits need {needed}. "
                "Leave it out of lopes.species, give it a larger source, or lower lopes.test_size and "
                "lopes.min_train_size."
            )
    size = min(test_size + train_size, *map(len, classes.values()))

    samples = []
    for repetition in range(1, repetitions + 1):
        drawn = np.array(
            [
                generator(seed, "split", species, repetition, kind).permutation(members)[:size]
                for kind, members in classes.items()
            ]
        )
        for role, rows in ("train", drawn[:, test_size:]), ("test", drawn[:, :test_size]):
            samples.append(ordered.iloc[rows.ravel()].assign(repetition=repetition, role=role))
    return pd.concat(samples, ignore_index=True)[["repetition", "role", *ordered.columns]]


def training_size(samples: pd.DataFrame) -> int:
    """Return the number of training hairpins per class that :func:`draw_samples` arrived at."""
    return len(samples.query("repetition == 1 and role == 'train' and real"))
