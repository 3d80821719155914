"""Hairpins with other ends than miRBase's, as users bring them."""

from collections.abc import Sequence

import numpy as np

from crossmir.datasets.decoys import markov_sequences
from crossmir.datasets.ends import trim_ends

ENDS = AS_GIVEN, TRIMMED, FLANKED = "as given", "trimmed", "flanked"

_SHARES = 0.45, 0.4, 0.15
_FLANKS = 10, 100


def recut(sequences: Sequence[str], ends: str | None, random: np.random.Generator) -> list[str]:
    """Return sequences with one kind of ``ENDS``, or by default with a mixture. Flanks are random bases."""
    kinds = random.choice(ENDS, len(sequences), p=_SHARES) if ends is None else np.full(len(sequences), ends)
    lengths = random.integers(*_FLANKS, (2, len(kinds)), endpoint=True) * (kinds == FLANKED)
    befores, afters = (markov_sequences(side, random) for side in lengths)
    return [
        before + (trim_ends(sequence, random) if kind == TRIMMED else sequence) + after
        for before, sequence, after, kind in zip(befores, sequences, afters, kinds, strict=True)
    ]
