import os
import random

import numpy as np
import pandas as pd
import pytest

from crossmir.api import scan
from crossmir.datasets.reference import load_reference
from crossmir.errors import DataError
from crossmir.models.detector.model import load_detector
from crossmir.models.genome import annotation
from crossmir.models.genome.annotation import annotate_genome
from crossmir.models.genome.search import genome_judge
from crossmir.reads.libraries import load_libraries
from crossmir.sequences.strands import reverse_complement
from samples import hairpin, planted
from small_rna import mature, write_library

FLY = planted(6000, [(500, "+", "dme-mir-184"), (2950, "-", "dme-bantam"), (5000, "+", "dme-mir-7")])
MIR184_5P, MIR184_3P, BANTAM = map(mature, ("dme-miR-184-5p", "dme-miR-184-3p", "dme-bantam-3p"))
FLY_READS = {MIR184_3P: 200, MIR184_3P[:-1]: 50, MIR184_5P: 12, BANTAM: 70, BANTAM[:-1]: 10}
CRESS = planted(3000, [(1000, "+", "ath-MIR171a")])
MIR171, MIR171_STAR = mature("ath-miR171a-3p"), mature("ath-miR171a-5p")
TRNA = "GCAUUGGUGGUUCAGUGGUAGAAUUCUCGCCUGCCACGCGGGAGGCCCGGGUUCGAUUCCCGGCCAAUGCA"


@pytest.fixture(scope="module")
def references():
    return {True: load_reference(), False: load_reference(["none"])}


@pytest.fixture
def annotate(tmp_path, references):
    def run(contigs, *libraries, known=False, kingdom="animal", **options):
        genome = tmp_path / "genome.fa"
        genome.write_text("".join(f">{name}\n{text}\n" for name, text in contigs.items()))
        paths = [write_library(reads, tmp_path / f"lib{k}.fa") for k, reads in enumerate(libraries)]
        judge = genome_judge(load_detector(), references[known], kingdom)
        return annotate_genome(genome, judge, load_libraries(paths) if paths else None, **options)

    return run


def tiled(text, length, count, step=3):
    return {text[start : start + length]: count for start in range(0, len(text) - length, step)}


def extended(read, genome, length):
    return genome[genome.index(read) :][:length]


def test_without_reads_genes_have_the_probabilities_of_scan(annotate, tmp_path):
    found = annotate({"chr": FLY, "empty": "ACGU"}, known=True)
    scanned = scan(tmp_path / "genome.fa").set_index("start")["probability"]
    assert found.genes["nearest"].str[4:].tolist() == ["mir-184", "bantam", "mir-7"]
    assert found.genes["probability"].tolist() == scanned[found.genes["start"]].tolist()
    assert found.contigs == {"chr": 6000, "empty": 4}


def test_reads_confirm_known_genes_and_their_lack_changes_nothing(annotate):
    alone, both = (annotate({"chr": FLY}, *reads, known=True).genes for reads in ([], [FLY_READS]))
    assert both["evidence"].tolist() == ["known+reads", "known+reads", "known"]
    assert (both["log_ratio"][:2] > alone["log_ratio"][:2]).all()
    assert both["probability"][2] == alone["probability"][2]


def test_reads_alone_find_genes_on_both_strands_and_count_by_library(annotate):
    found = annotate({"chr": FLY}, FLY_READS, {MIR184_3P: 7})
    genes = found.genes
    assert genes[["strand", "evidence", "guide", "mature_3p", "star_seen", "reads"]].to_numpy().tolist() == [
        ["+", "reads", "3p", MIR184_3P, True, 269],
        ["-", "reads", "3p", BANTAM, False, 80],
    ]
    assert genes["mature_5p"][0] == MIR184_5P
    assert genes["sequence"][1] == reverse_complement(FLY[genes["start"][1] : genes["end"][1]])
    assert found.counts["reads"].tolist() == [12, 0, 250, 7, 0, 0, 80, 0]
    assert found.libraries["mapped_share"].tolist() == [1, 1]
    assert len(found.stacks) == len(FLY_READS)
    for gene, offset, read, _ in found.stacks.to_numpy():
        assert genes["sequence"][gene][offset:].startswith(read)


@pytest.mark.parametrize(("count", "moves"), [(4, False), (40, True)])
def test_enough_reads_move_a_known_mature(annotate, count, moves):
    shifted = extended(MIR184_3P[1:], FLY, 22)
    genes = annotate({"chr": FLY}, {shifted: count}, known=True).genes
    assert genes["mature_3p"][0] == (shifted if moves else MIR184_3P)


def test_reads_at_no_cut_count_against_a_homologue(annotate):
    scattered = tiled(FLY[440:660], 22, 3)
    alone, doubted = (
        annotate({"chr": FLY}, *reads, known=True, min_probability=0).genes.iloc[0]
        for reads in ([], [scattered])
    )
    assert doubted["log_ratio"] < alone["log_ratio"] - 1
    assert (doubted["evidence"], doubted["mature_3p"]) == ("known", MIR184_3P)


