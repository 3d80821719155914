"""Smith-Waterman in a band around one diagonal.

A match scores 2, a mismatch -3 and each base of a gap -5. An ambiguous base matches nothing.
"""

import numpy as np
from numpy.typing import NDArray

from crossmir.jit import helper, inlined
from crossmir.sequences.encoding import N

MAX_TARGET_LENGTH = 5_000
MATCH_SCORE, MISMATCH_SCORE, GAP_SCORE = 2, -3, -5
REACH = 16  # of the band, in diagonals on each side
BAND = 2 * REACH + 1

# One integer holds an alignment's score, its identical columns, its other columns and the cell where it
# starts, so the recurrence needs no traceback. MAX_TARGET_LENGTH keeps each field within its bits.
_ROW, _DIFFERENT, _IDENTICAL, _SCORE = 1 << 6, 1 << 19, 1 << 33, 1 << 46
_MATCH = MATCH_SCORE * _SCORE + _IDENTICAL
_MISMATCH = MISMATCH_SCORE * _SCORE + _DIFFERENT
_GAP = GAP_SCORE * _SCORE + _DIFFERENT


@helper
def align(query: NDArray, target: NDArray, diagonal: int, band: NDArray) -> tuple[int, float]:
    """Return score and identity. In row i, ``band[slot]`` ends with ``target[i + lowest + slot]``."""
    lowest = diagonal - REACH
    top = max(0, -lowest - BAND + 1)
    for slot in range(BAND + 1):
        band[slot] = 0
    best = last_i = last_slot = 0
    for i in range(top, min(len(query), len(target) - lowest)):
        letter = query[i] if query[i] != N else -1
        start, end = max(0, -lowest - i), min(BAND, len(target) - lowest - i)
        bases, cells, above = target[i + lowest + start :], band[start:], band[start + 1 :]
        fresh, left, row_best = (i - top) * _ROW + start, 0, 0
        for k in range(np.uint64(end - start)):  # unsigned, to spare the test for a negative index
            extended = max(cells[k], fresh + int(np.int64(k))) + (_MATCH if letter == bases[k] else _MISMATCH)
            here = max(extended, above[k] + _GAP)
            cells[k] = left = max(here, left + _GAP)
            row_best = max(row_best, here)
        if row_best > best:
            best, last_i, last_slot = row_best, i, start
            while band[last_slot] != best:
                last_slot += 1

    first_i = top + best % _DIFFERENT // _ROW
    first_j, last_j = first_i + lowest + best % _ROW, last_i + lowest + last_slot
    before, after = min(first_i, first_j), min(len(query) - last_i, len(target) - last_j) - 1
    identical = best % _SCORE // _IDENTICAL
    columns = identical + best % _IDENTICAL // _DIFFERENT + before + after
    identical += _count_identical(query[first_i - before :], target[first_j - before :], before)
    identical += _count_identical(query[last_i + 1 :], target[last_j + 1 :], after)
    return best // _SCORE, identical / max(columns, min(len(query), len(target)) / 2)


@inlined
def _count_identical(first: NDArray, second: NDArray, length: int) -> int:
    count = 0
    for k in range(length):
        count += first[k] == second[k] and first[k] != N
    return count
