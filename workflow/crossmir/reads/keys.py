"""A read as two integers: its head, which must match the genome exactly, and its tail with its length."""

import numpy as np
from numpy.typing import NDArray

from crossmir.jit import inlined, kernel
from crossmir.sequences.encoding import A, N

MIN_LENGTH = 18
"""Bases in the shortest read that is kept, and in every head."""

MAX_LENGTH = 40
"""Bases in the longest read that is kept. piRNAs and tRNA halves fit."""

HEAD_BITS = 2 * MIN_LENGTH
LENGTH_BITS = 6
LENGTH_MASK = (1 << LENGTH_BITS) - 1
TAIL_BITS = 2 * (MAX_LENGTH - MIN_LENGTH) + LENGTH_BITS
UNUSABLE = -1

Integers = NDArray[np.int64]


@inlined
def _tail_shift(place: int) -> int:
    """Return where a tail holds the read's base at ``place``. Tails are left-aligned, to sort as text."""
    return TAIL_BITS - 2 * (place - MIN_LENGTH + 1)


@inlined
def scramble(key: int) -> int:
    """Return a hash of 63 bits, of which the highest are the best."""
    # Unsigned, as the compiler may assume that a signed product does not overflow.
    return int(np.int64(np.uint64(key) * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(1)))


@kernel
def keys_of(codes: NDArray[np.uint8], starts: Integers) -> tuple[Integers, Integers]:
    """Return each read's head and tail. The head is ``UNUSABLE`` for an N or a length not kept."""
    heads, tails = np.empty(len(starts) - 1, np.int64), np.empty(len(starts) - 1, np.int64)
    for read in range(len(heads)):
        length = starts[read + 1] - starts[read]
        head, tail, usable = 0, length, MIN_LENGTH <= length <= MAX_LENGTH
        for place in range(min(length, MAX_LENGTH)):
            code = codes[starts[read] + place]
            usable &= code != N
            if place < MIN_LENGTH:
                head = head << 2 | (code - A)
            else:
                tail |= (code - A) << _tail_shift(place)
        heads[read], tails[read] = head if usable else UNUSABLE, tail
    return heads, tails


@kernel
def spell(heads: Integers, tails: Integers, starts: Integers, codes: NDArray[np.uint8]) -> None:
    """Write the reads that the keys stand for into ``codes``."""
    for read in range(len(heads)):
        for place in range(starts[read + 1] - starts[read]):
            if place < MIN_LENGTH:
                bits = heads[read] >> (HEAD_BITS - 2 * (place + 1))
            else:
                bits = tails[read] >> _tail_shift(place)
            codes[starts[read] + place] = A + (bits & 3)
