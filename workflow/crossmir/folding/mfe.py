"""The structure of minimum free energy (MFE), with the same answers as ViennaRNA."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.folding.batch import (
    LONGEST_IN_LANES,
    allocate,
    allocate_alone,
    batch_size,
    lane_order,
    load_batch,
)
from crossmir.folding.loops import Codes
from crossmir.folding.parameters import MAX_LENGTH, EnergyModel, energy_model
from crossmir.folding.recurrences import Words, inside
from crossmir.folding.structures import UNPAIRED, Partners, Starts
from crossmir.folding.traceback import LOWEST_SAFE_ENERGY, trace_back
from crossmir.folding.vectors import as_vectors, lane_of, one, slides
from crossmir.jit import kernel
from crossmir.sequences.encoding import Packed

# So few sequences of this length would leave most lanes empty, and are faster alone.
_FEW, _LONG = 6, 600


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
    memory: NDArray,
    words: Words,
    folds: Folds,
    with_structures: bool,
) -> None:
    """Fold the sequences in ``order``, leaving alone any whose energies overflow 16 bits."""
    lanes = batch_size(memory)
    pending = np.empty(words.size, np.int64)
    for first in range(0, len(order), lanes):
        batch = order[first : first + lanes]
        tables = load_batch(
            model, codes, starts, batch, memory, words, 2 * MAX_LENGTH, one(as_vectors(memory, 0))
        )
        inside(model, words, tables, branched=True)
        for lane, index in enumerate(batch):
            start, end = starts[index], starts[index + 1]
            if slides(tables.paired) or lane_of(tables.extreme, end - start, lane) > LOWEST_SAFE_ENERGY:
                folds.energies[index] = lane_of(tables.prefix, end - start, lane) / 100
                if with_structures:
                    trace_back(model, codes[start:end], tables, lane, folds.partners[start:end], pending)


def _fold(packed: Packed, with_structures: bool) -> Folds:
    codes, starts = packed
    lengths = packed.lengths
    folds = Folds(np.full(len(lengths), np.nan), np.full(len(codes) * with_structures, UNPAIRED, np.int32))
    few_long = np.count_nonzero(lengths > _LONG) <= _FEW
    order = lane_order(lengths, _LONG if few_long else LONGEST_IN_LANES)
    memory, words = allocate(int(lengths[order].max(initial=0)), LONGEST_IN_LANES, np.int16)
    _fold_in_lanes(energy_model(), codes, starts, order, memory, words, folds, with_structures)
    for index in np.flatnonzero(np.isnan(folds.energies)):
        memory, words = allocate_alone(lengths[index], np.int32)
        wide, alone = energy_model(element=np.int32), np.array([index])
        _fold_in_lanes(wide, codes, starts, alone, memory, words, folds, with_structures)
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
