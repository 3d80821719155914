"""Shuffles that keep a sequence's dinucleotide counts, uniform over all such sequences.

A sequence is an Euler path through the graph whose vertices are letters and whose edges are its
dinucleotides. A uniform path is a uniform tree of last exits, leading to the final letter, and a uniform
order of each letter's other exits (Altschul and Erickson 1985; Kandel et al. 1996).
"""

import numpy as np
from numpy.typing import NDArray

from crossmir.jit import inlined, kernel
from crossmir.seeds import derive_seed
from crossmir.sequences.encoding import ALPHABET, Packed, unpack

_LETTERS = len(ALPHABET)


def shuffle_dinucleotides(packed: Packed, count: int, seed: int) -> Packed:
    """Return ``count`` consecutive shuffles of each sequence; N is a fifth letter.

    The shuffles depend only on the seed and the sequence, and a larger count extends a smaller one.
    """
    seeds = np.array([derive_seed(seed, "shuffle", text) for text in unpack(packed)], np.uint64)
    starts = np.concatenate([[0], np.cumsum(np.repeat(packed.lengths, count))])
    shuffled = np.empty(starts[-1], np.uint8)
    _shuffle_all(packed.codes, packed.starts, seeds, count, shuffled)
    return Packed(shuffled, starts)


@inlined
def _draw(state: np.uint64, bound: int) -> tuple[np.uint64, int]:
    """Advance SplitMix64; return its state and a number below the bound (0 if the bound is 0)."""
    state += np.uint64(0x9E3779B97F4A7C15)
    bits = (state ^ (state >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return state, np.int64(bits >> np.uint64(32)) * bound >> 32  # type: ignore[return-value]


@inlined
def _list_exits(sequence: NDArray, exits: NDArray, bounds: NDArray, cursors: NDArray) -> None:
    """Put the letters that follow letter x in ``exits[bounds[x]:bounds[x + 1]]``."""
    for letter in range(_LETTERS + 1):
        bounds[letter] = 0
    for i in range(len(sequence) - 1):
        bounds[sequence[i] + 1] += 1
    for letter in range(_LETTERS):
        cursors[letter] = bounds[letter]
        bounds[letter + 1] += bounds[letter]
    for i in range(len(sequence) - 1):
        exits[cursors[sequence[i]]] = sequence[i + 1]
        cursors[sequence[i]] += 1


@inlined
def _choose_last_exits(state: np.uint64, final: int, exits: NDArray, bounds: NDArray) -> np.uint64:
    """End each letter's exits with its edge in a uniform tree towards the final letter (Wilson 1996)."""
    in_tree = 1 << final
    for origin in range(_LETTERS):
        if bounds[origin] == bounds[origin + 1]:
            continue
        letter = origin
        while not in_tree >> letter & 1:  # a revisit overwrites the earlier choice, which erases the loop
            last = bounds[letter + 1] - 1
            state, step = _draw(state, last + 1 - bounds[letter])
            exits[last], exits[last - step] = exits[last - step], exits[last]
            letter = exits[last]
        letter = origin
        while not in_tree >> letter & 1:
            in_tree |= 1 << letter
            letter = exits[bounds[letter + 1] - 1]
    return state


@kernel
def _shuffle_all(codes: NDArray, starts: NDArray, seeds: NDArray, count: int, shuffled: NDArray) -> None:
    exits = np.empty(len(codes), np.uint8)
    bounds = np.empty(_LETTERS + 1, np.int64)
    cursors = np.empty(_LETTERS + 1, np.int64)
    written = 0
    for k in range(len(seeds)):
        sequence = codes[starts[k] : starts[k + 1]]
        if len(sequence) == 0:
            continue
        state, final = seeds[k], sequence[-1]
        _list_exits(sequence, exits, bounds, cursors)
        for _ in range(count):
            state = _choose_last_exits(state, final, exits, bounds)
            for letter in range(_LETTERS):
                cursors[letter] = bounds[letter]
            current = shuffled[written] = sequence[0]
            for i in range(written + 1, written + len(sequence)):
                # One Fisher-Yates step among the unused exits, sparing the last until it alone is left.
                first = cursors[current]
                state, step = _draw(state, bounds[current + 1] - first - (current != final))
                cursors[current] += 1
                current = shuffled[i] = exits[first + step]
                exits[first + step], exits[first] = exits[first], current
            written += len(sequence)
