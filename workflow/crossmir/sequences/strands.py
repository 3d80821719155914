"""The other strand, of text and of encoded sequence."""

import numpy as np
from Bio.Seq import reverse_complement_rna
from numpy.typing import NDArray

from crossmir.sequences.encoding import A, C, G, N, U

_COMPLEMENTS = np.array([N, U, G, C, A], np.uint8)


def reverse_complement(sequence: str) -> str:
    """Return the other strand as RNA, with IUPAC codes complemented too.

    >>> reverse_complement("AACGURN")
    'NYACGUU'
    """
    return reverse_complement_rna(sequence)


def reverse_complement_codes(codes: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Return the codes of the other strand, 5' to 3'."""
    return _COMPLEMENTS[codes[::-1]]
