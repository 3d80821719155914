"""Secondary structures as partner arrays.

``partners`` runs alongside :class:`~crossmir.sequences.encoding.Packed` codes. It holds each base's partner,
counted from 0 within its own sequence, or ``UNPAIRED``.
"""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from crossmir.jit import kernel

UNPAIRED = -1
OVERHANG = 2
"""The bases that Drosha and Dicer leave unpaired at each 3' end of a duplex."""

Partners = NDArray[np.int32]
Starts = NDArray[np.int64]


def dot_brackets(partners: Partners, starts: Starts) -> list[str]:
    """Return each structure in dot-bracket notation."""
    positions = np.arange(len(partners)) - np.repeat(starts[:-1], np.diff(starts))
    symbols = np.frombuffer(b".)(", np.uint8)[(partners != UNPAIRED).astype(int) + (partners > positions)]
    text = symbols.tobytes().decode()
    return [text[start:end] for start, end in pairwise(starts)]


def parse_dot_brackets(structures: Iterable[str]) -> Partners:
    """Return the partners of balanced dot-bracket structures, end to end.

    >>> parse_dot_brackets(["(...)", "."]).tolist()
    [4, -1, -1, -1, 0, -1]
    """
    partners: list[int] = []
    for structure in structures:
        start, opened = len(partners), []
        partners += [UNPAIRED] * len(structure)
        for position, symbol in enumerate(structure):
            if symbol == "(":
                opened.append(position)
            elif symbol == ")":
                partner = opened.pop()
                partners[start + position], partners[start + partner] = partner, position
    return np.array(partners, np.int32)


@kernel
def pair_counts(partners: Partners, starts: Starts) -> NDArray[np.int64]:
    """Return the number of base pairs in each structure."""
    counts = np.zeros(len(starts) - 1, np.int64)
    for index in range(len(counts)):
        paired = 0
        for partner in partners[starts[index] : starts[index + 1]]:
            paired += partner != UNPAIRED
        counts[index] = paired // 2
    return counts


@kernel
def longest_stem_loops(partners: Partners, starts: Starts) -> NDArray[np.int64]:
    """Return, for each structure, the most pairs that enclose one hairpin loop and no other."""
    longest = np.zeros(len(starts) - 1, np.int64)
    for index in range(len(longest)):
        structure = partners[starts[index] : starts[index + 1]]
        arm_start = pairs = 0  # an arm is a run of opening brackets, with any dots between them
        closing = True
        for position, partner in enumerate(structure):
            if partner > position and closing:
                arm_start, pairs, closing = position, 0, False
            elif UNPAIRED < partner < position:
                closing = True
                pairs += partner >= arm_start
                longest[index] = max(longest[index], pairs)
    return longest
