from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.sparse.csgraph import laplacian

from crossmir.features.topology import stem_trees
from crossmir.folding.structures import parse_dot_brackets


def trees_of(structures):
    return stem_trees(parse_dot_brackets(structures), np.cumsum([0, *map(len, structures)]))


def test_stems_and_connectivity_equal_rnaspectrals():
    expected = pd.read_csv(Path(__file__).with_name("stems_loops_df.tsv"), sep="\t")
    trees = trees_of(list(expected["structure"]))
    assert trees.stems.tolist() == expected["stems"].tolist()
    assert (trees.stems + 1).tolist() == expected["loops_vertices"].tolist()
    assert trees.connectivities == pytest.approx(expected["dF"].to_numpy(), abs=5.1e-7)


@pytest.mark.parametrize("loops", [2, 3, 4, 5, 8, 20, 150])
def test_connectivity_of_random_trees_equals_lapacks(loops):
    def inside(loop):
        return "...".join(["", *(f"(({inside(child)}))" for child in np.flatnonzero(edges[loop])), ""])

    random = np.random.default_rng(loops)
    for _ in range(20):
        edges = np.zeros((loops, loops))
        edges[random.integers(np.arange(1, loops)), np.arange(1, loops)] = 1
        expected = np.linalg.eigvalsh(laplacian(edges + edges.T))[1]
        assert trees_of([inside(0)]).connectivities[0] == pytest.approx(expected, abs=2e-11)


def test_without_a_stem_connectivity_is_undefined():
    trees = trees_of([".", ".....", ".(...)."])
    assert trees.stems.tolist() == [0, 0, 0]
    assert np.isnan(trees.connectivities).all()