@pytest.mark.parametrize(
    "reads",
    [
        {extended(MIR184_3P, FLY, 27): 200},
        tiled(FLY[300:800], 26, 20) | tiled(reverse_complement(FLY[300:800]), 26, 20) | {MIR184_3P: 30},
        {TRNA[:32]: 5000, TRNA[:22]: 300, TRNA[-22:]: 400, TRNA[-18:]: 100},
    ],
    ids=["too long", "piRNA cluster", "tRNA fragments"],
)
def test_other_small_rnas_make_no_gene(annotate, reads):
    assert annotate({"chr": FLY + TRNA + planted(200, [])}, reads).genes.empty


def test_copies_of_one_molecule_make_no_gene_but_confirm_a_known_one(annotate):
    assert annotate({"chr": FLY}, {BANTAM: 500}).genes.empty
    assert len(annotate({"chr": FLY}, {BANTAM: 40}, {BANTAM: 40}).genes) == 1
    assert annotate({"chr": FLY}, {BANTAM: 500}, known=True).genes["evidence"][1] == "known+reads"


@pytest.mark.parametrize(
    ("name", "kingdom", "matures"),
    [
        ("ath-MIR835", "plant", ["ath-miR835-5p", "ath-miR835-3p"]),
        ("dme-mir-989", "animal", ["dme-miR-989-5p", "dme-miR-989-3p"]),
    ],
)
def test_a_long_known_precursor_is_listed_whole(annotate, name, kingdom, matures):
    contigs, sequences = {"chr": planted(2000, [(800, "-", name)])}, list(map(mature, matures))
    for libraries in [], [dict.fromkeys(sequences, 30)]:
        (gene,) = annotate(
            contigs, *libraries, known=True, kingdom=kingdom, min_probability=0.05
        ).genes.itertuples()
        assert gene.nearest == name
        assert [gene.mature_5p, gene.mature_3p] == sequences
        assert gene.sequence in hairpin(name)


def test_copies_that_share_reads_are_each_listed_and_marked(annotate):
    genes = annotate({"chr": FLY, "copy": FLY[300:900]}, FLY_READS).genes
    assert genes[["contig", "reads", "shares_reads"]].to_numpy().tolist() == [
        ["chr", 262, True],
        ["chr", 80, False],
        ["copy", 262, True],
    ]


def test_plant_criteria_need_the_star_and_a_replicate(annotate):
    duplex = {MIR171: 100, MIR171_STAR: 5}
    met = [
        annotate({"chr": CRESS}, *libraries, kingdom="plant").genes["meets_plant_criteria"].tolist()
        for libraries in ([duplex, duplex], [duplex], [{MIR171: 100}] * 2)
    ]
    assert met == [[True], [False], [False]]


@pytest.mark.parametrize(
    "reads",
    [
        {extended(MIR171, CRESS, 24): 100, extended(MIR171_STAR, CRESS, 24): 20},
        tiled(hairpin("ath-MIR171a"), 21, 20, step=9) | {MIR171: 100},
    ],
    ids=["24 nt", "imprecise"],
)
def test_a_plant_hairpin_that_makes_sirnas_is_no_gene(annotate, reads):
    assert annotate({"chr": CRESS}, reads, kingdom="plant").genes.empty


@pytest.mark.parametrize("piece_bases", [510, 545, 2990])
def test_pieces_and_threads_change_nothing(annotate, monkeypatch, piece_bases):
    contigs = {"small": FLY[4900:5200], "chr": FLY, "last": "ACGU"}
    whole = annotate(contigs, FLY_READS, known=True, threads=1)
    monkeypatch.setattr(annotation, "_PIECE_BASES", piece_bases)
    cut = annotate(contigs, FLY_READS, known=True, threads=2)
    for table, same in zip(whole[:3], cut[:3], strict=True):
        pd.testing.assert_frame_equal(table, same)


def test_a_gene_at_the_very_ends_of_its_contig_keeps_its_reads(annotate):
    precursor = FLY[FLY.index(MIR184_5P) : FLY.index(MIR184_3P) + len(MIR184_3P)]
    genes = annotate({"a": precursor, "b": reverse_complement(precursor)}, FLY_READS, known=True).genes
    assert (
        genes[["start", "end", "reads_5p", "reads_3p"]].to_numpy().tolist()
        == [[0, len(precursor), 12, 250]] * 2
    )


def test_a_library_that_does_not_map_is_named_with_a_remedy(annotate, caplog):
    rng = random.Random(1)
    foreign = {"".join(rng.choices("ACGU", k=22)): 5 for _ in range(50)}
    with pytest.raises(DataError, match=r"lib0\.fa: only 0\.00 % .* of this species"):
        annotate({"chr": FLY}, foreign)
    found = annotate({"chr": FLY}, FLY_READS, foreign)
    assert "lib1.fa: only 0.00 %" in caplog.text
    assert np.array_equal(found.libraries["mapped_share"], [1, 0])


def test_with_reads_a_pipe_is_refused(tmp_path, references):
    os.mkfifo(tmp_path / "pipe")
    libraries = load_libraries([write_library(FLY_READS, tmp_path / "lib.fa")])
    for genome in "-", tmp_path / "pipe":
        with pytest.raises(DataError, match="read twice"):
            annotate_genome(genome, genome_judge(load_detector(), references[False]), libraries)
