"""The structure of minimum free energy (MFE), with the same answers as ViennaRNA."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.folding.batch import LONGEST_IN_LANES, allocate, lane_order, load_batch
from crossmir.folding.loops import Codes
from crossmir.folding.parameters import EnergyModel, energy_model
from crossmir.folding.recurrences import Words, inside
from crossmir.folding.structures import UNPAIRED, Partners, Starts, parse_dot_brackets
from crossmir.folding.traceback import LOWEST_SAFE_ENERGY, trace_back
from crossmir.folding.vectors import as_vectors, lane_of, one
from crossmir.folding.vienna import best_structure, in_own_process
from crossmir.jit import kernel
from crossmir.sequences.encoding import Packed, decode


class Folds(NamedTuple):
    """Structures of minimum free energy."""

    energies: NDArray[np.float64]
    """In kcal/mol, one for each sequence."""
    partners: Partners
    """See :mod:`crossmir.folding.structures`."""


@kernel
def _fold_in_lanes(
    model: EnergyModel,
    codes: Codes,
    starts: Starts,
    order: NDArray[np.int64],
    memory: NDArray[np.int16],
    words: Words,
    folds: Folds,
    with_structures: bool,
) -> None:
    """Fold the sequences in ``order``, leaving alone any whose energies overflow 16 bits."""
    lanes = memory.shape[1]
    pending = np.empty(len(words), np.int64)
    for first in range(0, len(order), lanes):
        batch = order[first : first + lanes]
        tables = load_batch(
            model, codes, starts, batch, memory, words, LONGEST_IN_LANES, one(as_vectors(memory, 0))
        )
        inside(model, words, tables, branched=True)
        for lane, index in enumerate(batch):
            start, end = starts[index], starts[index + 1]
            if lane_of(tables.extreme, end - start, lane) > LOWEST_SAFE_ENERGY:
                folds.energies[index] = lane_of(tables.prefix, end - start, lane) / 100
                if with_structures:
                    trace_back(model, codes[start:end], tables, lane, folds.partners[start:end], pending)


def _fold(packed: Packed, with_structures: bool) -> Folds:
    codes, starts = packed
    lengths = packed.lengths
    folds = Folds(np.full(len(lengths), np.nan), np.full(len(codes) * with_structures, UNPAIRED, np.int32))
    order = lane_order(lengths)
    memory, words = allocate(lengths[order].max(initial=0), LONGEST_IN_LANES, np.int16)
    _fold_in_lanes(energy_model(), codes, starts, order, memory, words, folds, with_structures)
    left = np.flatnonzero(np.isnan(folds.energies))
    calls = [(decode(codes[starts[index] : starts[index + 1]]),) for index in left]
    for index, (structure, energy) in zip(left, in_own_process(best_structure, calls), strict=True):
        folds.energies[index] = round(energy, 2)
        if with_structures:
            folds.partners[starts[index] : starts[index + 1]] = parse_dot_brackets([structure])
    return folds


def fold(packed: Packed) -> Folds:
    """Fold sequences of any mix of lengths. They are batched by length, so pass many at once.

    >>> from crossmir.sequences.encoding import pack
    >>> fold(pack(["GGGGAAAACCCC"])).energies.tolist()
    [-5.4]
    """
    return _fold(packed, with_structures=True)


def minimum_energies(packed: Packed) -> NDArray[np.float64]:
    """Return the energies of :func:`fold` without the cost of finding the structures."""
    return _fold(packed, with_structures=False).energies
