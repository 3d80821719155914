"""Short words as integers: two bits for a base, so that they sort alphabetically.

A word that holds an ambiguous base is no word: it is not counted and matches nothing.
"""

import numpy as np
from numpy.typing import NDArray

from crossmir.jit import inlined, kernel
from crossmir.sequences.encoding import A, N, Packed

NO_WORD = -1


@inlined
def next_word(word: int, unambiguous: int, code: int, length: int) -> tuple[int, int]:
    """Move on by one base, from ``0, 0`` at the start. There is a word once ``unambiguous >= length``."""
    return (4 * word + code - A) & ((1 << 2 * length) - 1), 0 if code == N else unambiguous + 1


def word_codes(packed: Packed, length: int) -> NDArray[np.int64]:
    """Return the word of up to 31 bases that ends at each base, or ``NO_WORD``. None spans two sequences.

    >>> from crossmir.sequences.encoding import pack
    >>> word_codes(pack(["ACNGU", "CA"]), 2).tolist()
    [-1, 1, -1, -1, 11, -1, 4]
    """
    words = np.empty(len(packed.codes), np.int64)
    _write_words(packed, length, words)
    return words


@kernel
def _write_words(packed: Packed, length: int, words: NDArray) -> None:
    for sequence in range(len(packed.starts) - 1):
        word = unambiguous = 0
        for k in range(packed.starts[sequence], packed.starts[sequence + 1]):
            word, unambiguous = next_word(word, unambiguous, packed.codes[k], length)
            words[k] = word if unambiguous >= length else NO_WORD
