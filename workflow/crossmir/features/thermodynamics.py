"""Features of the folding energies and the Boltzmann ensemble, after microPred (Batuwita and Palade 2009)."""

import numpy as np
from numpy.typing import NDArray

from crossmir.features.batch import Batch, Feature, lengths, shared
from crossmir.features.composition import gc_percent
from crossmir.features.folds import ensembles, folds, mfe, pairs
from crossmir.features.pairing import trees
from crossmir.folding.loops import structure_energies
from crossmir.folding.parameters import RT

_ZERO_CELSIUS = 273.15
_FOLDING_CELSIUS = 37.0
_WARM_CELSIUS = 87.0  # far from 37, so that rounding energies to 0.01 kcal/mol hardly affects the slope


@shared
def _entropy(batch: Batch) -> NDArray[np.float64]:
    """Return S = -dG/dT of the MFE structure, in cal/(mol K)."""
    warm = structure_energies(batch.packed, folds(batch).partners, _WARM_CELSIUS)
    return 1000 * (mfe(batch) - warm) / (_WARM_CELSIUS - _FOLDING_CELSIUS)


def _enthalpy(batch: Batch) -> NDArray[np.float64]:
    """Return H = G + TS of the MFE structure, in kcal/mol."""
    return mfe(batch) + (_ZERO_CELSIUS + _FOLDING_CELSIUS) * _entropy(batch) / 1000


def _melting_point(batch: Batch) -> NDArray[np.float64]:
    """Return H / S in degrees Celsius, the temperature at which the structure's free energy is zero."""
    return 1000 * _enthalpy(batch) / _entropy(batch) - _ZERO_CELSIUS


def _per_base(feature: Feature) -> Feature:
    return lambda batch: feature(batch) / lengths(batch)


FEATURES: dict[str, Feature] = {
    "MFE": mfe,
    "dG": _per_base(mfe),
    "MFEI1": _per_base(lambda batch: mfe(batch) / gc_percent(batch)),
    "MFEI2": _per_base(lambda batch: mfe(batch) / trees(batch).stems),
    "MFEI3": _per_base(lambda batch: mfe(batch) / (trees(batch).stems + 1)),
    "MFEI4": lambda batch: mfe(batch) / pairs(batch),
    "NEFE": _per_base(lambda batch: ensembles(batch).energies),
    "Diff": _per_base(lambda batch: mfe(batch) - ensembles(batch).energies),
    "Freq": lambda batch: np.exp((ensembles(batch).energies - mfe(batch)) / RT),
    "dQ": _per_base(lambda batch: ensembles(batch).entropies),
    "dD": _per_base(lambda batch: ensembles(batch).diversities),
    "Diversity": lambda batch: ensembles(batch).diversities,
    "dH": _enthalpy,
    "dH/L": _per_base(_enthalpy),
    "dS": _entropy,
    "dS/L": _per_base(_entropy),
    "Tm": _melting_point,
    "Tm/L": _per_base(_melting_point),
}
