import numpy as np
import pandas as pd
import pytest

from crossmir.models.detector.homology import LOG_VARIANTS, SEQUENCE, measure_closeness
from crossmir.studies.detector.match_weights import fit_sequence


def matches(mismatches, shares, real):
    closeness = measure_closeness(np.array(mismatches), np.zeros(len(mismatches)))
    measures = dict.fromkeys(SEQUENCE, 0.0) | closeness | {"constant": 1.0}
    return pd.DataFrame(measures | {"mismatches": mismatches, "share": shares, "real": real})


def test_the_variants_of_a_head_are_counted():
    assert np.exp(LOG_VARIANTS[:3]) == pytest.approx([1, 13 * 3, 78 * 9])


def test_close_matches_get_their_true_ratio_though_chance_never_gave_one():
    in_genes = np.exp(-LOG_VARIANTS / 4) / np.exp(-LOG_VARIANTS / 4).sum()
    by_chance = 0.03 * np.exp(LOG_VARIANTS - LOG_VARIANTS[-1])
    real, seen = matches([0, 1, 2, 3, 4], in_genes, True), matches([3, 4], by_chance[3:], False)

    weights = fit_sequence(pd.concat([real, seen], ignore_index=True))

    assert real[list(SEQUENCE)].to_numpy(float) @ weights == pytest.approx(
        np.log(in_genes / by_chance), abs=0.7
    )
