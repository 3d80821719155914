import numpy as np
import pandas as pd
import pytest

from crossmir.studies.detector import summaries
from crossmir.studies.detector.trials import GENE, LOOK_ALIKE

# A family of four weighs 2, and each of the others 1.
GENES = pd.DataFrame(
    {
        "group": ["big"] * 4 + ["a", "b"],
        "new_species": [False] * 4 + [True] * 2,
        "score": [9, 9, 9, 9, 5.5, -np.inf],
        "mirror_score": [10, 0, 0, 0, 0, -np.inf],
        "start_5p": [0, 0, 0, 0, 1, np.inf],
        "start_3p": [0, 0, 0, 0, np.nan, np.inf],
    }
).assign(fold="test1", kingdom="animal")


def test_recall_is_at_the_score_of_the_first_false_locus_too_many():
    loci = pd.DataFrame({"score": np.arange(10, -40, -1)}).assign(
        fold="test1", genome="fly", kingdom="animal", megabases=1.0
    )
    other_fold = GENES.assign(fold="test2", score=99)
    table = summaries.recall_table(pd.concat([GENES, other_fold], ignore_index=True), loci)
    recall = table.set_index(["species", "false_loci_per_mb"])["estimate"]
    assert recall["any"].tolist() == pytest.approx([2 / 4, 3 / 4, 3 / 4])
    assert recall["unseen"].tolist() == pytest.approx([0, 1 / 2, 1 / 2])


def test_a_gene_that_is_not_found_has_its_strand_and_cuts_wrong():
    shares = summaries.site_table(GENES).query("species == 'any'").set_index("measure")["estimate"]
    assert shares["right strand"] == pytest.approx(2.5 / 4)
    assert shares["both 5' ends at once exact"] == pytest.approx(2 / 3)
    assert shares["a mature's 5' end within 1 nt"] == pytest.approx((8**0.5 + 1) / (8**0.5 + 1 + 2**0.5))


def test_calibrated_probabilities_come_out_so_with_their_calls_and_precision():
    random = np.random.default_rng(1)
    real = np.arange(30_000) < 10_000
    odds = 0.1 * np.exp(3 * random.normal(3 * real) - 4.5)
    candidates = pd.DataFrame({"kind": np.where(real, GENE, LOOK_ALIKE), "probability": odds / (1 + odds)})
    candidates = candidates.assign(
        group=np.arange(len(real)), kingdom="animal", flank=10, new_species=False, stratum=3
    )
    calibration = summaries.calibration_table(candidates)
    assert calibration["observed"].tolist() == pytest.approx(calibration["predicted"].tolist(), abs=0.05)
    (row,) = summaries.flank_table(candidates).itertuples()
    assert (row.genes_called, row.look_alikes_called) == pytest.approx((0.768, 0.0117), abs=0.01)
    assert row.low < row.average_precision == pytest.approx(0.905, abs=0.02)
