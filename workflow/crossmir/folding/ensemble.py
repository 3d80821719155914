"""The Boltzmann ensemble of structures: its free energy and its pair probabilities."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.folding.batch import LONGEST_IN_LANES, allocate, by_end, lane_order, load_batch
from crossmir.folding.loops import Codes
from crossmir.folding.mfe import minimum_energies
from crossmir.folding.parameters import RT, EnergyModel, weight_model
from crossmir.folding.recurrences import MIN_SPAN, Words, inside, outside
from crossmir.folding.structures import Starts
from crossmir.folding.vectors import as_vectors, empty_vectors, lane_of, nothing, set_lane
from crossmir.folding.vienna import ensemble, in_own_process
from crossmir.jit import kernel
from crossmir.sequences.encoding import Packed, decode

# An underflow matters only where the value on its other side is huge, so this one bound guards against both.
_LARGEST_SAFE_WEIGHT = 1e32
_TOLERANCE = 1e-4


class Ensembles(NamedTuple):
    """One value for each sequence; p is the probability of a pair, and sums run over all pairs."""

    energies: NDArray[np.float64]
    """-RT ln Z, in kcal/mol."""
    entropies: NDArray[np.float64]
    """-sum p log2 p."""
    diversities: NDArray[np.float64]
    """sum p (1 - p), which is half of ViennaRNA's ensemble diversity."""


@kernel
def _sum_in_lanes(
    model: EnergyModel,
    codes: Codes,
    starts: Starts,
    order: NDArray[np.int64],
    scales: NDArray[np.float32],
    memory: NDArray[np.float32],
    words: Words,
    sums: NDArray[np.float32],
    ensembles: Ensembles,
    probabilities: NDArray[np.float64],
) -> None:
    """Fold the sequences in ``order``, leaving alone any whose weights leave the range of float32."""
    lanes, results = memory.shape[1], as_vectors(sums, 0)
    for first in range(0, len(order), lanes):
        batch = order[first : first + lanes]
        for lane in range(lanes):
            sums[0, lane] = scales[batch[min(lane, len(batch) - 1)]]
        tables = load_batch(model, codes, starts, batch, memory, words, LONGEST_IN_LANES, results[0])
        inside(model, words, tables, branched=True)
        for j in range(tables.length + 1):
            tables.around_prefix[j] = nothing(results)
        for lane, index in enumerate(batch):
            length = starts[index + 1] - starts[index]
            set_lane(tables.around_prefix, length, lane, 1 / lane_of(tables.prefix, length, lane))
        results[0], results[1], results[2] = outside(model, words, tables)
        for lane, index in enumerate(batch):
            start, length = starts[index], starts[index + 1] - starts[index]
            in_range = lane_of(tables.extreme, length, lane) + sums[2, lane] < _LARGEST_SAFE_WEIGHT
            if not (in_range and abs(lane_of(tables.around_prefix, 0, lane) - 1) < _TOLERANCE):
                continue
            total, scale = np.float64(lane_of(tables.prefix, length, lane)), np.float64(scales[index])
            ensembles.energies[index] = RT * (length * np.log(scale) - np.log(total))
            ensembles.entropies[index] = max(0.0, -sums[0, lane])
            ensembles.diversities[index] = max(0.0, sums[1, lane])
            for i in range(length if len(probabilities) else 0):
                for j in range(i + MIN_SPAN, length):
                    probabilities[start + i, j] = lane_of(tables.paired, by_end(tables, i + 1, j + 1), lane)


def _fold(packed: Packed, mfe: NDArray[np.float64], probabilities: NDArray[np.float64]) -> Ensembles:
    codes, starts = packed
    lengths = packed.lengths
    ensembles = Ensembles(*np.full((3, len(lengths)), np.nan))
    order = lane_order(lengths)
    memory, words = allocate(lengths[order].max(initial=0), LONGEST_IN_LANES, np.float32)
    scales = np.exp(mfe / np.maximum(lengths, 1) / RT).astype(np.float32)  # the MFE structure then weighs 1
    sums = empty_vectors(3, np.float32)
    _sum_in_lanes(weight_model(), codes, starts, order, scales, memory, words, sums, ensembles, probabilities)
    left = np.flatnonzero(np.isnan(ensembles.energies))
    calls = [(decode(codes[starts[index] : starts[index + 1]]), float(mfe[index])) for index in left]
    for index, (energy, pairs) in zip(left, in_own_process(ensemble, calls), strict=True):
        ensembles.energies[index], matrix = energy, np.array(pairs)[1:, 1:]
        p = matrix[matrix > 0]
        ensembles.entropies[index], ensembles.diversities[index] = -p @ np.log2(p), p @ (1 - p)
        if len(probabilities):
            probabilities[starts[index] : starts[index + 1], : len(matrix)] = matrix
    return ensembles


def fold_ensembles(packed: Packed, mfe: NDArray[np.float64]) -> Ensembles:
    """Summarise each sequence's ensemble, given its minimum free energy in kcal/mol."""
    return _fold(packed, mfe, np.empty((0, 0)))


def pair_probabilities(packed: Packed) -> list[NDArray[np.float64]]:
    """Return a matrix for each sequence, with the probability of the pair (i, j) at i < j, counted from 0."""
    rows = np.zeros((len(packed.codes), packed.lengths.max(initial=0)))
    _fold(packed, minimum_energies(packed), rows)
    return [block[:, : len(block)] for block in np.split(rows, packed.starts[1:-1])]
