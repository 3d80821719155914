"""The folding results that features share."""

import numpy as np
from numpy.typing import NDArray

from crossmir.features.batch import Batch, shared
from crossmir.folding.ensemble import Ensembles, fold_ensembles
from crossmir.folding.mfe import Folds, fold, minimum_energies
from crossmir.folding.structures import pair_counts


@shared
def folds(batch: Batch) -> Folds:
    """Return the minimum free energies with their structures."""
    return fold(batch.packed)


@shared
def mfe(batch: Batch) -> NDArray[np.float64]:
    """Return the minimum free energy in kcal/mol."""
    return folds(batch).energies if batch.traceback else minimum_energies(batch.packed)


@shared
def ensembles(batch: Batch) -> Ensembles:
    """Return the summaries of the Boltzmann ensembles."""
    return fold_ensembles(batch.packed, mfe(batch))


@shared
def pairs(batch: Batch) -> NDArray[np.int64]:
    """Return the number of base pairs in the MFE structure."""
    return pair_counts(folds(batch).partners, batch.packed.starts)
