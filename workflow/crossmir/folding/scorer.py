"""The table of ``crossmir fold``."""

import pandas as pd

from crossmir.folding.mfe import fold
from crossmir.folding.structures import dot_brackets
from crossmir.scoring import Scorer
from crossmir.sequences.encoding import pack

MAX_LENGTH = 10_000


def _fold_table(sequences: list[str]) -> pd.DataFrame:
    packed = pack(sequences)
    folds = fold(packed)
    structures = pd.Series(dot_brackets(folds.partners, packed.starts), dtype="str")
    return pd.DataFrame({"mfe": folds.energies, "structure": structures})


def fold_scorer() -> Scorer:
    """Return the computation behind ``fold``, for streaming with ``score_records``."""
    return Scorer(_fold_table, MAX_LENGTH)
