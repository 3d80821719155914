"""The known hairpin that a sequence is most like."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.datasets.reference.tables import Reference
from crossmir.sequences.encoding import Packed, pack
from crossmir.sequences.search import WordIndex, index_words, search

SIGNIFICANT_SCORE = 42
"""That of 21 identical bases in a row. Under one random 90-mer in a thousand reaches it."""

_CANDIDATES = 3


def nearest_hairpins(packed: Packed, reference: Reference) -> pd.DataFrame:
    """Return ``hairpin``, ``identity`` and ``score`` of each sequence's best local alignment.

    They are -1, NaN and 0 if none is significant. Among equals, the user's species and its nearest relatives
    come first, and then the best-studied species.
    """
    index, rows = reference.derived(_index_hairpins)
    hits = search(index, packed, _CANDIDATES)
    best = np.arange(len(hits.targets)), np.lexsort([hits.targets, -hits.identities, -hits.scores])[:, 0]
    significant = hits.scores[best] >= SIGNIFICANT_SCORE
    hairpins = np.full(len(significant), -1)
    hairpins[significant] = rows[hits.targets[best][significant]]
    return pd.DataFrame(
        {
            "hairpin": hairpins,
            "identity": np.where(significant, hits.identities[best].astype(float), np.nan),
            "score": np.where(significant, hits.scores[best], 0),
        }
    )


def _index_hairpins(reference: Reference) -> tuple[WordIndex, NDArray[np.int64]]:
    """Index the distinct hairpins in order of preference, and return their rows too."""
    hairpins = reference.hairpins
    rows = np.lexsort([-reference.renown(hairpins), -reference.kinship(hairpins)])
    sequences = hairpins["sequence"].iloc[rows].drop_duplicates()
    return index_words(pack(sequences.tolist())), sequences.index.to_numpy()
