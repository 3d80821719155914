import tracemalloc

import numpy as np
import pytest
from Bio.Seq import Seq

from crossmir.api import fold
from crossmir.errors import DataError
from crossmir.paths import project_file
from crossmir.sequences import fasta
from crossmir.sequences.fasta import read_fasta
from crossmir.sequences.region_formats import read_regions
from crossmir.sequences.regions import Region, cut_regions
from oracles import shared_file


@pytest.fixture
def genome(tmp_path):
    path = tmp_path / "genome.fa"
    path.write_text(">chr1 first\nGGGGAAAAcccc\nTTNT\n>MT\nACGT\n")
    return path


def test_mirbase_loci_give_mirbase_hairpins():
    hairpins = {r.id: r.sequence for r in read_fasta(project_file("resources/mirbase21/hairpin.fa.gz"))}
    regions = read_regions(shared_file("data/genomes/ath_1pct.mirbase21.bed"))
    records = cut_regions(regions, shared_file("data/genomes/ath_1pct.fa.gz"))
    assert {region.strand for region in regions} == {"+", "-"}
    assert [record.sequence for record in records] == [hairpins[region.id] for region in regions]


def test_unsorted_overlapping_regions_across_pieces(tmp_path, monkeypatch):
    monkeypatch.setattr(fasta, "_BLOCK_LENGTH", 16)
    random = np.random.default_rng(1)
    contigs = {name: "".join(random.choice(list("ACGTacgtNRYKMBDHV"), 300)) for name in "abc"}
    path = tmp_path / "genome.fa"
    with path.open("w") as file:
        for name, text in contigs.items():
            print(f">{name}", *(text[k : k + 7] for k in range(0, 300, 7)), sep="\n", file=file)
    regions = [Region("first", "a", 0, 90, "+"), Region("last", "c", 299, 300, "-")] * 2
    for start in random.integers(0, 200, 300).tolist():
        contig, strand = random.choice(list(contigs)), random.choice(["+", "-"])
        regions.append(Region(str(start), contig, start, start + random.integers(1, 100), strand))
    for region, record in zip(regions, cut_regions(regions, path), strict=True):
        dna = Seq(contigs[region.contig])[region.start : region.end].upper()
        assert record.id == region.id
        assert record.sequence == (dna.reverse_complement() if region.strand == "-" else dna).transcribe()


def test_every_region_keeps_its_row_and_says_what_is_amiss(genome):
    notes = {
        ("chr1", 0, 12, "+"): "",
        ("chr1", 0, 12, "."): "the region has no strand, so only the plus strand was read",
        ("chr1", 12, 16, "."): "only the plus strand was read; 1 of 4 bases ambiguous and left unpaired",
        ("1", 0, 12, "+"): "",
        ("chrM", 0, 4, "+"): "",
        ("chr1", 5, 5, "+"): "not scored: the region is empty, as it ends where it starts",
        ("chr2", 0, 4, "+"): "no contig 'chr2'; check the name and the assembly",
        ("chr1", 10, 17, "-"): "ends at 17 but 'chr1' has 16 nt; check the assembly",
        (
            "chr1",
            0,
            13,
            "+",
        ): "not scored: 13 nt is over the limit of 12 nt; find its hairpins with 'crossmir scan'",
    }
    table = fold(cut_regions([Region("same", *place) for place in notes], genome, max_length=12))
    assert table["mfe"].notna().tolist() == [True] * 5 + [False] * 4
    assert table["note"][0] == ""
    for note, ending in zip(table["note"], notes.values(), strict=True):
        assert note.endswith(ending)


def test_the_wrong_genome_is_refused(genome):
    with pytest.raises(DataError, match=r"genome\.fa: none of the regions .* no contig '7'"):
        cut_regions([Region("a", "7", 0, 4, "+"), Region("b", "MT", 0, 5, "+")], genome)


def test_another_spelling_is_taken_only_where_one_contig_fits(genome, caplog):
    genome.write_text(">Chr01\nAAAA\n>chr2\nCCCC\n>2\nGGGG\n>chr10\nTTTT\n")
    records = list(cut_regions([Region("a", name, 0, 4, "+") for name in ("1", "2", "chr2", "Chr2")], genome))
    assert [record.sequence for record in records] == ["AAAA", "GGGG", "CCCC", ""]
    assert records[-1].description.endswith("rename it to 'chr2' or '2'")
    assert "took 'Chr01' for '1'" in caplog.text


@pytest.mark.parametrize(("strand", "sequence"), [("+", "GGACCUU"), ("-", "AAGGUCC")])
@pytest.mark.parametrize(
    "lines",
    [
        "chr1 2 14 a 0 {0} 2 14 0 2 3,4, 0,8,",
        "chr1 . pre_miRNA 3 14 . {0} . ID=a\n"
        "chr1 . exon 11 14 . {0} . Parent=a\nchr1 . exon 3 5 . {0} . Parent=a",
    ],
    ids=["bed12", "gff3"],
)
def test_blocks_are_joined_and_only_they_count_towards_the_limit(genome, tmp_path, lines, strand, sequence):
    (tmp_path / "regions").write_text(lines.format(strand).replace(" ", "\t"))
    (record,) = cut_regions(read_regions(tmp_path / "regions"), genome, max_length=7)
    assert (record.id, record.sequence) == ("a", sequence)


def test_a_repeated_contig_name_is_refused(genome):
    genome.write_text(">a x\nACGT\n>a y\nGGGG\n")
    with pytest.raises(DataError, match="record 2: a second contig is named 'a'"):
        cut_regions([Region("r", "a", 0, 4, "+")], genome)


def test_neither_genome_nor_long_region_is_held(genome, monkeypatch):
    monkeypatch.setattr(fasta, "_BLOCK_LENGTH", 10_000)
    genome.write_text(">a\n" + ("ACGT" * 20 + "\n") * 50_000)
    regions = [Region("all", "a", 0, 4_000_000, "+"), Region("end", "a", 3_999_997, 4_000_000, "+")]
    tracemalloc.start()
    records = list(cut_regions(regions, genome))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [record.sequence for record in records] == ["", "CGU"]
    assert peak < 1_000_000
