"""ViennaRNA as the oracle for folding, in tests and benchmarks."""

from typing import NamedTuple

import numpy as np
import RNA

from crossmir.folding.ensemble import fold_ensembles, pair_probabilities
from crossmir.folding.mfe import fold
from crossmir.folding.structures import dot_brackets
from crossmir.sequences.encoding import pack


class Agreement(NamedTuple):
    same_energy: bool
    same_structure: bool
    optimal_structure: bool
    ensemble_error: float
    probability_error: float
    entropy_error: float
    diversity_error: float


def vienna_ensemble(sequence):
    compound = RNA.fold_compound(sequence)
    compound.exp_params_rescale(compound.mfe()[1])
    compound.pf()


def agreement(sequences):
    """Fold the sequences together, and compare each with ViennaRNA's answer."""
    packed = pack(sequences)
    folds = fold(packed)
    ours = zip(
        sequences,
        folds.energies,
        dot_brackets(folds.partners, packed.starts),
        pair_probabilities(packed),
        *fold_ensembles(packed, folds.energies),
        strict=True,
    )
    for sequence, mfe, structure, probabilities, ensemble_energy, entropy, diversity in ours:
        compound = RNA.fold_compound(sequence)
        expected_structure, expected_mfe = compound.mfe()
        compound.exp_params_rescale(expected_mfe)
        expected_ensemble_energy = compound.pf()[1]
        expected = np.array(compound.bpp())[1:, 1:]
        p = expected[expected > 0]
        yield Agreement(
            same_energy=mfe == round(expected_mfe, 2),
            same_structure=structure == expected_structure,
            optimal_structure=round(compound.eval_structure(structure), 2) == round(expected_mfe, 2),
            ensemble_error=abs(ensemble_energy - expected_ensemble_energy),
            probability_error=np.abs(probabilities - expected).max(),
            entropy_error=abs(entropy + p @ np.log2(p)),
            diversity_error=abs(diversity - compound.mean_bp_distance() / 2),
        )
