"""Simpler ways to place a hairpin, for comparison."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from crossmir.datasets.taxonomy import Lineage
from crossmir.features.kmers import kmer_frequencies
from crossmir.learners.forest import RandomForest
from crossmir.models.origin.clades import Clade, Path, Rows, descend
from crossmir.models.origin.index import HairpinIndex
from crossmir.seeds import derive_seed
from crossmir.sequences.encoding import pack
from crossmir.sequences.search import search

_CANDIDATES = 24


def nearest_neighbours(index: HairpinIndex, sequences: Sequence[str]) -> list[Lineage]:
    """Return the species of each sequence's best alignment, however weak."""
    hits = search(index.words, pack(sequences), _CANDIDATES)
    best = hits.targets[np.arange(len(sequences)), hits.scores.argmax(axis=1)]
    return [index.lineages[index.species[target]] if target >= 0 else () for target in best]


def forest_paths(index: HairpinIndex, sequences: Sequence[str], seed: int) -> list[Path]:
    """Descend the tree with the forest of Yousef et al. 2017 (100 trees, 1- to 3-mers) at every fork.

    The paper tells two groups apart, so a wider fork has a forest for each child against the others.
    """
    known, queries = kmer_frequencies(index.words.packed), kmer_frequencies(pack(sequences))

    def choose(clade: Clade, rows: Rows) -> NDArray[np.float64]:
        if len(clade.children) == 1:
            return np.ones((len(rows), 1))
        name = ";".join(taxon.name for taxon in clade.lineage)
        members = [np.flatnonzero(np.isin(index.species, np.r_[child.species])) for child in clade.children]
        X, labels = (
            known[np.concatenate(members)],
            np.repeat(np.arange(len(members)), list(map(len, members))),
        )

        def vote(child: int) -> NDArray[np.float64]:
            forest = RandomForest(random_state=derive_seed(seed, "origin forest", name, child))
            return forest.fit(X, labels == child).predict_proba(queries[rows])

        if len(members) == 2:
            return vote(1)
        votes = np.column_stack([vote(child)[:, 1] for child in range(len(members))])
        return votes / np.maximum(votes.sum(axis=1, keepdims=True), np.finfo(float).tiny)

    return descend(index.tree, len(sequences), choose)
