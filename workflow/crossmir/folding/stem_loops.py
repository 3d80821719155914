"""Local folding: the unbranched stem-loops of a long sequence that stand out from their surroundings."""

from bisect import bisect_left
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.folding.batch import Tables, allocate, by_end, lane_order, load_batch
from crossmir.folding.parameters import FORBIDDEN, EnergyModel, energy_model
from crossmir.folding.recurrences import Words, inside
from crossmir.folding.structures import UNPAIRED, Partners
from crossmir.folding.traceback import trace_stem
from crossmir.folding.vectors import as_vectors, lane_of, one
from crossmir.jit import inlined, kernel
from crossmir.sequences.encoding import Packed, cut_out, ranges

HANDICAPS = (38, 10, 38, 38, 10)
"""In 0.01 kcal/mol for N, A, C, G and U: about what a base adds to a stem-loop in random sequence."""
SAME_SITE = 12
"""Stem-loops whose centres are this close are versions of each other."""

_STRETCH_IN_SPANS = 12  # longer stretches overlap less and need more memory
_LANES = 32
_LENGTH_BITS = 10
_SAME_PAIRS = 0.7


class StemLoops(NamedTuple):
    """Stem-loops, in order of their starts."""

    starts: NDArray[np.int64]
    """Positions in the packed codes, like ``ends``, which are exclusive."""
    ends: NDArray[np.int64]
    margins: NDArray[np.float64]
    """By how many kcal/mol each is more stable than the handicaps of its bases."""
    offsets: NDArray[np.int64]
    """Where each one's structure starts in ``partners``."""
    partners: Partners
    """Counted from the stem-loop's start."""

    def take(self, rows: NDArray) -> StemLoops:
        """Return some of the stem-loops."""
        return StemLoops(
            self.starts[rows], self.ends[rows], self.margins[rows], self.offsets[rows], self.partners
        )


class _Stretches(NamedTuple):
    """What each lane folds. A stretch owns the centres in ``owned``, and holds a margin around them."""

    packed: Packed
    origins: NDArray[np.int64]  # where each starts in the sequences that it was cut from
    owned: NDArray[np.int64]  # [stretch, (first, past the last)], within the stretch


def reach(longest: int) -> int:
    """Return how far from a stem-loop's centre a base can lie and still affect whether it is the best."""
    return longest // 2 + SAME_SITE + 1


@inlined
def _rank_by_centre(t: Tables, shortest: int, longest: int, handicap_before: NDArray, best: NDArray) -> None:
    """Fill ``best[centre, lane]``. The length rides in the score's low bits, so one minimum finds both."""
    for centre in range(t.length + 1):
        for lane in range(_LANES):
            best[centre, lane] = FORBIDDEN << _LENGTH_BITS
    for j in range(1, t.length + 1):
        for length in range(shortest, min(longest, j) + 1):
            i = j + 1 - length
            centre = i - 1 + length // 2
            for lane in range(_LANES):
                handicap = min(handicap_before[j + 1, lane] - handicap_before[i, lane], FORBIDDEN)
                score = lane_of(t.paired, by_end(t, i, j), lane) + handicap
                best[centre, lane] = min(best[centre, lane], np.int32(score << _LENGTH_BITS | length))


@inlined
def _leads_its_site(best: NDArray, lane: int, centre: int, length: int) -> bool:
    for step in range(1, SAME_SITE + 1):
        if centre >= step and best[centre - step, lane] <= best[centre, lane]:
            return False
        if centre + step < length and best[centre + step, lane] < best[centre, lane]:
            return False
    return True


@kernel
def _fold_stretches(
    model: EnergyModel,
    stretches: _Stretches,
    order: NDArray[np.int64],
    memory: NDArray[np.int16],
    words: Words,
    bounds: NDArray[np.int64],
    worst_score: int,
    found: StemLoops,
) -> int:
    codes, starts = stretches.packed
    handicap_before = np.zeros((len(words), _LANES), np.int32)
    best = np.empty((len(words), _LANES), np.int32)
    partners = np.empty(len(words), np.int32)
    count = used = 0
    for first in range(0, len(order), _LANES):
        batch = order[first : first + _LANES]
        t = load_batch(model, codes, starts, batch, memory, words, bounds[-1], one(as_vectors(memory, 0)))
        inside(model, words, t, branched=False)
        for lane, index in enumerate(batch):
            for j, base in enumerate(codes[starts[index] : starts[index + 1]]):
                handicap_before[j + 2, lane] = handicap_before[j + 1, lane] + HANDICAPS[base]
            for j in range(starts[index + 1] - starts[index], t.length):
                handicap_before[j + 2, lane] = handicap_before[j + 1, lane]
        for size_class in range(len(bounds) - 1):
            _rank_by_centre(t, bounds[size_class] + 1, bounds[size_class + 1], handicap_before, best)
            for lane, index in enumerate(batch):
                own = codes[starts[index] : starts[index + 1]]
                for centre in range(stretches.owned[index, 0], stretches.owned[index, 1]):
                    score, length = divmod(best[centre, lane], 1 << _LENGTH_BITS)
                    if score > worst_score or not _leads_its_site(best, lane, centre, len(own)):
                        continue
                    i = centre - length // 2
                    for k in range(length):
                        partners[i + k] = UNPAIRED
                    trace_stem(model, own, t, lane, i, i + length - 1, partners)
                    for k in range(length):
                        found.partners[used + k] = max(partners[i + k] - i, UNPAIRED)
                    found.starts[count] = stretches.origins[index] + i
                    found.ends[count] = found.starts[count] + length
                    found.margins[count], found.offsets[count] = -score / 100, used
                    count, used = count + 1, used + length
    return count


