import pytest
import RNA

from crossmir.features.extract import extract_features
from crossmir.features.stem import STEM_NAMES
from samples import hairpins_of


def describe(sequence):
    return extract_features([sequence], STEM_NAMES).iloc[0]


def test_a_stem_with_one_bulge():
    sequence = "GGCGCAGUCGCGAAAGCGACGCGCC"
    assert RNA.fold(sequence)[0] == "(((((.(((((....))))))))))"
    counts = {"pairs": 10, "gc_pairs": 9, "gu_pairs": 0, "interruptions": 1, "bulges": 1, "asymmetry": 1}
    counts |= {"largest_loop": 1, "longest_helix": 5, "enclosed": 4, "pairs_below": 0}
    row = describe(sequence)
    assert {name: row[f"stem.{name}"] for name in counts} == counts
    assert row[["hairpin_loops", "side_pairs", "unpaired.A", "apex.A"]].tolist() == [1, 0, 1, 0.75]


def test_stem_energy_is_viennarna_s_for_the_same_loops():
    checked = 0
    for record in hairpins_of("cel")[:40]:
        row, compound = describe(record.sequence), RNA.fold_compound(record.sequence)
        table = RNA.ptable(compound.mfe()[0])
        if row["hairpin_loops"] == 1:
            opening = [i for i in range(1, len(table)) if table[i] > i]
            energy = sum(compound.eval_loop_pt(i, table) for i in opening[:-1]) / 100
            assert row[["stem.pairs", "stem.energy"]].tolist() == pytest.approx([len(opening), energy])
            checked += 1
    assert checked > 30


def test_without_pairs_nothing_is_defined():
    assert describe("A" * 50).isna().all()
