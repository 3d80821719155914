"""Other ends for a precursor than miRBase's, whose flanks are arbitrary and must not be learnt."""

import numpy as np

_MAX_TRIM, _MIN_TRIMMED_LENGTH = 20, 50


def trim_ends(sequence: str, random: np.random.Generator) -> str:
    """Cut up to 20 bases off each end, leaving at least 50: users' precursors often lack miRBase's flanks."""
    most = min(_MAX_TRIM, max(0, len(sequence) - _MIN_TRIMMED_LENGTH) // 2)
    left, right = random.integers(most // 2, most + 1, size=2)
    return sequence[left : len(sequence) - right]
