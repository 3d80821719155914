"""Each formula against published values, ViennaRNA, or a case small enough to count."""

import gzip
import re

import numpy as np
import pytest
import RNA

from crossmir.features.extract import extract_features
from crossmir.features.sets import DINUCLEOTIDES, MOTIFS, TRIPLETS
from crossmir.folding.ensemble import Ensembles
from crossmir.paths import project_file
from crossmir.sequences.encoding import pack, unpack
from crossmir.sequences.fasta import read_fasta
from crossmir.sequences.shuffle import shuffle_dinucleotides
from oracles import shared_file
from published_features import features_of_folds, features_under_turner_1999, fold_with_vienna, micropred

LET_7 = "UGGGAUGAGGUAGUAGGUUGUAUAGUUUUAGGGUCACACCCACCACUGGGAGAUAACUAUACAAUCUACUGUCUUUCCUA"


@pytest.mark.parametrize(
    "files", [(), ("754-other-ncRNAs.fasta.gz", "other-ncRNAs-48-features.csv.gz")], ids=["miRNA", "other"]
)
def test_composition_equals_micropreds(files):
    sequences, expected = micropred(*files)
    names = ["%G+C", *DINUCLEOTIDES]
    np.testing.assert_allclose(extract_features(sequences, names), expected[names], rtol=0, atol=0.00501)


def test_under_micropreds_energy_model_the_formulas_give_its_values():
    sequences, expected = micropred()
    exact = ["dG", "dP", "dF", "MFEI1", "Avg_Bp_Stem"]
    exact += [form.format(pair) for form in ("|{}|/L", "%({})/stems") for pair in ("A-U", "G-C", "G-U")]
    rounded = ["MFEI2", "MFEI3", "MFEI4"]  # microPred computes these from an MFE with one decimal
    close = ["dQ", "dD", "Diversity", "NEFE", "Diff", "Freq"]  # its ensembles are those of ViennaRNA 1
    ours = features_under_turner_1999(["MFE", *exact, *rounded, *close], sequences[:100])
    rounding = (expected[rounded][:100] / ours[rounded] - 1).mul(ours["MFE"], axis=0)
    np.testing.assert_allclose(rounding, 0, atol=0.0501)
    np.testing.assert_allclose(ours[exact], expected[exact][:100], rtol=0, atol=5.1e-5)
    for name in close:
        assert (ours[name] / expected[name]).median() == pytest.approx(1, abs=0.002), name


