"""The other strand of encoded sequence."""

import numpy as np
from numpy.typing import NDArray

from crossmir.sequences.encoding import A, C, G, N, U

_COMPLEMENTS = np.array([N, U, G, C, A], np.uint8)


def reverse_complement_codes(codes: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Return the codes of the other strand, 5' to 3'."""
    return _COMPLEMENTS[codes[::-1]]
