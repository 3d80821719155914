"""microPred's published feature tables, and crossmir's formulas on folds that were made elsewhere."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pandas as pd
import RNA

from crossmir.features.batch import Batch
from crossmir.features.extract import FEATURES
from crossmir.features.folds import ensembles, folds
from crossmir.folding.ensemble import Ensembles
from crossmir.folding.mfe import Folds
from crossmir.folding.structures import parse_dot_brackets
from crossmir.sequences.encoding import pack
from crossmir.sequences.fasta import read_fasta
from oracles import shared_file

MICROPRED_NAMES = {"ZG": "zG", "ZP": "zP", "ZQ": "zQ", "ZD": "zD", "ZF": "zF", "EAFE": "NEFE"}


def micropred(fasta="691-pre-miRNAs.fasta.gz", table="pre-miRNAs-48-features.csv.gz"):
    """Sequences and their rows of features, under crossmir's names."""
    folder = shared_file("data/benchmarks/micropred")
    values = pd.read_csv(folder / table, sep="\t").rename(columns=MICROPRED_NAMES)
    return [record.sequence for record in read_fasta(folder / fasta)], values


def features_of_folds(names, sequences, structures, energies=None, ensemble=None):
    """Features computed from the given folding results instead of the engine's."""
    given = {
        folds.__wrapped__: Folds(energies, parse_dot_brackets(list(structures))),
        ensembles.__wrapped__: ensemble,
    }
    batch = Batch(pack(sequences), results=given)
    with np.errstate(divide="ignore", invalid="ignore"):
        return pd.DataFrame({name: FEATURES[name](batch) for name in names})


def features_under_turner_1999(names, sequences):
    """Features from ViennaRNA's folds under the energy model that microPred used."""
    # ViennaRNA's parameters are global, so they are swapped in a process of their own.
    with ProcessPoolExecutor(1, get_context("spawn"), RNA.params_load_RNA_Turner1999) as pool:
        structures, *numbers = zip(*pool.map(_fold_with_single_dangles, sequences), strict=True)
    energies, *ensemble = np.array(numbers)
    return features_of_folds(names, sequences, structures, energies, Ensembles(*ensemble))


def _fold_with_single_dangles(sequence):
    return fold_with_vienna(sequence, dangles=1)


def fold_with_vienna(sequence, **model):
    """The structure, MFE, ensemble energy, pairing entropy and diversity."""
    compound = RNA.fold_compound(sequence, RNA.md(**model))
    structure, energy = compound.mfe()
    compound.exp_params_rescale(energy)
    ensemble_energy = compound.pf()[1]
    p = np.array(compound.bpp())
    p = p[p > 0]
    return structure, energy, ensemble_energy, -(p * np.log2(p)).sum(), (p * (1 - p)).sum()
