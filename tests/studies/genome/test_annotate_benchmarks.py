import numpy as np
import pandas as pd
import pytest

from crossmir.datasets.reference import load_reference
from crossmir.models.detector.model import load_detector
from crossmir.models.genome.read_weights import MEASURES, load_read_weights, save_read_weights, weigh_piles
from crossmir.models.genome.search import genome_judge
from crossmir.reads.libraries import load_libraries
from crossmir.sequences.fasta import Record
from crossmir.sequences.strands import reverse_complement
from crossmir.studies.detector.genes import Window
from crossmir.studies.genome.examples import absent_from, collect_piles, stand_in_genome
from crossmir.studies.genome.fitting import compare_designs, fit_read_weights
from crossmir.studies.genome.scoring import (
    count_calls,
    count_exact_ends,
    genes_of_families,
    overlaps,
    read_loci,
)
from samples import hairpin, planted, random_bases
from small_rna import mature, write_library


def loci(*rows):
    return pd.DataFrame(rows, columns=["contig", "start", "end", "strand", "name"])


@pytest.mark.parametrize(
    ("call", "known"),
    [
        (("20", 170, 230, "+"), True),
        (("20", 171, 231, "+"), False),
        (("20", 0, 1000, "+"), True),
        (("20", 100, 200, "-"), False),
        (("2", 100, 200, "+"), False),
    ],
)
def test_a_call_is_known_from_half_of_the_shorter_on_its_strand(tmp_path, call, known):
    (tmp_path / "known.bed").write_text("20\t100\t200\tgene\t1\t+\n")
    assert overlaps(loci((*call, "")), read_loci([tmp_path / "known.bed"])).tolist() == [[known]]


def test_a_call_on_two_known_loci_counts_once():
    known = loci(("a", 0, 60, "+", "one"), ("a", 5, 70, "+", "its other name"))
    calls = loci(("a", 0, 60, "+", ""), ("a", 500, 560, "+", ""))
    assert count_calls(calls, known) == {"known": 1, "other": 1, "precision": 0.5}


def test_only_genes_whose_family_remains_are_sought_and_each_once():
    entries = loci(("a", 0, 90, "+", "dme-mir-8"), ("a", 500, 590, "+", "dme-mir-984"))
    genes = loci(("a", 10, 70, "+", "Mir-8"), ("a", 11, 71, "+", "Mir-8-v2"), ("a", 510, 570, "+", "Mir-984"))
    sought = genes_of_families(genes, entries, load_reference(), load_reference(without=["Drosophila"]))
    assert sought["name"].tolist() == ["Mir-8"]


def test_a_mature_is_exact_by_its_5p_end_alone():
    let7 = mature("dme-let-7-5p")
    calls = pd.DataFrame(
        {"mature_5p": [let7[:-2], let7[1:] + "A", "A" + let7, "ACGU" * 5], "reads_5p": [10, 50, 9, 50]}
    ).assign(mature_3p="", reads_3p=0)
    assert count_exact_ends(calls, [let7]) == {"matures_with_10_reads": 2, "exact_5p_ends": 1}


def test_records_of_the_test_chromosome_are_left_out_on_either_strand(tmp_path):
    text = random_bases(2000)
    (tmp_path / "chr.fa").write_text(f">chr\n{text[:1000]}\n")
    sequences = {"plus": text[100:200], "minus": reverse_complement(text[300:400]), "other": text[1500:1600]}
    records = [Record(name, "", sequence) for name, sequence in sequences.items()]
    assert [record.id for record in absent_from(tmp_path / "chr.fa", records)] == ["other"]


def test_piles_are_real_on_genes_false_on_other_rnas_and_left_out_on_doubtful_entries(tmp_path):
    names = "dme-mir-184", "dme-mir-184", "dme-bantam"
    windows = [Window(planted(400, [(150, "+", name)]), 150, 150 + len(hairpin(name))) for name in names]
    ground = stand_in_genome(
        windows, [], [Record("rna", "", hairpin("dme-mir-7"))], [hairpin(names[0])], seed=1
    )
    reads = dict.fromkeys(map(mature, ("dme-miR-184-3p", "dme-bantam-3p", "dme-miR-7-5p")), 20)
    libraries = load_libraries([write_library(reads, tmp_path / "reads.fa")])
    piles = collect_piles(ground, libraries, genome_judge(load_detector(), load_reference(["none"])))
    assert piles[["contig", "real", "log_places"]].to_numpy().tolist() == [
        ["flanks 0", True, 0],
        ["rna 0", False, 0],
    ]


def test_the_fit_finds_the_telling_measure_and_survives_its_file(tmp_path):
    random, real = np.random.default_rng(1), np.arange(400) < 100
    piles = pd.DataFrame(random.normal(size=(400, len(MEASURES))), columns=MEASURES).assign(
        constant=1.0,
        plant=False,
        star_seen=False,
        real=real,
        trial="made up",
        contig="a",
        start=np.arange(400) * 50_000,
        structure=0.0,
        reads=20,
        guide_reads=20,
        length=22,
        sized=True,
        mismatches=0,
        bulges=0,
        libraries=1,
        molecules=2,
        stands_for=1,
    )
    piles["cut_chance"] += np.where(real, 0, -8)
    save_read_weights(fit_read_weights(piles), {}, tmp_path / "reads.npz")
    weights = load_read_weights(tmp_path / "reads.npz")
    assert weights.against < 0
    assert np.mean((weigh_piles(piles, weights) > np.log(10_000)) == real) > 0.98
    designs = compare_designs(piles, seed=1).set_index("design")
    assert designs.loc["every pile of a mature's size", ["genes", "false_piles"]].tolist() == [100, 300]
    assert designs.loc["weights alone", "false_piles"] <= 3
