"""Simpler ways to place a hairpin, for comparison."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from crossmir.datasets.taxonomy import Lineage, shared_lineage
from crossmir.features.kmers import kmer_frequencies
from crossmir.learners.forest import RandomForest
from crossmir.models.origin.alignments import MOST_HITS
from crossmir.models.origin.clades import Choices, Path, Step, descend
from crossmir.models.origin.evidence import CHANCE_SCORE
from crossmir.models.origin.index import HairpinIndex
from crossmir.seeds import derive_seed, generator
from crossmir.sequences.encoding import pack
from crossmir.sequences.search import search

Neighbours = list[tuple[int, Lineage]]
"""The score and lineage of each species' best alignment, the best first."""

_MOST_FITTED = 3_000  # hairpins at a fork


def find_neighbours(index: HairpinIndex, sequences: Sequence[str]) -> list[Neighbours]:
    """Return each sequence's neighbours, however weak."""
    hits = search(index.words, pack(sequences), MOST_HITS, index.species)
    return [
        [(scores[k], index.lineages[index.species[targets[k]]]) for k in order if targets[k] >= 0]
        for targets, scores, order in zip(
            hits.targets, hits.scores.tolist(), np.argsort(-hits.scores, kind="stable"), strict=True
        )
    ]


def neighbour_path(neighbours: Neighbours) -> Path:
    """Return the nearest neighbour's taxa, each with the share by which it outscores all outside it.

    A threshold on that share gives the lowest common ancestor of the hits that score nearly as well.
    """
    if not neighbours:
        return []
    (best, nearest), rivals = neighbours[0], np.full(len(neighbours[0][1]) + 1, CHANCE_SCORE)
    for score, lineage in neighbours:
        common = _shared_depth(nearest, lineage)
        rivals[common] = max(rivals[common], score)
    leads = 1 - np.maximum.accumulate(rivals[:-1]) / best
    return [Step(nearest[:depth], lead) for depth, lead in enumerate(leads.tolist(), 1)]


@cache
def _shared_depth(first: Lineage, second: Lineage) -> int:
    return len(shared_lineage([first, second]))


def forest_paths(index: HairpinIndex, sequences: Sequence[str], seed: int) -> list[Path]:
    """Descend to a tip with the forest of Yousef et al. 2017 (100 trees, 1- to 3-mers) at every fork.

    The paper tells two groups apart, so a wider fork has a forest for each child against the others.
    """
    tree, known, queries = index.tree, kmer_frequencies(index.words.packed), kmer_frequencies(pack(sequences))

    def members(clade: int) -> NDArray[np.bool_]:
        return (tree.species_starts[clade] <= index.species) & (index.species < tree.species_ends[clade])

    def vote(fork: int, rows: NDArray[np.intp]) -> NDArray[np.float64]:
        children = tree.first_children[fork] + np.arange(tree.child_counts[fork])
        inside = generator(seed, "origin forest", fork).permutation(np.flatnonzero(members(fork)))[
            :_MOST_FITTED
        ]

        def against_siblings(child: int) -> NDArray[np.float64]:
            if not 0 < members(child)[inside].sum() < len(inside):  # a small clade may not have been drawn
                return np.eye(2)[np.full(len(rows), int(members(child)[inside[0]]))]
            name = ";".join(taxon.name for taxon in tree.lineages[child])
            forest = RandomForest(random_state=derive_seed(seed, "origin forest", name))
            return forest.fit(known[inside], members(child)[inside]).predict_proba(queries[rows])

        if len(children) <= 2:
            return against_siblings(children[1]) if len(children) == 2 else np.ones((len(rows), 1))
        votes = np.column_stack([against_siblings(child)[:, 1] for child in children]) + np.finfo(float).eps
        return votes / votes.sum(axis=1, keepdims=True)

    def weigh(choices: Choices) -> NDArray[np.float64]:
        parents, probabilities = tree.parents[choices.clades], np.zeros(len(choices.clades))
        for fork in np.unique(parents).tolist():
            at_fork = parents == fork
            votes = vote(fork, choices.queries[at_fork][:: tree.child_counts[fork]])
            is_likeliest = np.arange(votes.shape[1]) == votes.argmax(axis=1, keepdims=True)
            probabilities[at_fork] = (votes * is_likeliest).ravel()
        return probabilities[:, None]

    return descend(tree, len(sequences), weigh, least=0)
