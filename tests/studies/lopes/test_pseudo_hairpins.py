import math
import re
from collections import Counter
from itertools import islice

import numpy as np
import pytest
import RNA

from crossmir.datasets.filters import Filters, passed_filters
from crossmir.paths import project_file
from crossmir.sequences.fasta import Record, read_fasta
from crossmir.studies.lopes.data.pseudo_hairpins import draw_pseudo_hairpins

LENGTHS = [60, 90, 130]


@pytest.fixture(scope="module")
def genes():
    return list(islice(read_fasta(project_file("resources", "cds", "dme.fa.gz")), 100))


def places(drawn):
    found = (re.fullmatch(r"(.*):(\d+)-(\d+)", record.id) for record in drawn.records)
    return [(match[1], int(match[2]) - 1, int(match[3])) for match in found]


def longest_stem_loop(structure):
    longest, stack = 0, [[]]
    for symbol in structure:
        if symbol == "(":
            stack.append([])
        elif symbol == ")":
            inner = stack.pop()
            pairs = sum(inner) + 1 if len(inner) < 2 else -math.inf
            stack[-1].append(pairs)
            longest = max(longest, pairs)
    return longest


def verdict(sequence):
    structure, mfe = RNA.fold(sequence)
    length = len(sequence)
    entropy = -sum(n / length * math.log2(n / length) for n in Counter(sequence).values()) / 2
    return [
        longest_stem_loop(structure) >= 18,
        structure.count("(") >= 18,
        entropy >= 0.9 and "N" not in sequence,
        round(mfe, 2) <= (-10 if length < 70 else -18 if length <= 100 else -25),
    ]


def test_the_filters_agree_with_viennarna(genes):
    sequences = [gene.sequence[:length] for gene in genes[:60] for length in (69, 70, 100, 101)]
    sequences += ["G" * 20 + "AAAA" + "C" * 20, genes[0].sequence[:80] + "N"]
    passed = passed_filters(sequences)
    assert passed.to_numpy().tolist() == [verdict(sequence) for sequence in sequences]
    assert (passed.nunique() == 2).all()


def test_windows_pass_the_filters_and_lie_where_their_ids_say(genes):
    drawn = draw_pseudo_hairpins(genes, LENGTHS, 60, seed=1)
    by_id = {gene.id: gene.sequence for gene in genes}
    assert len(drawn.records) == 60
    for record, (gene, start, end) in zip(drawn.records, places(drawn), strict=True):
        assert record.sequence == by_id[gene][start:end]
        assert end <= len(by_id[gene]) - 100
        assert all(verdict(record.sequence))
    assert drawn.tallies["tried"] == drawn.tallies["overlapping"] + drawn.tallies["rejected"] + 60


def test_lengths_follow_the_positives_although_long_windows_pass_more_often(genes):
    drawn = draw_pseudo_hairpins(genes, [60, 60, 60, 130], 200, seed=1)
    counts = Counter(len(record.sequence) for record in drawn.records)
    assert set(counts) == {60, 130}
    assert counts[60] == pytest.approx(150, abs=19)  # three binomial standard deviations


def test_lengths_still_follow_the_positives_when_the_genes_run_out(genes):
    drawn = draw_pseudo_hairpins(
        genes[:30], [60, 130], 600, seed=1, tries=30, filters=Filters(0, 0, 0, 0, 0, 0)
    )
    lengths = [len(record.sequence) for record in drawn.records]
    assert 100 < len(lengths) < 500
    assert lengths.count(60) / len(lengths) == pytest.approx(0.5, abs=0.1)


def test_isoforms_share_no_base(genes):
    gene = max(genes, key=lambda gene: len(gene.sequence)).sequence[:3000]
    isoforms = [Record(str(offset), "", gene[offset:]) for offset in (0, 0, 333, 1000)]
    drawn = draw_pseudo_hairpins(isoforms, LENGTHS, 100, seed=1, tries=30, filters=Filters(0, 0, 0, 0, 0, 0))
    depth = np.zeros(len(gene), int)
    for offset, start, end in places(drawn):
        depth[int(offset) + start : int(offset) + end] += 1
    assert depth.max() == 1
    assert depth.mean() > 0.5


def test_the_seed_decides_and_the_order_of_genes_does_not(genes):
    drawn = draw_pseudo_hairpins(genes, LENGTHS, 20, seed=1)
    assert drawn == draw_pseudo_hairpins(reversed(genes), LENGTHS[::-1], 20, seed=1)
    assert drawn != draw_pseudo_hairpins(genes, LENGTHS, 20, seed=2)


def test_hopeless_genes_give_a_shortfall_after_the_capped_tries():
    assert draw_pseudo_hairpins([], LENGTHS, 5, seed=1).records == []
    assert draw_pseudo_hairpins([Record("short", "", "ACGU" * 30)], LENGTHS, 5, seed=1).records == []
    drawn = draw_pseudo_hairpins([Record("flat", "", "A" * 500)], LENGTHS, 5, seed=1, tries=10)
    assert drawn.records == []
    assert drawn.tallies["tried"] == drawn.tallies["failed_entropy"] == 50
