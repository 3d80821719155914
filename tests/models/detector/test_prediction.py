import numpy as np
import pandas as pd
import pytest
import RNA

from crossmir.api import features, predict
from crossmir.errors import DataError
from crossmir.models.detector.model import SHIPPED_DETECTOR, load_detector, save_detector
from crossmir.sequences.encoding import pack, unpack
from crossmir.sequences.shuffle import shuffle_dinucleotides
from samples import hairpin, hairpins_of, random_bases

FAMOUS = ["hsa-mir-21", "cel-let-7", "dme-bantam", "ath-MIR156a", "ath-MIR319a", "ebv-mir-BART1"]


def test_well_known_precursors_are_called_and_recognised():
    table = predict({name: hairpin(name) for name in FAMOUS})
    assert set(table["call"]) == {"pre-miRNA"}
    assert set(table["identity"]) == {1}
    assert table.loc[1, ["nearest", "family", "mature"]].tolist() == ["cel-let-7", "let-7", "cel-let-7-5p"]
    assert table["structure"].tolist() == [RNA.fold(hairpin(name))[0] for name in FAMOUS]


def test_shuffles_and_repeats_are_rejected_with_a_reason():
    shuffles = unpack(shuffle_dinucleotides(pack(record.sequence for record in hairpins_of("dme")), 1, 5))
    table = predict(shuffles)
    assert (table["call"] == "pre-miRNA").mean() <= 0.01
    assert table["reason"].str.contains("no more stable than its shuffles").mean() > 0.9
    repeats = predict([unit * (90 // len(unit)) for unit in ("A", "AU", "GC", "CAG", "GAUC")])
    assert set(repeats["call"]) == {"rejected"}
    assert repeats["reason"].str.contains("simple repeat").all()


def test_what_is_no_hairpin_keeps_its_row_and_gets_advice():
    table = predict([hairpin("cel-let-7")[:22], random_bases(10_000), "N" * 80, "", hairpin("cel-let-7")])
    assert table["probability"].isna().tolist() == [True] * 4 + [False]
    for note, advice in zip(table["note"], ["mature", "scan", "ambiguous", "no sequence"], strict=False):
        assert advice in note
    assert list(predict([])) == list(table)


def test_long_or_ambiguous_sequences_get_no_made_up_z_score():
    table = predict([random_bases(650), hairpin("cel-let-7") + "N" * 20])
    assert table["probability"].notna().all()
    assert table["shuffle_z"].isna().all()
    assert "crossmir scan" in table["note"][0]


def test_a_row_does_not_depend_on_its_neighbours():
    records = hairpins_of("ath")[:70]
    together = predict(records, threads=2)
    pd.testing.assert_frame_equal(predict(records[33:34]), together[33:34].reset_index(drop=True), rtol=0)


def test_the_prior_scales_the_odds():
    low, high = (
        predict([hairpin("hsa-mir-4430")], prior=prior)["probability"][0] for prior in ("1:100", 0.5)
    )
    assert high / (1 - high) == pytest.approx(100 * low / (1 - low))


@pytest.mark.parametrize("prior", ["0", "1", "1:0", "-1:10", "ten", "nan"])
def test_an_impossible_prior_is_refused(prior):
    with pytest.raises(DataError, match="neither odds"):
        predict([], prior=prior)


def test_the_estimated_z_score_follows_that_of_real_shuffles():
    sequences = [record.sequence for record in hairpins_of("cel")[:40]] + [
        random_bases(90, k) for k in range(40)
    ]
    real = features(sequences, "FS1", shuffles=200)["zG"]
    assert np.abs(predict(sequences)["shuffle_z"] - real).median() < 0.5


def test_the_shipped_model_opens_whole(tmp_path):
    save_detector(load_detector(), tmp_path / "copy.npz")
    with np.load(SHIPPED_DETECTOR) as shipped, np.load(tmp_path / "copy.npz") as copy:
        np.testing.assert_equal(dict(copy), dict(shipped))


def test_a_model_with_a_feature_of_a_later_release_is_refused(tmp_path):
    save_detector(load_detector()._replace(features=["future"]), tmp_path / "later.npz")
    with pytest.raises(DataError, match=r"newer crossmir.*'future'"):
        load_detector(tmp_path / "later.npz")
