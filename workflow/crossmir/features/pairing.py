"""Features that count the pairs, stems and loops of the MFE structure."""

import numpy as np
from numpy.typing import NDArray

from crossmir.features.batch import Batch, Feature, columns, lengths, owners, shared, tally
from crossmir.features.folds import folds, pairs
from crossmir.features.topology import Trees, stem_trees
from crossmir.sequences.encoding import A, C, G, U

_PAIR_TYPES = ("A-U", "G-C", "G-U")
_TYPE_BY_PRODUCT = np.zeros(U * U + 1, np.int64)
_TYPE_BY_PRODUCT[[A * U, G * C, G * U]] = range(len(_PAIR_TYPES))


@shared
def trees(batch: Batch) -> Trees:
    """Return each structure's tree of stems and loops."""
    return stem_trees(folds(batch).partners, batch.packed.starts)


@shared
def _paired_positions(batch: Batch) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return the paired bases and their partners, both as positions in the whole batch."""
    partners = folds(batch).partners
    paired = np.flatnonzero(partners >= 0)
    return paired, batch.packed.starts[owners(batch)[paired]] + partners[paired]


@shared
def _pairs_by_type(batch: Batch) -> NDArray[np.int64]:
    paired, partners = _paired_positions(batch)
    codes = batch.packed.codes
    return tally(batch, paired, _TYPE_BY_PRODUCT[codes[paired] * codes[partners]], len(_PAIR_TYPES)) // 2


def _internal_loop_bases(batch: Batch) -> NDArray:
    """Return the number of unpaired bases in internal loops, bulges included."""
    paired, partners = _paired_positions(batch)
    # Successive paired bases bound such a loop if their partners are successive too, in reverse order.
    ranks = np.searchsorted(paired, partners)
    internal = (np.diff(ranks) == -1) & (partners[:-1] != paired[1:])
    return np.bincount(owners(batch)[paired[1:]], internal * (np.diff(paired) - 1), len(batch))


FEATURES: dict[str, Feature] = {
    "dP": lambda batch: pairs(batch) / lengths(batch),
    "dF": lambda batch: trees(batch).connectivities,
    "Avg_Bp_Stem": lambda batch: pairs(batch) / trees(batch).stems,
    **columns(
        tuple(f"|{pair}|/L" for pair in _PAIR_TYPES),
        lambda batch: _pairs_by_type(batch) / lengths(batch)[:, None],
    ),
    **columns(
        tuple(f"%({pair})/stems" for pair in _PAIR_TYPES),
        lambda batch: 100 * _pairs_by_type(batch) / (pairs(batch) * trees(batch).stems)[:, None],
    ),
    "loops": _internal_loop_bases,
}
