import re

import numpy as np
import pandas as pd
import pytest
import RNA

from crossmir.api import features, predict
from crossmir.errors import DataError
from crossmir.models.detector.model import SHIPPED_DETECTOR, load_detector, save_detector
from crossmir.paths import project_file
from crossmir.sequences.encoding import pack, unpack
from crossmir.sequences.fasta import Record
from crossmir.sequences.shuffle import shuffle_dinucleotides
from crossmir.sequences.strands import reverse_complement
from samples import hairpin, hairpins_of, planted, random_bases, write_fasta

FAMOUS = ["hsa-mir-21", "cel-let-7", "dme-bantam", "ath-MIR156a", "ath-MIR319a", "ebv-mir-BART1"]


def test_well_known_precursors_are_called_and_recognised():
    table = predict({name: hairpin(name) for name in FAMOUS})
    assert set(table["call"]) == {"pre-miRNA"}
    assert set(table["identity"]) == {1}
    assert table.loc[1, ["nearest", "family", "guide"]].tolist() == ["cel-let-7", "let-7", "5p"]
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


def test_a_row_does_not_depend_on_its_neighbours():
    records = hairpins_of("ath")[:70]
    together = predict(records, threads=2)
    pd.testing.assert_frame_equal(predict(records[33:34]), together[33:34].reset_index(drop=True), rtol=0)


def test_the_prior_scales_the_odds():
    low, high = (predict([hairpin("hsa-mir-21")], prior=prior)["probability"][0] for prior in ("1:100", 0.5))
    assert high / (1 - high) == pytest.approx(100 * low / (1 - low), rel=0.01)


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


def test_a_known_gene_gets_its_own_matures_with_the_guide_first():
    row = predict([hairpin("hsa-mir-223")]).loc[0]
    assert row[["mature", "guide", "evidence"]].tolist() == ["hsa-miR-223-3p,hsa-miR-223-5p", "3p", "known"]
    assert row[["mature_5p", "mature_3p"]].tolist() == ["CGUGUAUUUGACAAGCUGAGUU", "UGUCAGUUUGUCAAAUACCCCA"]
    precursor = row["sequence"][int(row["start"]) - 1 : int(row["end"])]
    assert precursor.startswith(row["mature_5p"])
    assert precursor.endswith(row["mature_3p"])


@pytest.mark.parametrize("name", ["hsa-mir-451a", "dme-mir-286", "dre-mir-430a-1", "ath-MIR166a"])
def test_conserved_genes_of_unusual_shape_are_called(name):
    assert predict([hairpin(name)]).loc[0, ["call", "evidence"]].tolist() == ["pre-miRNA", "known"]


@pytest.mark.parametrize("name", ["hsa-mir-566", "hsa-mir-4454", "hsa-mir-7975"])
def test_repeats_and_pieces_of_trna_are_not_called_for_being_in_mirbase(name):
    assert predict([hairpin(name)])["call"][0] == "rejected"


@pytest.mark.parametrize("reference", [(), "none"])
def test_flanks_change_neither_the_call_nor_the_place(reference):
    flanks = [0, 30, 100, 400]
    table = predict(
        [random_bases(n, 1) + hairpin("hsa-mir-124-3") + random_bases(n, 2) for n in flanks],
        reference=reference,
    )
    assert set(table["call"]) == {"pre-miRNA"}
    assert np.ptp(table["start"] - flanks) <= 1


def test_further_precursors_of_a_transcript_are_named():
    row = predict([planted(500, [(50, "+", "hsa-mir-21"), (300, "+", "cel-let-7")])]).loc[0]
    (other,) = re.fullmatch(r"more precursors at (\d+)-\d+", row["note"]).groups()
    assert sorted([row["start"], int(other)]) == [58, 317]


@pytest.mark.parametrize("name", ["hsa-mir-21", "ath-MIR319a", "ath-MIR156a"])
def test_a_gene_on_the_other_strand_is_said_to_be(name):
    row = predict([reverse_complement(hairpin(name))]).loc[0]
    assert row[["call", "family", "mature_5p"]].tolist() == ["rejected", "", ""]
    assert row["reason"].startswith(f"the gene is on the other strand ({name}, at ")


def test_of_two_known_strands_the_more_trusted_leads():
    names = ["hsa-mir-24-1", "hsa-mir-122", "dme-mir-iab-4", "dme-mir-iab-8", "hsa-mir-3591"]
    table = predict([hairpin(name) for name in names])
    assert table["call"].tolist() == ["pre-miRNA"] * 4 + ["rejected"]
    assert "other strand (hsa-mir-122" in table["reason"][4]


def test_a_homologue_gets_its_family_but_only_in_its_own_kingdom():
    row = predict([hairpin("hsa-mir-98")], without="Primates", species="human").loc[0]
    assert row[["call", "family"]].tolist() == ["pre-miRNA", "let-7"]
    far = predict([hairpin("dme-mir-184")], without="Diptera").loc[0]
    assert far[["call", "family", "evidence"]].tolist() == ["pre-miRNA", "mir-184", "homologue"]
    assert predict([hairpin("ath-MIR156a")], species="human")["family"][0] == ""


