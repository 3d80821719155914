"""Local folding: the best unbranched stem-loop that ends at each base of a long sequence."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.folding.batch import allocate, by_end, lane_order, load_batch
from crossmir.folding.loops import Codes
from crossmir.folding.parameters import FORBIDDEN, EnergyModel, energy_model
from crossmir.folding.recurrences import Words, inside
from crossmir.folding.structures import Starts
from crossmir.folding.vectors import as_vectors, lane_of, one
from crossmir.jit import kernel
from crossmir.sequences.encoding import Packed

_STRETCH_IN_SPANS = 12  # longer stretches overlap less and need more memory
_LANES = 32


class BestByEnd(NamedTuple):
    """``[length class, base]``, alongside the packed codes."""

    scores: NDArray[np.int32]
    """The stem-loop's energy plus the handicaps of its bases, in 0.01 kcal/mol. It is huge if none fits."""
    lengths: NDArray[np.int32]


@kernel
def _fold_stretches(
    model: EnergyModel,
    codes: Codes,
    starts: Starts,
    order: NDArray[np.int64],
    memory: NDArray[np.int16],
    words: Words,
    bounds: NDArray[np.int64],
    handicaps: NDArray[np.int32],
    best: BestByEnd,
) -> None:
    handicap_before = np.zeros((len(words), _LANES), np.int32)
    winners = np.empty(_LANES, np.int32)
    for first in range(0, len(order), _LANES):
        batch = order[first : first + _LANES]
        t = load_batch(model, codes, starts, batch, memory, words, bounds[-1], one(as_vectors(memory, 0)))
        inside(model, words, t, branched=False)
        for lane, index in enumerate(batch):
            for j, base in enumerate(codes[starts[index] : starts[index + 1]]):
                handicap_before[j + 2, lane] = handicap_before[j + 1, lane] + handicaps[base]
        for j in range(1, t.length + 1):
            for kind in range(len(bounds) - 1):
                winners[:] = FORBIDDEN << 10
                for length in range(bounds[kind] + 1, min(bounds[kind + 1], j) + 1):
                    i = j + 1 - length
                    for lane in range(_LANES):  # the length rides in the low bits, so one minimum finds both
                        handicap = min(handicap_before[j + 1, lane] - handicap_before[i, lane], FORBIDDEN)
                        score = lane_of(t.paired, by_end(t, i, j), lane) + handicap
                        winners[lane] = min(winners[lane], np.int32(score << 10 | length))
                for lane, index in enumerate(batch):
                    if starts[index] + j <= starts[index + 1]:
                        best.scores[kind, starts[index] + j - 1] = winners[lane] >> 10
                        best.lengths[kind, starts[index] + j - 1] = winners[lane] & 1023


def best_stem_loops(packed: Packed, bounds: Sequence[int], handicaps: Sequence[int]) -> BestByEnd:
    """Return, for each base and class of lengths, the best stem-loop whose outermost pair ends at that base.

    Class k has lengths above ``bounds[k]`` and up to ``bounds[k + 1]``, which is below 1,024. Any stem gains
    energy by growing, so each base is charged its code's entry in ``handicaps``. A result depends only on the
    bases that the longest class can reach.
    """
    span = bounds[-1]
    # Each lane folds its own stretch, after a run-up of one span that the stretch before it also holds.
    step = min((_STRETCH_IN_SPANS - 1) * span, max(span, -(-len(packed.codes) // _LANES)))
    firsts = np.concatenate([[], *map(np.arange, packed.starts[:-1], packed.starts[1:], repeat(step))])
    firsts = firsts.astype(np.int64)
    owners = np.searchsorted(packed.starts, firsts, "right")
    run_ups = np.minimum(span, firsts - packed.starts[owners - 1])
    lengths = run_ups + np.minimum(step, packed.starts[owners] - firsts)
    starts = np.concatenate([[0], np.cumsum(lengths)])
    offsets = np.arange(starts[-1]) - np.repeat(starts[:-1] + run_ups, lengths)
    codes = packed.codes[offsets + np.repeat(firsts, lengths)]

    best = BestByEnd(*np.empty((2, len(bounds) - 1, len(codes)), np.int32))
    memory, words = allocate(lengths.max(initial=0), span, np.int16)
    order, classes = lane_order(lengths, span + step), np.array(bounds)
    _fold_stretches(
        energy_model(), codes, starts, order, memory, words, classes, np.array(handicaps, np.int32), best
    )
    return BestByEnd(*(values[:, offsets >= 0] for values in best))