@inlined
def _continues(found: StemLoops, long: int, short: int) -> bool:
    """Tell whether a longer stem-loop has most of the pairs of a shorter one."""
    shift, pairs, shared = found.starts[short] - found.starts[long], 0, 0
    for k in range(found.ends[short] - found.starts[short]):
        partner = found.partners[found.offsets[short] + k]
        if partner > k:
            pairs += 1
            if 0 <= k + shift < found.ends[long] - found.starts[long]:
                shared += found.partners[found.offsets[long] + k + shift] == partner + shift
    return shared >= _SAME_PAIRS * pairs


@kernel
def _mark_continued(found: StemLoops, apart: int, continued: NDArray[np.bool_]) -> None:
    for first in range(len(continued)):
        for second in range(first + 1, len(continued)):
            if found.starts[second] >= found.ends[first]:
                break
            longer = found.ends[first] - found.starts[first] > found.ends[second] - found.starts[second]
            long, short = (first, second) if longer else (second, first)
            if not found.ends[short] - found.starts[short] <= apart < found.ends[long] - found.starts[long]:
                continued[short] |= _continues(found, long, short)


def _stretch_length(lengths: NDArray[np.int64], longest: int) -> int:
    """Return the shortest length that takes no more batches than the greatest does, so that no lane idles."""

    def batches(step: int) -> int:
        return ceil(np.ceil(lengths / step).sum() / _LANES)

    steps = range(2 * longest, _STRETCH_IN_SPANS * longest + 1)
    fewest = batches(steps[-1])
    return steps[bisect_left(steps, True, key=lambda step: batches(step) <= fewest)]


def _cut_stretches(packed: Packed, longest: int) -> _Stretches:
    margin, step = reach(longest), _stretch_length(packed.lengths, longest)
    counts = -(-packed.lengths // step)
    owners = np.repeat(np.arange(len(counts)), counts)
    lows, highs = packed.starts[owners], packed.starts[owners + 1]
    firsts = lows + step * ranges(0, counts)
    origins, ends = np.maximum(firsts - margin, lows), np.minimum(firsts + step + margin, highs)
    owned = np.column_stack([firsts, np.minimum(firsts + step, highs)]) - origins[:, None]
    return _Stretches(cut_out(packed.codes, origins, ends), origins, owned)


def find_stem_loops(
    packed: Packed, bounds: Sequence[int], least_margin: float = 0, apart: int = 0
) -> StemLoops:
    """Return the best unbranched stem-loop of each site and class of lengths, on the given strand.

    Class k has lengths above ``bounds[k]`` and up to ``bounds[k + 1]``, which is below 1,024. Any stem gains
    energy by growing, so each base is charged its handicap. A stem-loop that a longer one continues is left
    out, unless the length ``apart`` lies between them. A branched precursor is found by its main stem, with
    the branches read as unpaired.

    >>> from crossmir.sequences.encoding import pack
    >>> found = find_stem_loops(pack(["AAAAGGCGCGAAAACGCGCCAAAA"]), (8, 30))
    >>> found.starts.tolist(), found.ends.tolist()
    ([4], [20])
    """
    stretches = _cut_stretches(packed, bounds[-1])
    lengths = stretches.packed.lengths
    sites = len(packed.codes) // (SAME_SITE + 1) + len(lengths)
    most = sites * (len(bounds) - 1)
    found = StemLoops(
        starts=np.empty(most, np.int64),
        ends=np.empty(most, np.int64),
        margins=np.empty(most),
        offsets=np.empty(most, np.int64),
        partners=np.empty(sites * sum(bounds[1:]), np.int32),
    )
    longest = int(lengths.max(initial=0))
    memory, words = allocate(longest, bounds[-1], np.int16)
    order = lane_order(lengths, longest)
    count = _fold_stretches(
        energy_model(), stretches, order, memory, words, np.array(bounds), round(-100 * least_margin), found
    )
    found = found.take(np.lexsort((found.ends[:count], found.starts[:count])))
    found = found._replace(partners=found.partners[: (found.ends - found.starts).sum()])
    continued = np.zeros(count, np.bool_)
    _mark_continued(found, apart, continued)
    return found.take(~continued)
