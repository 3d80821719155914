import numpy as np
import pandas as pd
import pytest

from crossmir.datasets.ends import core_spans
from crossmir.models.detector import decoys
from crossmir.models.detector.matching import matching_weights, strata
from crossmir.models.detector.variation import vary_ends
from crossmir.sequences.fasta import Record
from samples import hairpin, hairpins_of, planted


@pytest.mark.parametrize("strand", "+-")
def test_a_known_precursor_is_masked_on_either_strand(strand):
    genome = planted(2000, [(900, strand, "dme-bantam")])
    (masked,) = decoys.mask_known([Record("a", "", genome)], [hairpin("dme-bantam")])
    assert set(masked.sequence[850:1030]) == {"N"}
    assert masked.sequence[:800] + masked.sequence[1100:] == genome[:800] + genome[1100:]


def test_matching_weights_give_the_target_s_shares():
    cells, target = np.array([0] * 8 + [1] * 2), np.array([0, 1, 1, 1])
    weights = matching_weights(cells, np.ones(10), target, None)
    assert weights[cells == 1].sum() / weights.sum() == pytest.approx(0.75)


def test_drawn_negatives_resemble_the_positives():
    random = np.random.default_rng(1)
    positives = pd.DataFrame({"sequence": [record.sequence for record in hairpins_of("dme")]})
    pool = decoys.random_sequences(random.integers(50, 250, 6000), random)
    drawn = decoys.matched(pool, positives, 300, random)

    def mismatch(rows):
        ours, theirs = (np.bincount(strata(table["sequence"]), minlength=200) for table in (rows, positives))
        return np.abs(ours / ours.sum() - theirs / theirs.sum()).sum()

    assert len(drawn) == 300
    assert mismatch(drawn) < mismatch(pool) / 2
    assert drawn["represents"].sum() == pytest.approx(len(pool), rel=0.3)


def test_varied_ends_keep_both_matures():
    sequence, matures = hairpin("hsa-mir-21"), ["UAGCUUAUCAGACUGAUGUUGA", "CAACACCAGUCGAUGGGCUGU"]
    ((start, end),) = core_spans([sequence], [matures])
    assert sequence[start:end].startswith(matures[0])
    assert sequence[start:end].endswith(matures[1])
    varied = vary_ends([sequence] * 60, [(start, end)] * 60, np.random.default_rng(1))
    assert sequence[start:end] in varied
    assert all(sequence[start + 9 : end - 9] in text for text in varied)
    assert len(set(map(len, varied))) > 10
