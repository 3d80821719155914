"""A hairpin in numbers, from the structure of the whole sequence. They describe it, and decide nothing."""

import numpy as np
import pandas as pd

from crossmir.features.batch import Batch
from crossmir.features.folds import folds
from crossmir.features.kmers import word_counts
from crossmir.features.stem import FEATURES
from crossmir.folding.structures import dot_brackets
from crossmir.models.detector.shuffle_energy import ShuffleEnergy, shuffle_z
from crossmir.sequences.encoding import pack

_LONGEST_WITH_Z = 300
_MOST_UNKNOWN_WORDS = 4  # what two ambiguous bases spoil


def describe_hairpins(sequences: list[str], shuffle_energy: ShuffleEnergy) -> pd.DataFrame:
    """Return the columns of ``predict`` that are about the whole sequence."""
    packed = pack(sequences)
    batch, lengths, words = Batch(packed), packed.lengths.astype(float), word_counts(packed, 2)
    energies, partners = folds(batch)
    z_scores = shuffle_z(shuffle_energy, energies, words / (lengths[:, None] - 1), lengths)
    # The regression behind the z-score knows neither long sequences nor N.
    estimable = (lengths <= _LONGEST_WITH_Z) & (lengths - 1 - words.sum(axis=1) <= _MOST_UNKNOWN_WORDS)
    return pd.DataFrame(
        {
            "length": lengths,
            "mfe": energies,
            "stem_pairs": np.nan_to_num(FEATURES["stem.pairs"](batch).astype(float)),
            "duplex_pairs": np.nan_to_num(FEATURES["best22.pairs"](batch).astype(float)),
            "shuffle_z": np.where(estimable, z_scores.round(2), np.nan),
            "sequence": pd.array(sequences, "str"),
            "structure": pd.array(dot_brackets(partners, packed.starts), "str"),
        }
    )
