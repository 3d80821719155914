import numpy as np
import pandas as pd
import pytest

from crossmir.api import scan
from crossmir.datasets.reference import load_reference
from crossmir.errors import DataError
from crossmir.models.detector.model import load_detector
from crossmir.models.genome.copies import count_copies
from crossmir.models.genome.loci import merge_hits, rank_loci
from crossmir.models.genome.pieces import cut_contig
from crossmir.models.genome.search import genome_judge, search_genome
from crossmir.sequences.strands import reverse_complement
from samples import hairpin, planted, random_bases

# The last two are neighbours, as in a cluster.
PLACES = [
    (0, "+", "hsa-mir-21"),
    (2950, "-", "cel-lin-4"),
    (7000, "+", "dme-mir-184"),
    (7095, "+", "dme-mir-7"),
]
GENOME = planted(12_000, PLACES)


@pytest.fixture
def saved(tmp_path):
    def save(contigs):
        path = tmp_path / "genome.fa"
        path.write_text("".join(f">{name}\n{text}\n" for name, text in contigs.items()))
        return path

    return save


def test_each_planted_precursor_is_one_locus_that_cuts_out_again(saved):
    loci = scan(saved({"chr1": GENOME}))
    best = loci.head(len(PLACES)).sort_values("start")
    for locus, (start, strand, name) in zip(best.itertuples(), PLACES, strict=True):
        assert locus.start < start + len(hairpin(name)) / 2 < locus.end
        assert (locus.strand, locus.nearest.partition("-")[2]) == (strand, name.partition("-")[2])
    assert loci["probability"].is_monotonic_decreasing
    for locus in loci.itertuples():
        forward = GENOME[locus.start : locus.end]
        assert locus.sequence == (forward if locus.strand == "+" else reverse_complement(forward))


@pytest.mark.parametrize("name", ["cel-mir-235", "dme-mir-31b"])
def test_a_conserved_known_gene_of_poor_shape_is_probable(saved, name):
    locus = scan(saved({"chr1": planted(600, [(250, "+", name)])})).loc[0]
    assert (locus["nearest"], locus["probability"] > 0.5) == (name, True)


def test_the_other_strand_gives_mirrored_loci(saved):
    forward, backward = (scan(saved({"chr1": text})) for text in (GENOME, reverse_complement(GENOME)))
    assert backward["start"].tolist() == (len(GENOME) - forward["end"]).tolist()
    assert backward["probability"].tolist() == forward["probability"].tolist()


@pytest.mark.parametrize("kingdom", ["animal", "plant"])
def test_pieces_threads_and_shares_change_nothing(saved, kingdom):
    genome = saved({"chr1": GENOME, "short": GENOME[:300]})
    judge = genome_judge(load_detector(), load_reference(), kingdom)
    shares = (search_genome(genome, judge, 2, (k, 3), piece_bases=1000) for k in range(3))
    scattered = rank_loci((hits for share in shares for hits in share), judge)
    pd.testing.assert_frame_equal(scattered, scan(genome, kingdom=kingdom, threads=1), rtol=0)


@pytest.mark.parametrize("seed", range(10))
def test_segments_own_every_base_once_and_hold_their_margins(seed):
    random = np.random.default_rng(seed)
    text, (margin, size) = random_bases(random.integers(1, 500), seed), random.integers(1, 90, 2)
    cuts = [0, *sorted(random.integers(0, len(text), 5)), len(text)]
    segments = list(
        cut_contig(1, "a", map(text.__getitem__, map(slice, cuts, cuts[1:], strict=False)), margin, size)
    )
    assert "".join(text[segment.start : segment.end] for segment in segments) == text
    for segment in segments:
        assert segment.offset == max(segment.start - margin, 0)
        assert segment.sequence == text[segment.offset : segment.end + margin]


def test_soft_masking_runs_of_n_and_small_contigs_are_ordinary(saved):
    clean = scan(saved({"chr1": GENOME}))
    contigs = {f"scrap{k}": "ACGUN"[: k % 6] * 9 for k in range(5000)}
    loci = scan(saved(contigs | {"chr1": "N" * 70_000 + GENOME.lower().replace("u", "t")}))
    assert loci["start"].tolist() == (clean["start"] + 70_000).tolist()
    assert set(loci["contig"]) == {"chr1"}


def test_repeats_rank_below_precursors(saved):
    arm = random_bases(40, 3)
    transposon = arm + "GAAAC" + reverse_complement(arm)
    copies = "".join(transposon + random_bases(60, k) for k in range(60))
    loci = scan(saved({"chr1": GENOME, "repeats": copies + "AU" * 400 + "CAG" * 300 + "A" * 60 + "U" * 60}))
    assert set(loci.head(len(PLACES))["contig"]) == {"chr1"}


def test_copies_count_on_either_strand_but_a_shared_mature_does_not():
    repeat, mature = random_bases(90), random_bases(22, 1)
    family = [random_bases(10, k) + mature + random_bases(50, k + 10) for k in (2, 3)]
    assert count_copies([repeat, reverse_complement(repeat), repeat[20:], *family]).tolist() == [
        3,
        3,
        3,
        1,
        1,
    ]


def test_nothing_found_is_an_empty_table(saved):
    assert list(scan(saved({"a": "A" * 500}))) == list(scan(saved({"a": GENOME[:300]})))


def test_contigs_need_distinct_names(saved):
    with pytest.raises(DataError, match="named 'a' like an earlier one"):
        scan(saved({"a one": "ACGU", "a two": "ACGU"}))


def test_ambiguous_bases_are_copies_of_nothing():
    stem = random_bases(40)
    assert count_copies(["U" * 60, "N" * 60, stem + "N" * 60, "A" * 60]).tolist() == [2, 1, 1, 2]


@pytest.mark.parametrize(("shared", "kept"), [(5, 2), (21, 1)])
def test_neighbours_may_share_a_few_bases_but_not_a_mature(shared, kept):
    hits = pd.DataFrame({"start": [0, 100 - shared], "end": [100, 200], "log_ratio": [9, 8], "support": 0})
    assert len(merge_hits(hits.assign(contig_number=1, strand="+", structure=0))) == kept


@pytest.mark.parametrize(("structure", "winner"), [(5, "+"), (12, "-")])
def test_a_doubtful_entry_takes_the_locus_from_a_shape_but_not_from_a_gene(structure, winner):
    hits = pd.DataFrame(
        {"strand": ["+", "-"], "structure": structure, "log_ratio": [12, 8], "support": [24, 40]}
    )
    assert merge_hits(hits.assign(contig_number=1, start=0, end=90))["strand"].tolist() == [winner]