@pytest.mark.parametrize(
    ("folds", "vectors"),
    [
        ("test_hsa_30.txt", "predict_real_30.txt"),
        ("test_cds_1000.txt", "predict_cds_1000.txt"),
        ("genome_chr19.txt", "predict_genome_chr19.txt"),
        ("osa.secondstructure", "predict_osa_non_homology.txt"),
    ],
)
def test_triplets_equal_triplet_svms(folds, vectors):
    folder = shared_file("data/benchmarks/xue2005_triplet")
    lines = gzip.decompress((folder / "7_test_dataset" / f"{folds}.gz").read_bytes()).decode().splitlines()
    rows = gzip.decompress((folder / "8_predict_format_for_libsvm" / f"{vectors}.gz").read_bytes()).decode()
    expected = np.zeros((len(lines) // 3, len(TRIPLETS)))
    for row, text in zip(expected, rows.splitlines(), strict=True):
        for number, value in re.findall(r"(\d+):(\S+)", text):
            row[int(number) - 1] = float(value)
    np.testing.assert_allclose(features_of_folds(TRIPLETS, lines[1::3], lines[2::3]), expected, atol=1e-14)


def test_a_branched_fold_pools_the_arms_of_its_stem_loops():
    sequence = "UUGGNGAAACCCAAGGAAACCAA"
    structure = "((((.(...)))..((...))))"
    row = features_of_folds(TRIPLETS, [sequence], [structure]).iloc[0]
    assert (row[row > 0] * 10).round(9).to_dict() == {
        "G.(.": 1,
        "G.((": 2,
        "G((.": 2,
        "C.((": 2,
        "C((.": 2,
        "C(((": 1,
    }


def test_stacking_triplets_stay_within_their_sequence():
    names = ["stack_A", "stack_C", "stack_G", "stack_U"]
    table = features_of_folds(names, ["GAGGAAACCUC"] * 2, ["((((...))))"] * 2)
    assert table.to_numpy().tolist() == [[0.1, 0.1, 0.1, 0.1]] * 2


def test_loops_counts_the_bases_of_internal_loops_and_bulges():
    expected = {
        "..((((....))))..": 0,
        "((..((...)).))": 3,
        "((((...))..))": 2,
        "((..((...))..((...))..))..((...))": 0,
        "((.((.(.(...))..((...)).))...))": 5,
        "....": 0,
    }
    table = features_of_folds(["loops"], ["N" * len(structure) for structure in expected], expected)
    assert table["loops"].tolist() == list(expected.values())


@pytest.mark.parametrize(
    ("sequence", "codons"),
    [("CCCCCCCCC", 3), ("CCCCCCCCCC", 4), ("UAACUAGCUGAC", 3), ("UAACUAGCUGACCCCCCCCCCCCC", 7), ("U", 1)],
)
def test_orf_is_the_longest_forward_run_of_codons(sequence, codons):
    assert extract_features([sequence], ["orf"])["orf"][0] == codons / len(sequence)


def test_dm_finds_low_complexity_in_rna_letters():
    assert extract_features([LET_7, "U" * 30, "UUU"], ["dm"])["dm"].tolist() == [0, 30 / 31, 0]


def test_enthalpy_and_entropy_follow_viennarnas_energies():
    row = extract_features([LET_7], ["dH", "dS", "Tm", "dH/L", "dS/L", "Tm/L"]).iloc[0]
    structure, _ = RNA.fold(LET_7)
    for celsius in 10, 60, row["Tm"]:
        energy = RNA.fold_compound(LET_7, RNA.md(temperature=celsius)).eval_structure(structure)
        assert row["dH"] - (celsius + 273.15) * row["dS"] / 1000 == pytest.approx(energy, abs=0.3)
    assert energy == pytest.approx(0, abs=0.3)
    assert (row[["dH/L", "dS/L", "Tm/L"]] * len(LET_7)).tolist() == pytest.approx(row.iloc[:3].tolist())


def test_z_scores_and_p_equal_those_of_viennarnas_folds():
    sequence = LET_7[10:45] + LET_7[:20]  # no more stable than its shuffles, so p is not at its floor
    texts = [sequence, *unpack(shuffle_dinucleotides(pack([sequence]), 40, seed=3))]
    structures, *numbers = zip(*map(fold_with_vienna, texts), strict=True)
    energies, *ensemble = np.array(numbers)
    plain = features_of_folds(
        ["dG", "dP", "dQ", "dD", "dF"], texts, structures, energies, Ensembles(*ensemble)
    )
    expected = [*(plain.iloc[0] - plain[1:].mean()) / plain[1:].std(), (energies <= energies[0]).mean()]
    ours = extract_features([sequence], ["zG", "zP", "zQ", "zD", "zF", "p"], shuffles=40, seed=3)
    assert ours.iloc[0].tolist() == pytest.approx(expected, abs=1e-3)


def test_motif_frequencies_equal_those_of_regular_expressions():
    records = list(read_fasta(project_file("resources", "mirbase21", "hairpin.fa.gz")))
    sequences = [record.sequence for record in records[::2000]] + [LET_7.replace("GUU", "NUN"), "A"]
    table = extract_features(sequences, MOTIFS)
    for sequence, row in zip(sequences, table.to_numpy(), strict=True):
        states = RNA.fold(sequence)[0].translate(str.maketrans("(.)", "LDR"))
        text = "".join(map("".join, zip(sequence, states, strict=True)))
        counts = [len(re.findall(f"(?={motif})", text)) for motif in MOTIFS]
        assert row.tolist() == [count / len(sequence) for count in counts]
