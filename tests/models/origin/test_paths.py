import numpy as np
import pytest
from scipy.stats import binomtest

from crossmir.models.origin.clades import Step, build_tree, descend, forks
from crossmir.models.origin.expectation import is_contaminated, judge
from crossmir.models.origin.references import find_taxon

TREE = build_tree(sorted(map(find_taxon, ["hsa", "ptr", "mmu", "ath", "Homininae"])))


def test_the_tree_keeps_only_branching_points():
    children = [[child.lineage[-1].name for child in clade.children] for clade in forks(TREE)]
    assert children == [
        ["Eukaryota"],
        ["Euarchontoglires", "Arabidopsis thaliana"],
        ["Mus musculus", "Homininae"],
        ["Homo sapiens", "Pan troglodytes"],
    ]


def test_confidences_multiply_down_the_likeliest_path():
    def choose(clade, rows):
        return np.array([[0.8, 0.1], [0.3, 0.5]])[rows, : len(clade.children)]

    first, second = (
        [(s.lineage[-1].name, round(s.confidence, 3)) for s in p] for p in descend(TREE, 2, choose)
    )
    assert first == [("Eukaryota", 0.8), ("Euarchontoglires", 0.64), ("Mus musculus", 0.512)]
    assert second == [("Eukaryota", 0.3), ("Arabidopsis thaliana", 0.15)]


@pytest.mark.parametrize(
    ("steps", "verdict"),
    [
        ({}, "unknown"),
        ({"Metazoa": 0.99, "Primates": 0.95}, "within"),
        ({"Metazoa": 0.99, "Aves": 0.8}, "compatible"),
        ({"Metazoa": 0.99, "Aves": 0.95}, "doubtful"),
        ({"Metazoa": 1.0, "Aves": 0.995}, "contaminant"),
        ({"Eukaryota": 0.99, "Viridiplantae": 0.6}, "doubtful"),
        ({"Eukaryota": 0.99, "Viridiplantae": 0.92}, "contaminant"),
    ],
)
def test_verdicts_on_a_mammals_sample(steps, verdict):
    path = [Step(find_taxon(name), confidence) for name, confidence in steps.items()]
    assert judge(path, find_taxon("Mammalia"), 0.9) == verdict


@pytest.mark.parametrize("placed", [20, 400, 3000])
def test_the_alarm_is_a_binomial_test(placed):
    expected = [binomtest(k, placed, 0.002, alternative="greater").pvalue < 0.01 for k in range(20)]
    assert [is_contaminated(k, placed) for k in range(20)] == expected
