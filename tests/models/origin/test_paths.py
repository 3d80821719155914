import numpy as np
import pytest
from scipy.stats import binomtest

from crossmir.models.origin.clades import Step, build_tree, descend
from crossmir.models.origin.expectation import expect_among, is_contaminated, judge
from crossmir.models.origin.references import find_taxon

TREE = build_tree(sorted(map(find_taxon, ["hsa", "ptr", "mmu", "ath", "Homininae"])))
MAMMALS = expect_among(find_taxon("Mammalia"), TREE.lineages)


def names(lineages):
    return [lineage[-1].name for lineage in lineages]


def test_the_tree_keeps_only_branching_points():
    runs = [
        TREE.lineages[k : k + n] for k, n in zip(TREE.first_children, TREE.child_counts, strict=True) if n
    ]
    assert list(map(names, runs)) == [
        ["Eukaryota"],
        ["Euarchontoglires", "Arabidopsis thaliana"],
        ["Mus musculus", "Homininae"],
        ["Homo sapiens", "Pan troglodytes"],
    ]
    assert TREE.totals(np.ones(5)).tolist() == [5, 5, 4, 1, 1, 3, 1, 1]


def test_a_stem_has_its_first_taxon_and_the_main_ranks():
    assert names(TREE.stems[2]) == ["Metazoa", "Chordata", "Mammalia", "Euarchontoglires"]
    assert names(TREE.stems[4]) == ["Glires", "Rodentia", "Muridae", "Mus", "Mus musculus"]


def test_confidences_multiply_down_the_tree():
    def weigh(choices):
        sides = np.array([[0, 0.9, 0.9, 0.1, 0.7, 0.3, 1, 0], [0, 1, 0.4, 0.55, 0, 0, 0, 0]])
        along = 0.95 ** np.arange(TREE.depths.shape[1])
        return sides[choices.queries, choices.clades, None] * along

    first, second = (
        [(s.lineage[-1].name, round(s.confidence, 3)) for s in p] for p in descend(TREE, 2, weigh)
    )
    assert first == [
        ("Eukaryota", 0.9),
        ("Metazoa", 0.81),
        ("Chordata", 0.769),
        ("Mammalia", 0.731),
        ("Euarchontoglires", 0.694),
    ]
    assert second == [("Eukaryota", 1), ("Viridiplantae", 0.55), ("Streptophyta", 0.522)]


@pytest.mark.parametrize(
    ("steps", "verdict", "decisive"),
    [
        ({}, "unknown", None),
        ({"Metazoa": 0.8, "Chordata": 0.7}, "unknown", "Metazoa"),
        ({"Metazoa": 0.99, "Mammalia": 0.97, "Primates": 0.95}, "within", "Mammalia"),
        ({"Metazoa": 0.99, "Aves": 0.8}, "compatible", "Metazoa"),
        ({"Metazoa": 0.99, "Aves": 0.95}, "doubtful", "Aves"),
        ({"Metazoa": 1.0, "Aves": 0.995}, "contaminant", "Aves"),
        ({"Viridiplantae": 0.6}, "doubtful", "Viridiplantae"),
        ({"Viridiplantae": 0.92, "Arabidopsis": 0.91}, "contaminant", "Viridiplantae"),
    ],
)
def test_verdicts_on_a_mammals_sample(steps, verdict, decisive):
    path = {name: Step(find_taxon(name), confidence) for name, confidence in steps.items()}
    assert judge(list(path.values()), MAMMALS, 0.9) == (verdict, path.get(decisive))


@pytest.mark.parametrize(
    ("references", "placed", "verdict"),
    [
        ("hsa dre", "Amniota", "doubtful"),
        ("hsa dre xla", "Amniota", "contaminant"),
        ("hsa dre", "dre", "contaminant"),
    ],
)
def test_a_frog_without_references_is_not_flagged_as_its_neighbour(references, placed, verdict):
    frogs = expect_among(find_taxon("Amphibia"), map(find_taxon, references.split()))
    assert judge([Step(find_taxon(placed), 0.999)], frogs, 0.9)[0] == verdict


@pytest.mark.parametrize(("placed", "unknown", "chances"), [(20, 3, 20), (400, 0, 400), (1000, 8000, 3000)])
def test_the_alarm_is_a_binomial_test(placed, unknown, chances):
    expected = [binomtest(k, chances, 0.002, alternative="greater").pvalue < 0.01 for k in range(20)]
    assert [is_contaminated(k, placed, unknown) for k in range(20)] == expected
