"""Made-up inputs for the Lopes analyses, with effects known by construction."""

import numpy as np
import pandas as pd

from crossmir.studies.lopes.classifiers import ALL_CLASSIFIERS

SPECIES = pd.DataFrame(
    {
        "species": ["dme", "mmu", "hsa", "ath", "lus"],
        "group": ["Hexapoda", "Vertebrata", "Vertebrata", "eudicotyledons", "eudicotyledons"],
        "kingdom": ["animal", "animal", "animal", "plant", "plant"],
        "cds_from": ["dme", "mmu", "hsa", "ath", "ath"],
        "own_cds": [True, True, True, True, False],
        "train_size": [60, 45, 60, 60, 50],
        "shrunk": [False, True, False, False, True],
    }
)
TESTED = 50  # of each class


def counts_with(accuracy, species=SPECIES, repetitions=4):
    """Counts whose mean accuracy in per cent is accuracy(table); each repetition is one point off."""
    axes = {
        "train_species": species["species"],
        "test_species": species["species"],
        "classifier": ALL_CLASSIFIERS,
        "repetition": range(repetitions),
    }
    table = pd.MultiIndex.from_product(axes.values(), names=axes).to_frame(index=False)
    offsets = np.tile([-1, 1], (len(table) // repetitions, repetitions // 2))
    right = np.asarray(accuracy(table)) + np.random.default_rng(0).permuted(offsets, axis=1).ravel()
    tp, tn = right // 2, right - right // 2
    return table.assign(tp=tp, fn=TESTED - tp, tn=tn, fp=TESTED - tn)
