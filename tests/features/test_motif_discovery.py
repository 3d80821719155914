import numpy as np
import pytest

from crossmir.errors import DataError
from crossmir.features.motif_discovery import discover_motifs
from crossmir.sequences.encoding import pack
from plain_features import random_sequences


def plant(rng, sequences, rows, width, mutation):
    """Insert a copy of a new consensus into the given rows; each base changes with the given probability."""
    consensus = rng.integers(4, size=width)
    for row in rows:
        site = (consensus + (rng.random(width) < mutation) * rng.integers(1, 4, width)) % 4
        cut = rng.integers(len(sequences[row]) + 1)
        sequences[row] = sequences[row][:cut] + spell(site) + sequences[row][cut:]
    return spell(consensus)


def spell(bases):
    return "".join("ACGU"[base] for base in bases)


def counts(motifs):
    return [motif.counts.tolist() for motif in motifs]


@pytest.mark.parametrize(("width", "mutation"), [(11, 0.1), (18, 0.2), (33, 0.3), (50, 0.3)])
@pytest.mark.parametrize("seed", range(3))
def test_a_planted_motif_comes_first_with_its_width_and_frequencies(width, mutation, seed):
    rng = np.random.default_rng(seed)
    sequences = random_sequences(rng, 200)
    consensus = plant(rng, sequences, range(80), width, mutation)
    (motif,) = discover_motifs(pack(sequences), 1)
    assert motif.consensus == consensus
    assert motif.sites == pytest.approx(80, abs=15)
    assert motif.frequencies.max(axis=1).mean() == pytest.approx(1 - mutation, abs=0.05)


@pytest.mark.parametrize("seed", range(3))
def test_erasing_reveals_several_motifs_once_each(seed):
    rng = np.random.default_rng(seed)
    sequences = random_sequences(rng, 300, letters="AAACCGGUUU")
    shapes = (range(100), 14), (range(100, 160), 22), (range(160, 190), 31), (range(190, 210), 45)
    planted = [plant(rng, sequences, rows, width, 0.1) for rows, width in shapes]
    found = discover_motifs(pack(sequences), 8)
    assert {motif.consensus for motif in found[:4]} == set(planted)
    assert max(motif.sites for motif in found[4:]) < 20


def test_a_family_of_three_stands_out_among_many():
    rng = np.random.default_rng(1)
    sequences = random_sequences(rng, 800)
    consensus = plant(rng, sequences, range(3), 40, 0)
    (motif,) = discover_motifs(pack(sequences), 1)
    assert consensus in motif.consensus
    assert motif.sites == 3


def test_a_sample_of_a_large_input_is_searched():
    rng = np.random.default_rng(1)
    sequences = random_sequences(rng, 400, 80, 80)
    consensus = plant(rng, sequences, range(400), 20, 0.05)
    (motif,) = discover_motifs(pack(sequences), 1, search_size=5000)
    assert (motif.consensus, motif.sites) == (consensus, 50)


def test_five_hairpins_give_a_hundred_distinct_motifs_of_the_widths_allowed():
    sequences = [*random_sequences(np.random.default_rng(1), 5, letters="ACGU" * 10 + "N"), "", "ACG"]
    motifs = discover_motifs(pack(sequences), widths=(12, 20, 500))
    assert len({motif.counts.tobytes() for motif in motifs}) == 100
    for motif in motifs:
        assert motif.width in (12, 20)
        assert 2 <= motif.sites <= 5
        assert (motif.counts.sum(axis=1) == motif.sites).all()  # no site holds an N


def test_the_seed_decides_and_the_order_does_not():
    sequences = random_sequences(np.random.default_rng(1), 30)
    expected = counts(discover_motifs(pack(sequences), 10))
    assert counts(discover_motifs(pack(sequences[::-1]), 10)) == expected
    assert counts(discover_motifs(pack(sequences), 10, seed=2)) != expected


@pytest.mark.parametrize(
    ("sequences", "found"), [([], 0), (["ACGU", "N" * 60], 0), (["A" * 11] * 3, 1), (["ACGUUGCAAGC"], 1)]
)
def test_too_few_windows_give_fewer_motifs(sequences, found):
    assert len(discover_motifs(pack(sequences), 5)) == found


@pytest.mark.parametrize("widths", [(), (0, 11)])
def test_impossible_widths_are_refused(widths):
    with pytest.raises(DataError, match="motif widths"):
        discover_motifs(pack(["ACGU"]), widths=widths)
