"""The tree that pairwise accuracy implies, the taxonomy's tree, and how well they agree."""

from collections.abc import Sequence
from itertools import groupby

import numpy as np
import pandas as pd
from Bio.Phylo.BaseTree import Clade
from scipy.cluster.hierarchy import cophenet, linkage
from scipy.spatial.distance import squareform

from crossmir.datasets.taxonomy import common_lineage, lineages
from crossmir.seeds import generator
from crossmir.studies.yousef.design import CHANCE, PROTOCOLS

PERMUTATIONS = 999


def accuracy_matrix(pairs: pd.DataFrame, protocol: str) -> pd.DataFrame:
    """Return one protocol's accuracies as a symmetric matrix with an empty diagonal."""
    half = pairs[pairs["protocol"] == protocol].pivot(index="first", columns="second", values="accuracy")
    return half.combine_first(half.T).sort_index().sort_index(axis=1).rename_axis(index="code", columns=None)


def _joins(matrix: pd.DataFrame) -> np.ndarray:
    """Cluster by UPGMA, with the accuracy above chance as the distance."""
    return linkage(np.maximum(squareform(matrix.to_numpy(), checks=False) - CHANCE, 0), "average")


def implied_tree(matrix: pd.DataFrame) -> Clade:
    """Return the UPGMA tree; a node's height is the mean accuracy above chance between its two branches."""
    nodes = [(Clade(name=code), 0.0) for code in matrix.index]
    for left, right, height, _ in _joins(matrix):
        children = [nodes[int(left)], nodes[int(right)]]
        for child, own_height in children:
            child.branch_length = height - own_height
        nodes.append((Clade(clades=[child for child, _ in children]), height))
    return nodes[-1][0]


def taxonomy_tree(codes: Sequence[str]) -> Clade:
    """Return the NCBI tree of some species, with only the nodes at which it branches."""
    if len(codes) == 1:
        return Clade(1, codes[0])
    shared = common_lineage(codes)

    def branch(code: str) -> str:
        below = lineages()[code][len(shared) :]
        return below[0].name if below else code

    children = [taxonomy_tree(list(group)) for _, group in groupby(sorted(codes, key=branch), branch)]
    return Clade(1, shared[-1].name if shared else None, children)


def agreement(pairs: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Return the share of triplets in which the implied tree pairs the two species that the taxonomy pairs.

    Only triplets that the taxonomy resolves count, and chance gets a third of them. ``p`` is the share of
    random relabellings of the tree that agree as well.
    """
    rows = []
    for protocol in PROTOCOLS:
        matrix = accuracy_matrix(pairs, protocol)
        shared = [[len(common_lineage([first, second])) for first in matrix] for second in matrix]
        truth = _closest_pairs(-np.array(shared))
        implied = _closest_pairs(squareform(cophenet(_joins(matrix))))
        first, second, third = truth.nonzero()
        rng = generator(seed, "relabel", protocol)
        orders = [np.arange(len(matrix)), *(rng.permutation(len(matrix)) for _ in range(PERMUTATIONS))]
        right = np.array([implied[order[first], order[second], order[third]].sum() for order in orders])
        rows.append(
            {
                "protocol": protocol,
                "species_count": len(matrix),
                "triplets": len(first) // 2,
                "agreement": 100 * right[0] / len(first) if len(first) else np.nan,
                "p": (right >= right[0]).mean(),
            }
        )
    return pd.DataFrame(rows)


def _closest_pairs(distances: np.ndarray) -> np.ndarray:
    """Return, for distinct i, j and k of a tree, whether i and j are closer to each other than to k."""
    distinct = ~np.eye(len(distances), dtype=bool)
    closer = distances[:, :, None] < np.minimum(distances[:, None, :], distances[None, :, :])
    return closer & distinct[:, :, None] & distinct[:, None, :] & distinct[None, :, :]
