"""From sequences to a table of features."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.defaults import (
    SEED,
    SHUFFLES,
)
from crossmir.errors import DataError
from crossmir.features import (
    composition,
    information,
    kmers,
    motifs,
    pairing,
    significance,
    stem,
    thermodynamics,
    triplets,
)
from crossmir.features.batch import Batch, Feature
from crossmir.sequences.encoding import pack
from crossmir.suggestions import suggest

FEATURES: dict[str, Feature] = {
    **composition.FEATURES,
    **pairing.FEATURES,
    **thermodynamics.FEATURES,
    **significance.FEATURES,
    **triplets.FEATURES,
    **motifs.FEATURES,
    **stem.FEATURES,
    **kmers.FEATURES,
    **information.FEATURES,
}
"""Every feature by name. A new family is a module with such a table, and a line here."""

_SEQUENCES_PER_BATCH = 2048
_BASES_PER_BATCH = 4_000_000  # shuffles included


def extract_features(
    sequences: Sequence[str], names: Sequence[str], shuffles: int = SHUFFLES, seed: int = SEED
) -> pd.DataFrame:
    """Return a row per sequence and a float column per name, with NaN where a feature is undefined.

    Only the work that the names need is done. A sequence's values depend on nothing but itself, the
    number of shuffles and the seed. The function uses one thread, and several threads may call it at once.

    >>> extract_features(["GGGGAAAACCCC"], ["%G+C", "dP", "dF"]).round(2)
        %G+C    dP   dF
    0  66.67  0.33  2.0
    """
    _check_names(names)
    needs_shuffles = not significance.FEATURES.keys().isdisjoint(names)
    if needs_shuffles and shuffles < 2:
        raise DataError(f"z-scores and p need at least 2 shuffles, not {shuffles}; the default is {SHUFFLES}")
    texts = list(sequences)
    table = np.full((len(names), len(texts)), np.nan)
    for rows in _batches(texts, copies=1 + shuffles * needs_shuffles):
        batch = Batch(pack(texts[row] for row in rows), frozenset(names), shuffles, seed)
        with np.errstate(divide="ignore", invalid="ignore"):
            for column, name in zip(table, names, strict=True):
                values = FEATURES[name](batch)
                column[rows] = np.where(np.isfinite(values), values, np.nan)
    return pd.DataFrame(table.T, columns=list(names), copy=False)


def _check_names(names: Sequence[str]) -> None:
    for name in names:
        if name not in FEATURES:
            hint = suggest(name, FEATURES, "docs/features.md lists them all")
            raise DataError(f"there is no feature {name!r}; {hint}")


def _batches(texts: list[str], copies: int) -> list[NDArray[np.int64]]:
    """Group row numbers by length, which fills the folding lanes, into batches of bounded memory."""
    lengths = np.array([len(text) for text in texts], np.int64)
    order = np.argsort(lengths, kind="stable")
    order = order[lengths[order] > 0]  # an empty sequence has no features
    loads = np.maximum(lengths[order] * copies, _BASES_PER_BATCH // _SEQUENCES_PER_BATCH)
    batch_numbers = np.cumsum(loads) // _BASES_PER_BATCH
    return np.split(order, np.flatnonzero(np.diff(batch_numbers)) + 1) if len(order) else []
