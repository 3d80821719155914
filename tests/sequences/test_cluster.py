import random
import subprocess
from functools import cache

import numpy as np
import pytest
from Bio.Align import PairwiseAligner
from scipy.sparse.csgraph import connected_components

from crossmir.paths import project_file
from crossmir.sequences.cluster import (
    cluster_by_edit_distance,
    cluster_by_identity,
    has_relative,
    linked_groups,
)
from crossmir.sequences.fasta import read_fasta
from oracles import program

GROUPINGS = [cluster_by_edit_distance, cluster_by_identity, linked_groups]


@cache
def hairpins(*species):
    records = read_fasta(project_file("resources", "mirbase21", "hairpin.fa.gz"))
    return [r.sequence for r in records if r.id[:3] in species and set(r.sequence) <= set("ACGU")]


def run_on(sequences, folder, name, *options):
    path = folder / "input.fa"
    path.write_text("".join(f">{n}\n{s.replace('U', 'T')}\n" for n, s in enumerate(sequences)))
    output = subprocess.run([program(name), *options, path], check=True, capture_output=True, text=True)
    return [line.split() for line in output.stdout.splitlines()]


def partition(labels):
    return {frozenset(np.flatnonzero(labels == label).tolist()) for label in set(labels)}


def random_bases(rng, length):
    return "".join(rng.choices("ACGU", k=length))


def mutate(rng, sequence, edits):
    for _ in range(edits):
        at = rng.randrange(len(sequence))
        sequence = sequence[:at] + random_bases(rng, rng.randrange(2)) + sequence[at + rng.randrange(2) :]
    return sequence


@cache
def families():
    """Sequences near the 80 % threshold, across the 64-base word boundaries, and who is related to whom."""
    rng = random.Random(1)
    sequences = []
    for length in (12, 40, 63, 64, 65, 100, 128, 129, 200, 330):
        parent = random_bases(rng, length)
        sequences.append(parent)
        for _ in range(14):
            child = mutate(rng, parent, int(length * rng.uniform(0.2, 0.45)))
            left, right = (random_bases(rng, rng.choice([0, 0, 5, 90])) for _ in range(2))
            sequences.append(left + child + right)
    aligner = PairwiseAligner(match_score=0, mismatch_score=-1, gap_score=-1, end_deletion_score=0)
    within = np.array(
        [[len(a) <= len(b) and -5 * aligner.score(b, a) < len(a) for b in sequences] for a in sequences]
    )
    return sequences, within | within.T


@pytest.mark.parametrize(
    ("species", "similarity", "anchored"),
    [(("dre", "fru"), 0.8, True), (("zma",), 0.8, True), (("dre",), 0.9, True), (("fru", "tni"), 0.8, False)],
)
def test_same_clusters_as_dnaclust(tmp_path, species, similarity, anchored):
    sequences = hairpins(*species)
    lines = run_on(sequences, tmp_path, "dnaclust", "-s", str(similarity), *([] if anchored else ["-l"]))
    centres = cluster_by_edit_distance(sequences, similarity, anchored)
    assert partition(centres) == {frozenset(map(int, line)) for line in lines}
    assert {sequences[centre] for centre in centres} == {sequences[int(line[0])] for line in lines}


@pytest.mark.parametrize("identity", [0.8, 0.9, 0.97])
@pytest.mark.parametrize("species", [("hsa", "ptr", "ggo"), ("osa", "zma", "sbi"), ("dme", "dps", "dsi")])
def test_nearly_the_same_centres_as_vsearch(tmp_path, species, identity):
    sequences = hairpins(*species)
    options = ("--id", str(identity), "--threads", "1", "--uc", "-", "--cluster_fast")
    theirs = [int(line[8]) for line in run_on(sequences, tmp_path, "vsearch", *options) if line[0] == "C"]
    centres = cluster_by_identity(sequences, identity)
    assert len(set(centres)) == pytest.approx(len(theirs), rel=0.01)
    assert len(set(centres[theirs])) == pytest.approx(len(theirs), rel=0.03)


def test_identity_counts_inner_gaps_but_not_end_gaps():
    centre = random_bases(random.Random(2), 100)
    assert cluster_by_identity([centre, centre[30:]], 1).tolist() == [0, 0]
    assert cluster_by_identity([centre, centre[:45] + centre[55:]]).tolist() == [0, 0]
    assert cluster_by_identity([centre, centre[:45] + centre[56:]]).tolist() == [0, 1]


def test_relatives_agree_with_full_alignment():
    sequences, related = families()
    for reference, expected in zip(sequences, related, strict=True):
        assert has_relative(sequences, [reference]).tolist() == expected.tolist()
    expected = related[::2, 1::2].any(axis=1)
    assert 0 < expected.sum() < len(expected)
    assert has_relative(sequences[::2], sequences[1::2]).tolist() == expected.tolist()


def test_linked_groups_are_the_connected_components():
    sequences, related = families()
    assert partition(linked_groups(sequences)) == partition(connected_components(related)[1])


@pytest.mark.parametrize("group", GROUPINGS)
def test_input_order_does_not_matter(group):
    sequences = hairpins("dre", "fru")
    shuffled = random.Random(3).sample(sequences, len(sequences))
    first, second = (
        {s: order[c] for s, c in zip(order, group(order), strict=True)} for order in (sequences, shuffled)
    )
    assert first == second


@pytest.mark.parametrize("group", GROUPINGS)
def test_degenerate_input(group):
    assert group([]).tolist() == []
    assert group([""]).tolist() == [0]
    assert group(["", "NNNN", "A", "NNNN", ""]).tolist() == [0, 1, 2, 1, 0]


def test_no_references_or_no_queries():
    assert has_relative(["ACGU", ""], []).tolist() == [False, False]
    assert has_relative([], ["ACGU"]).tolist() == []
