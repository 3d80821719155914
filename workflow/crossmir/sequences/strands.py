"""The other strand, of text and of encoded sequence."""

import numpy as np
from numpy.typing import NDArray

from crossmir.sequences.encoding import A, C, G, N, Packed, U, join

_COMPLEMENTS = np.array([N, U, G, C, A], np.uint8)
_COMPLEMENTARY_LETTERS = bytes.maketrans(b"ACGTURYKMBDHVacgturykmbdhv", b"UGCAAYRMKVHDBugcaayrmkvhdb")


def reverse_complement(sequence: str) -> str:
    """Return the other strand as RNA, with IUPAC codes complemented too.

    >>> reverse_complement("AACGURN")
    'NYACGUU'
    """
    return sequence.encode().translate(_COMPLEMENTARY_LETTERS)[::-1].decode()


def reverse_complement_codes(codes: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Return the codes of the other strand, 5' to 3'."""
    return _COMPLEMENTS[codes[::-1]]


def other_strands(packed: Packed) -> Packed:
    """Return the other strand of each sequence, the last sequence's first."""
    return Packed(reverse_complement_codes(packed.codes), packed.starts[-1] - packed.starts[::-1])


def both_strands(packed: Packed) -> Packed:
    """Return the sequences, then their other strands mirrored: position p faces ``len(codes) - 1 - p``."""
    return join([packed, other_strands(packed)])
