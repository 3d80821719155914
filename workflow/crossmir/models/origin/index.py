"""The labelled hairpins that a query is compared with, indexed for homology and averaged for composition."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.datasets.taxonomy import Lineage
from crossmir.features.kmers import kmer_frequencies
from crossmir.models.origin.clades import Clade, build_tree
from crossmir.sequences.encoding import Packed, pack
from crossmir.sequences.search import WordIndex, index_words

_RIDGE = 1e-4  # word frequencies are linearly dependent, or nearly so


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
    tree: Clade
    sizes: NDArray[np.int64]
    """Hairpins of each species."""
    lengths: NDArray[np.float64]
    """The mean length of those."""
    whitening: NDArray[np.float64]
    """Turns a composition into coordinates that have unit covariance within species."""
    centroids: NDArray[np.float64]
    """Of each species, in those coordinates."""


def composition(packed: Packed) -> NDArray[np.float64]:
    """Return the square roots of the 1- to 3-mer frequencies, which evens their variances, and log length."""
    return np.column_stack([np.sqrt(np.nan_to_num(kmer_frequencies(packed))), np.log(packed.lengths)])


def build_index(hairpins: Sequence[Labelled]) -> HairpinIndex:
    """Index and average labelled hairpins."""
    packed = pack(hairpin.sequence for hairpin in hairpins)
    lineages = sorted({hairpin.lineage for hairpin in hairpins})
    numbers = {lineage: number for number, lineage in enumerate(lineages)}
    species = np.array([numbers[hairpin.lineage] for hairpin in hairpins])
    sizes, values = np.bincount(species), composition(packed)
    means = np.column_stack([np.bincount(species, column) for column in values.T]) / sizes[:, None]
    values -= means[species]
    covariance = values.T @ values / len(values) + _RIDGE * np.eye(values.shape[1])
    whitening = np.linalg.cholesky(np.linalg.inv(covariance))
    ids = [hairpin.id for hairpin in hairpins]
    tree, lengths = build_tree(lineages), np.bincount(species, packed.lengths) / sizes
    return HairpinIndex(
        ids, index_words(packed), species, lineages, tree, sizes, lengths, whitening, means @ whitening
    )


def hide(index: HairpinIndex, species: NDArray[np.bool_], hairpins: NDArray[np.integer]) -> HairpinIndex:
    """Return an index without some species, and in which some further hairpins cannot be found."""
    kept = ~species
    numbers = np.where(kept, np.cumsum(kept) - 1, -1)[index.species]
    numbers[hairpins] = -1
    lineages = list(compress(index.lineages, kept))
    return index._replace(
        species=numbers,
        lineages=lineages,
        tree=build_tree(lineages),
        sizes=index.sizes[kept],
        lengths=index.lengths[kept],
        centroids=index.centroids[kept],
    )
