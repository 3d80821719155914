"""Other ends for a precursor than miRBase's, whose flanks are arbitrary and must not be learnt."""

from collections.abc import Iterable, Sequence

import numpy as np

from crossmir.folding.mfe import fold
from crossmir.folding.structures import UNPAIRED
from crossmir.sequences.encoding import pack

Span = tuple[int, int]

_SHORTEST_CORE = 52
_OVERHANG = 2
_MAX_TRIM, _MIN_TRIMMED_LENGTH = 20, 50


def core_spans(sequences: Sequence[str], matures: Iterable[Iterable[str]]) -> list[Span]:
    """Return what Drosha would leave of each precursor: its matures and all that they pair with.

    Without a mature, that is taken to be the central two thirds.
    """
    packed = pack(sequences)
    structures = np.split(fold(packed).partners, packed.starts[1:-1])
    spans = []
    for sequence, partners, own in zip(sequences, structures, matures, strict=True):
        found = [(at, at + len(mature)) for mature in own if (at := sequence.find(mature)) >= 0]
        start, end = len(sequence) // 6, len(sequence) - len(sequence) // 6
        if found:
            start, end = min(start for start, _ in found), max(end for _, end in found)
        if len(found) == 1 and len(opposite := [at for at in partners[start:end] if at != UNPAIRED]):
            start, end = min(start, min(opposite) + _OVERHANG), max(end, max(opposite) + 1 + _OVERHANG)
        missing = max(0, _SHORTEST_CORE - (end - start) + 1) // 2
        spans.append((max(0, start - missing), min(len(sequence), end + missing)))
    return spans


def trim_ends(sequence: str, random: np.random.Generator) -> str:
    """Cut up to 20 bases off each end, leaving at least 50: users' precursors often lack miRBase's flanks."""
    most = min(_MAX_TRIM, max(0, len(sequence) - _MIN_TRIMMED_LENGTH) // 2)
    left, right = random.integers(most // 2, most + 1, size=2)
    return sequence[left : len(sequence) - right]
