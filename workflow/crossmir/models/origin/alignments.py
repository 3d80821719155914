"""Lay a query's hits under it, so that they can be compared base by base.

Scores and identities are those of :func:`crossmir.sequences.search.search`. Here the hits are aligned side by
side, one in each lane of a vector, and traced back.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.folding.vectors import VECTOR_BYTES, as_vectors, broadcast, empty_vectors, one
from crossmir.jit import helper, inlined, kernel
from crossmir.sequences.alignment import BAND, GAP_SCORE, MATCH_SCORE, MISMATCH_SCORE, REACH
from crossmir.sequences.encoding import ALPHABET, N, Packed
from crossmir.sequences.search import Shortlist

MOST_HITS = VECTOR_BYTES // 2

AGREES, DIFFERS = 1, -1
"""What a hit says of a base of the query. It says 0 of one that it does not reach."""

_LETTERS = len(ALPHABET)
_ROW = BAND + 2  # with a cell of 0 on either side


class Alignments(NamedTuple):
    """``[query, hit]``, with zeros in unused places."""

    scores: NDArray[np.int32]
    identical: NDArray[np.int32]
    """Columns, once the local alignment is continued without gaps until either sequence ends."""
    different: NDArray[np.int32]
    starts: NDArray[np.int32]
    """The part of the query that those columns cover."""
    ends: NDArray[np.int32]
    agreement: NDArray[np.int8]
    """Instead ``[hit, base of the queries]``. An insertion counts against the base before it."""


def align_shortlist(queries: Packed, targets: Packed, listed: Shortlist) -> Alignments:
    """Align each query to its shortlist of ``MOST_HITS``."""
    scores, identical, different, starts, ends = np.zeros((5, *listed.targets.shape), np.int32)
    agreement = np.zeros((MOST_HITS, len(queries.codes)), np.int8)
    found, longest = (
        Alignments(scores, identical, different, starts, ends, agreement),
        queries.lengths.max(initial=0),
    )
    steps, cells, bests = (
        empty_vectors(int(count), np.int16)
        for count in ((longest + BAND) * _LETTERS, (longest + 1) * _ROW, longest)
    )
    cells[:] = 0
    # Counted here, because a kernel with an array's sum() would import SciPy's linear algebra as it loads.
    counts = (listed.targets >= 0).sum(axis=1)
    _align(queries, targets, listed, counts, steps, cells, bests, found)
    return found


@kernel
def _align(
    queries: Packed,
    targets: Packed,
    listed: Shortlist,
    counts: NDArray,
    steps: NDArray,
    cells: NDArray,
    bests: NDArray,
    found: Alignments,
) -> None:
    for number, hits in enumerate(counts):
        first = queries.starts[number]
        query = queries.codes[first : queries.starts[number + 1]]
        if not hits:
            continue
        steps[: (len(query) + BAND) * _LETTERS] = -MISMATCH_SCORE
        for lane in range(hits):
            target, lowest = _target(targets, listed, number, lane)
            for j in range(max(lowest, 0), min(len(target), lowest + len(query) + BAND)):
                if target[j] != N:
                    steps[(j - lowest) * _LETTERS + target[j], lane] = -MATCH_SCORE
        _fill(query, steps, cells, bests)
        for lane in range(hits):
            target, lowest = _target(targets, listed, number, lane)
            row, slot = _best_cell(len(query), cells, bests, lane)
            found.scores[number, lane] = -bests[row, lane]
            (
                found.identical[number, lane],
                found.different[number, lane],
                found.starts[number, lane],
                found.ends[number, lane],
            ) = _trace(query, target, lowest, cells[:, lane], row, slot, found.agreement[lane, first:])


@helper
def _target(targets: Packed, listed: Shortlist, number: int, lane: int) -> tuple[NDArray, int]:
    """Return a hit's bases, and the lowest diagonal of its band."""
    target = listed.targets[number, lane]
    bases = targets.codes[targets.starts[target] : targets.starts[target + 1]]
    return bases, listed.diagonals[number, lane] - REACH


@inlined
def _cell(row: int, slot: int) -> int:
    """Return where the alignment lies that ends with ``query[row]`` and ``target[row + lowest + slot]``."""
    return (row + 1) * _ROW + slot + 1


@inlined
def _fill(query: NDArray, step_lanes: NDArray, cell_lanes: NDArray, best_lanes: NDArray) -> None:
    """Smith-Waterman with negated scores, since the vectors' ``+`` takes the minimum and their ``*`` adds."""
    steps, cells, bests = as_vectors(step_lanes, 0), as_vectors(cell_lanes, 0), as_vectors(best_lanes, 0)
    fresh, gap = one(cells), broadcast(np.int16(-GAP_SCORE))
    for row in range(len(query)):
        left = best = fresh
        for slot in range(BAND):
            paired = cells[_cell(row - 1, slot)] * steps[(row + slot) * _LETTERS + query[row]]
            left = fresh + paired + cells[_cell(row - 1, slot + 1)] * gap + left * gap
            cells[_cell(row, slot)] = left
            best += left
        bests[row] = best


@inlined
def _best_cell(length: int, cells: NDArray, bests: NDArray, lane: int) -> tuple[int, int]:
    row = slot = 0
    for other in range(length):
        row = other if bests[other, lane] < bests[row, lane] else row
    while cells[_cell(row, slot), lane] != bests[row, lane]:
        slot += 1
    return row, slot


@inlined
def _trace(
    query: NDArray, target: NDArray, lowest: int, cells: NDArray, row: int, slot: int, agreement: NDArray
) -> tuple[int, int, int, int]:
    """Fill in one hit's agreement. Return its identical and different columns, and its span in the query."""
    last, end = row, min(len(query), len(target) - lowest - slot)
    identical = different = 0
    local, row = True, end - 1
    while row >= 0 and row + lowest + slot >= 0:
        same = query[row] == target[row + lowest + slot] and query[row] != N
        score, traced = cells[_cell(row, slot)], row <= last
        local = local and not (traced and score == 0)
        step = MATCH_SCORE if same else MISMATCH_SCORE
        if local and traced and score != cells[_cell(row - 1, slot)] - step:
            same = False
            agreement[row] = DIFFERS
            if score == cells[_cell(row - 1, slot + 1)] - GAP_SCORE:
                row, slot = row - 1, slot + 1
            else:
                slot -= 1
        else:
            agreement[row] = agreement[row] or (AGREES if same else DIFFERS)
            row -= 1
        identical, different = identical + same, different + (not same)
    return identical, different, row + 1, end
