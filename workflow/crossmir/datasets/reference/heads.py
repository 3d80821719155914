"""The head of a mature: its first 20 bases, which homologues share. The 3' end varies too much to count."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.sequences.encoding import N, encode

HEAD = 20
SEED = slice(1, 8)
LOWEST_COMPLEXITY = 0.45
"""A mature below it is a simple repeat, whose matches say nothing of homology."""


def head_codes(sequences: pd.Series) -> NDArray[np.uint8]:
    """Return ``[mature, base]``, filled with N after a shorter mature."""
    return encode("".join(sequences.str[:HEAD].str.pad(HEAD, "right", "N").tolist())).reshape(-1, HEAD)


def complexity(sequences: pd.Series) -> NDArray[np.float64]:
    """Return the distinct trinucleotides of each head, as a share of all.

    >>> complexity(pd.Series(["GU" * 11, "UAGCUUAUCAGACUGAUGUUGA"])).round(2).tolist()
    [0.11, 1.0]
    """
    windows = np.lib.stride_tricks.sliding_window_view(head_codes(sequences), 3, axis=1)
    words = np.sort(np.where((windows == N).any(axis=2), 0, windows @ np.array([25, 5, 1])), axis=1)
    distinct = (np.diff(words, axis=1, prepend=0) > 0).sum(axis=1)
    return distinct / (np.minimum(sequences.str.len().to_numpy(np.int64), HEAD) - 2)
