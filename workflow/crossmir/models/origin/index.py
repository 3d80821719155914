"""The labelled hairpins that a query is compared with, indexed for homology and averaged for composition."""

from collections.abc import Sequence
from itertools import compress, groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.datasets.taxonomy import Lineage
from crossmir.features.kmers import kmer_frequencies
from crossmir.models.origin.clades import Tree, build_tree
from crossmir.sequences.encoding import Packed, pack
from crossmir.sequences.search import WordIndex, index_words

_RIDGE = 1e-4  # word frequencies are linearly dependent, or nearly so
_PRIOR_HAIRPINS = 10  # draw the centroid of a small clade towards its parent's


class Labelled(NamedTuple):
    """A hairpin of known origin."""

    id: str
    sequence: str
    lineage: Lineage


class HairpinIndex(NamedTuple):
    """Reference hairpins. Species are numbered in the order of their lineages."""

    ids: list[str]
    words: WordIndex
    species: NDArray[np.int64]
    """Of each hairpin; -1 hides it."""
    lineages: list[Lineage]
    tree: Tree
    sizes: NDArray[np.int64]
    """Hairpins of each species."""
    whitening: NDArray[np.float64]
    """Turns a composition into coordinates that have unit covariance within species."""
    centroids: NDArray[np.float64]
    """Of each species, in those coordinates."""
    directions: NDArray[np.float64]
    """Of each clade. Times the coordinates, less its offset, it is the log likelihood over the parent's."""
    offsets: NDArray[np.float64]


def composition(packed: Packed) -> NDArray[np.float64]:
    """Return the square roots of the 1- to 3-mer frequencies, which evens their variances."""
    return np.sqrt(np.nan_to_num(kmer_frequencies(packed)))


def build_index(hairpins: Sequence[Labelled]) -> HairpinIndex:
    """Index and average labelled hairpins."""
    packed = pack(hairpin.sequence for hairpin in hairpins)
    # A lineage is slow to hash, and hairpins mostly come species by species.
    runs = [(lineage, len(list(run))) for lineage, run in groupby(hairpin.lineage for hairpin in hairpins)]
    lineages = sorted({lineage for lineage, _ in runs})
    numbers = {lineage: number for number, lineage in enumerate(lineages)}
    species = np.repeat([numbers[lineage] for lineage, _ in runs], [count for _, count in runs])
    sizes, values = np.bincount(species), composition(packed)
    means = np.column_stack([np.bincount(species, column) for column in values.T]) / sizes[:, None]
    values -= means[species]
    covariance = values.T @ values / len(values) + _RIDGE * np.eye(values.shape[1])
    whitening = np.linalg.cholesky(np.linalg.inv(covariance))
    ids = [hairpin.id for hairpin in hairpins]
    tree, centroids = build_tree(lineages), means @ whitening
    discriminants = _discriminants(tree, sizes, centroids)
    return HairpinIndex(
        ids, index_words(packed), species, lineages, tree, sizes, whitening, centroids, *discriminants
    )


def _discriminants(tree: Tree, sizes: NDArray, centroids: NDArray) -> tuple[NDArray, NDArray]:
    """Weigh a species by the root of its size, so that the well-studied ones do not define their clades."""
    weights, hairpins = np.sqrt(sizes)[:, None], tree.totals(sizes)[:, None]
    centres = tree.totals(weights * centroids) / tree.totals(weights)
    directions = (centres - centres[tree.parents]) * hairpins / (hairpins + _PRIOR_HAIRPINS)
    return directions, ((centres[tree.parents] + directions / 2) * directions).sum(axis=1)


def hide(index: HairpinIndex, species: NDArray[np.bool_], hairpins: NDArray[np.integer]) -> HairpinIndex:
    """Return an index without some species, and in which some further hairpins cannot be found."""
    kept = ~species
    numbers = np.where(kept, np.cumsum(kept) - 1, -1)[index.species]
    numbers[hairpins] = -1
    lineages = list(compress(index.lineages, kept))
    tree, sizes, centroids = build_tree(lineages), index.sizes[kept], index.centroids[kept]
    discriminants = _discriminants(tree, sizes, centroids)
    return HairpinIndex(
        index.ids, index.words, numbers, lineages, tree, sizes, index.whitening, centroids, *discriminants
    )
