"""The Boltzmann ensemble of structures: its free energy and its pair probabilities."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.folding.batch import (
    LONGEST_IN_LANES,
    allocate,
    allocate_alone,
    batch_size,
    by_end,
    lane_order,
    load_batch,
)
from crossmir.folding.loops import Codes
from crossmir.folding.mfe import minimum_energies
from crossmir.folding.parameters import MAX_LENGTH, RT, EnergyModel, weight_model
from crossmir.folding.recurrences import MIN_SPAN, Words, inside, outside
from crossmir.folding.structures import Starts
from crossmir.folding.vectors import as_vectors, empty_vectors, lane_of, set_lane
from crossmir.jit import kernel
from crossmir.sequences.encoding import Packed

# An underflow matters only where the value on its other side is huge, so this one bound guards against both.
_LARGEST_SAFE_WEIGHT: dict[type, float] = {np.float32: 1e32, np.float64: 1e300}
_TOLERANCE = 1e-4


class Ensembles(NamedTuple):
    """One value for each sequence; p is the probability of a pair, and sums run over all pairs.

    All are NaN if even float64 cannot hold the weights, as for a stem of 300 GC pairs with a long tail.
    """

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
    memory: NDArray,
    words: Words,
    sums: NDArray,
    largest_safe: float,
    ensembles: Ensembles,
    probabilities: NDArray[np.float64],
) -> None:
    """Fold the sequences in ``order``, leaving alone any whose weights leave the range of their type."""
    lanes, results = memory.shape[1], as_vectors(sums, 0)
    for first in range(0, len(order), batch_size(memory)):
        batch = order[first : first + batch_size(memory)]
        for lane in range(lanes):
            sums[0, lane] = scales[batch[min(lane, len(batch) - 1)]]
        tables = load_batch(model, codes, starts, batch, memory, words, 2 * MAX_LENGTH, results[0])
        inside(model, words, tables, branched=True)
        for lane, index in enumerate(batch):
            length = starts[index + 1] - starts[index]
            set_lane(tables.around_whole, length, lane, 1 / lane_of(tables.prefix, length, lane))
        results[0], results[1], results[2] = outside(model, words, tables)
        for lane in range(batch_size(memory), lanes):  # a sequence alone has sums in every lane
            for row in range(len(sums)):
                sums[row, 0] += sums[row, lane]
        for lane, index in enumerate(batch):
            start, length = starts[index], starts[index + 1] - starts[index]
            in_range = lane_of(tables.extreme, length, lane) + sums[2, lane] < largest_safe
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
    lengths = packed.lengths
    ensembles = Ensembles(*np.full((3, len(lengths)), np.nan))
    scales = np.exp(mfe / np.maximum(lengths, 1) / RT).astype(np.float32)  # the MFE structure then weighs 1

    def add_up(order: NDArray[np.int64], memory: NDArray, words: Words) -> None:
        element: type = memory.dtype.type
        model, sums, safe = weight_model(element), empty_vectors(3, element), _LARGEST_SAFE_WEIGHT[element]
        _sum_in_lanes(model, *packed, order, scales, memory, words, sums, safe, ensembles, probabilities)

    order = lane_order(lengths)
    add_up(order, *allocate(int(lengths[order].max(initial=0)), LONGEST_IN_LANES, np.float32))
    for index in np.flatnonzero(np.isnan(ensembles.energies)):
        add_up(np.array([index]), *allocate_alone(lengths[index], np.float64))
    return ensembles


def fold_ensembles(packed: Packed, mfe: NDArray[np.float64]) -> Ensembles:
    """Summarise each sequence's ensemble, given its minimum free energy in kcal/mol."""
    return _fold(packed, mfe, np.empty((0, 0)))


def pair_probabilities(packed: Packed) -> list[NDArray[np.float64]]:
    """Return a matrix for each sequence, with the probability of the pair (i, j) at i < j, counted from 0."""
    rows = np.zeros((len(packed.codes), packed.lengths.max(initial=0)))
    _fold(packed, minimum_energies(packed), rows)
    return [block[:, : len(block)] for block in np.split(rows, packed.starts[1:-1])]