def test_the_species_decides_between_equal_hairpins():
    assert hairpin("mml-mir-21") == hairpin("hsa-mir-21")
    nearest = [predict([hairpin("hsa-mir-21")], species=species)["nearest"][0] for species in (None, "mml")]
    assert nearest == ["hsa-mir-21", "mml-mir-21"]


def test_without_a_reference_the_probability_is_that_of_structure():
    records = hairpins_of("cel")[:60]
    known, alone = predict(records), predict(records, reference="none")
    assert alone["probability"].tolist() == known["structure_probability"].tolist()
    assert set(alone["evidence"]) == {"structure"}
    assert set(alone["family"]) == set(alone["guide"]) == {""}
    assert (known["call"] == "pre-miRNA").sum() > (alone["call"] == "pre-miRNA").sum()


def test_ones_own_reference_counts(tmp_path):
    write_fasta(
        [Record("mine", "", hairpin("hsa-mir-223")), Record("mine-3p", "", "UGUCAGUUUGUCAAAUACCCCA")],
        tmp_path / "own.fa",
    )
    row = predict([hairpin("hsa-mir-223")], reference=["none", tmp_path / "own.fa"]).loc[0]
    assert row[["call", "nearest", "mature", "evidence"]].tolist() == [
        "pre-miRNA",
        "mine",
        "mine-3p",
        "known",
    ]


def test_inverted_repeats_are_rejected_as_such():
    arms = [random_bases(25 + 3 * seed, seed) for seed in range(40)]
    table = predict([arm + random_bases(10, 99) + reverse_complement(arm) for arm in arms])
    assert set(table["call"]) == {"rejected"}
    assert table["reason"].str.contains("inverted repeat").all()


@pytest.mark.parametrize("name", ["hsa-mir-1273d", "hsa-mir-1285-1", "hsa-mir-619"])
def test_hairpins_of_alu_are_rejected_as_repeats(name):
    row = predict([hairpin(name)]).loc[0]
    assert row["call"] == "rejected"
    assert "common repeat" in row["reason"]


def test_ambiguous_bases_are_blamed_and_too_many_are_not_scored():
    whole = hairpin("hsa-mir-223")
    few, many = predict(
        [whole[:30] + "N" * n + whole[30 + n :] for n in (6, 16)], reference="none"
    ).itertuples()
    assert few.reason.startswith("ambiguous bases")
    assert "weak stem" not in few.reason
    assert np.isnan(many.probability)
    assert many.note.startswith("not scored: too many bases")


def test_a_gene_on_each_strand_is_placed_on_its_own():
    row = predict([planted(400, [(30, "+", "hsa-mir-21"), (200, "-", "hsa-mir-124-3")])]).loc[0]
    assert row[["call", "nearest"]].tolist() == ["pre-miRNA", "hsa-mir-21"]
    assert row["note"] == "more precursors at 216-273 (other strand)"


def test_every_gene_of_a_reversed_cluster_is_placed():
    row = predict([planted(400, [(30, "-", "hsa-mir-21"), (200, "-", "hsa-mir-124-3")])]).loc[0]
    assert row["reason"].startswith("the gene is on the other strand")
    assert sorted(re.findall(r"at (\d+-\d+)", row["reason"] + row["note"])) == ["216-273", "37-95"]


def test_a_model_of_format_1_does_not_call_each_stem_loop_of_a_called_record():
    model = load_detector(project_file("tests", "released", "0.1.0", "detector.npz"))
    table = predict(hairpins_of("ath")[:40], model=model, reference="none")
    assert set(table["note"]) == {""}


def test_a_gene_is_not_named_for_a_longer_neighbour():
    row = predict([hairpin("hsa-mir-21") + hairpin("hsa-mir-619")]).loc[0]
    assert row[["start", "nearest", "family"]].tolist() == [8, "hsa-mir-21", "mir-21"]


@pytest.mark.parametrize(("name", "relative"), [("dme-mir-986", "dsi-mir-986"), ("hsa-mir-17", "efu-mir-17")])
def test_a_gene_in_its_flanks_is_not_named_for_a_relative_with_longer_ends(name, relative):
    own, longer = hairpin(name), hairpin(relative)
    start = longer.index(own[20:35]) - 20
    row = predict([longer[:start] + own + longer[start + len(own) :]]).loc[0]
    assert row[["nearest", "identity", "evidence"]].tolist() == [name, 1, "known"]


def test_matures_lie_in_order_whatever_arm_the_reference_gives_them():
    names = ["lus-MIR395d", "bbe-mir-133", "bbe-mir-278", "dan-mir-288", "sha-mir-26a", "gra-MIR8732"]
    for name, row in zip(names, predict(list(map(hairpin, names))).itertuples(), strict=True):
        assert row.evidence == "known"
        precursor = hairpin(name)[int(row.start) - 1 : int(row.end)]
        assert re.fullmatch(f"{row.mature_5p}.+{row.mature_3p}", precursor), name


def test_the_reference_is_blamed_only_for_entries_that_it_doubts():
    halved, doubtful = predict([hairpin("hsa-mir-21")[:40], hairpin("hsa-mir-619")])["reason"]
    assert "weak stem" in halved
    assert "trust" not in halved
    assert "trust" in doubtful


def test_without_a_stem_loop_the_probability_is_zero():
    assert predict(["A" * 40]).loc[0, ["probability", "structure_probability"]].tolist() == [0, 0]
