"""The four tests of resemblance to a precursor that a pseudo hairpin must pass (Lopes et al. 2016)."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.special import entr

from crossmir.folding.mfe import fold
from crossmir.folding.structures import longest_stem_loops, pair_counts
from crossmir.sequences.encoding import pack

FILTER_NAMES = ("fold_back", "pairs", "entropy", "energy")


class Filters(NamedTuple):
    """The thresholds, named as under ``pseudo_hairpins.filters`` in the config. Energies are in kcal/mol."""

    min_stem_loop_pairs: int = 18
    min_pairs: int = 18
    min_entropy: float = 0.9
    max_mfe_below_70_nt: float = -10
    max_mfe_70_to_100_nt: float = -18
    max_mfe_above_100_nt: float = -25


DEFAULT_FILTERS = Filters()


def _entropies(sequences: Sequence[str]) -> NDArray[np.float64]:
    """Return Q = -sum(f log2 f) / 2 over the four bases, or NaN where a sequence holds any other letter."""
    counts = np.array([[sequence.count(base) for base in "ACGU"] for sequence in sequences]).reshape(-1, 4)
    lengths = np.array([max(len(sequence), 1) for sequence in sequences])
    entropies = entr(counts / lengths[:, None]).sum(axis=1) / np.log(4)
    return np.where(counts.sum(axis=1) == lengths, entropies, np.nan)


def passed_filters(sequences: Sequence[str], filters: Filters = DEFAULT_FILTERS) -> pd.DataFrame:
    """Return a row for each upper-case RNA sequence and a column for each filter, True where it passes.

    ``fold_back``: the MFE structure holds an unbranched stem-loop with enough pairs. ``pairs``: the whole
    structure has enough pairs. ``entropy``: the bases are varied and none is ambiguous. ``energy``: the MFE
    is low enough for the length.
    """
    packed = pack(sequences)
    folds = fold(packed)
    max_mfe = np.select(
        [packed.lengths < 70, packed.lengths <= 100],
        [filters.max_mfe_below_70_nt, filters.max_mfe_70_to_100_nt],
        filters.max_mfe_above_100_nt,
    )
    passed = (
        longest_stem_loops(folds.partners, packed.starts) >= filters.min_stem_loop_pairs,
        pair_counts(folds.partners, packed.starts) >= filters.min_pairs,
        _entropies(sequences) >= filters.min_entropy,
        folds.energies <= max_mfe,
    )
    return pd.DataFrame(dict(zip(FILTER_NAMES, passed, strict=True)))
