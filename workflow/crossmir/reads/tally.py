"""Count distinct reads in a hash table of their keys, which takes a fifth of the memory of a dict."""

import numpy as np
from numpy.typing import NDArray

from crossmir.jit import kernel
from crossmir.reads.keys import LENGTH_MASK, Integers, scramble, spell
from crossmir.sequences.encoding import Packed

_EMPTY = -1


@kernel
def _enter(
    slots: NDArray[np.int32],
    heads: Integers,
    tails: Integers,
    size: int,
    new_heads: Integers,
    new_tails: Integers,
) -> tuple[Integers, int]:
    """Return the number of each new key, appending those not yet among the first ``size``, and the size."""
    numbers = np.empty(len(new_heads), np.int64)
    last_slot = len(slots) - 1
    for new in range(len(new_heads)):
        head, tail = new_heads[new], new_tails[new]
        mixed = scramble(head) ^ tail
        slot = (scramble(mixed ^ (mixed >> 29)) >> 31) & last_slot
        while slots[slot] != _EMPTY and (heads[slots[slot]] != head or tails[slots[slot]] != tail):
            slot = (slot + 1) & last_slot
        if slots[slot] == _EMPTY:
            slots[slot], heads[size], tails[size] = size, head, tail
            size += 1
        numbers[new] = slots[slot]
    return numbers, size


class Tally:
    """Numbers the distinct reads of all libraries, and counts them in the library being read."""

    def __init__(self) -> None:
        self._size = 0
        self._heads = self._tails = self._counts = np.zeros(0, np.int64)
        self._slots = np.full(1, _EMPTY, np.int32)

    def add(self, heads: Integers, tails: Integers, counts: Integers) -> None:
        """Count reads, given by their keys."""
        if self._size + len(heads) > len(self._heads):
            self._grow(1 << (self._size + len(heads)).bit_length())
        numbers, self._size = _enter(self._slots, self._heads, self._tails, self._size, heads, tails)
        np.add.at(self._counts, numbers, counts)

    def close_library(self) -> tuple[Integers, Integers]:
        """Return the numbers and counts of the reads added since the last call."""
        numbers = np.flatnonzero(self._counts)
        counts = self._counts[numbers]
        self._counts[numbers] = 0
        return numbers, counts

    def sorted_reads(self) -> tuple[Packed, NDArray[np.int32]]:
        """Return the reads in alphabetical order, and the place in it of each number."""
        order = np.lexsort((self._tails[: self._size], self._heads[: self._size]))
        tails = self._tails[order]
        starts = np.append(0, np.cumsum(tails & LENGTH_MASK))
        codes = np.empty(starts[-1], np.uint8)
        spell(self._heads[order], tails, starts, codes)
        ranks = np.empty(self._size, np.int32)
        ranks[order] = np.arange(self._size, dtype=np.int32)
        return Packed(codes, starts), ranks

    def _grow(self, capacity: int) -> None:
        heads, tails, counts = self._heads[: self._size], self._tails[: self._size], self._counts
        self._heads, self._tails, self._counts = (np.zeros(capacity, np.int64) for _ in range(3))
        self._counts[: self._size] = counts[: self._size]
        self._slots = np.full(2 * capacity, _EMPTY, np.int32)
        _enter(self._slots, self._heads, self._tails, 0, heads, tails)
