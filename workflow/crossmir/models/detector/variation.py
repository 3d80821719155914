"""Real precursors cut as users and the genome scan cut them, so that no model learns miRBase's flanks."""

from collections.abc import Sequence

import numpy as np

from crossmir.datasets.ends import Span
from crossmir.models.detector.stem_loops import LENGTH_CLASSES, find_stem_loops
from crossmir.sequences.encoding import pack

_FLANK = 40
_LARGEST_EXTENSION = 15


def vary_ends(sequences: Sequence[str], cores: Sequence[Span], random: np.random.Generator) -> list[str]:
    """Return each precursor as its core alone, with random ends outside the core, or as the scan finds it.

    What lies beyond a precursor is unknown, so its own bases stand in, in random order.
    """
    flanked = [
        flanks[:_FLANK] + sequence + flanks[_FLANK:]
        for sequence in sequences
        for flanks in ["".join(random.choice(list(sequence), 2 * _FLANK))]
    ]
    spans = [(_FLANK + start, _FLANK + end) for start, end in cores]
    styles = random.integers(0, 3, len(sequences))
    for row in np.flatnonzero(styles == 1):
        start, end = spans[row]
        spare = _FLANK - _LARGEST_EXTENSION
        spans[row] = (
            int(random.integers(spare, start + 1)),
            int(random.integers(end, len(flanked[row]) - spare + 1)),
        )

    is_long = np.array([len(sequence) > LENGTH_CLASSES["animal"][-1] for sequence in sequences], bool)
    for kingdom, rows in ("animal", (styles == 2) & ~is_long), ("plant", (styles == 2) & is_long):
        packed = pack(flanked[row] for row in np.flatnonzero(rows))
        found = find_stem_loops(packed, kingdom)
        bounds = np.searchsorted(found.ends, packed.starts, "right")
        for row, offset, first, last in zip(
            np.flatnonzero(rows), packed.starts, bounds, bounds[1:], strict=False
        ):
            starts, ends = found.starts[first:last] - offset, found.ends[first:last] - offset
            start, end = spans[row]
            covering = np.flatnonzero(
                np.minimum(ends, end) - np.maximum(starts, start) >= 0.85 * (end - start)
            )
            if len(covering):
                chosen = random.choice(covering)
                spans[row] = starts[chosen], ends[chosen]
    return [text[start:end] for text, (start, end) in zip(flanked, spans, strict=True)]
