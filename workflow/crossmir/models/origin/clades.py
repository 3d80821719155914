"""The tree of the reference species, and the walk from its root that places a hairpin."""

from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.datasets.taxonomy import Lineage, shared_lineage

Rows = NDArray[np.intp]

MAIN_RANKS = ("kingdom", "phylum", "class", "order", "family", "genus", "species")


class Tree(NamedTuple):
    """Clades, which are branching points and tips, level by level from the root. So siblings are adjacent."""

    lineages: list[Lineage]
    parents: Rows
    """The root is its own."""
    first_children: Rows
    child_counts: Rows
    species_starts: Rows
    """A clade's species are a run of the sorted lineages that the tree came from."""
    species_ends: Rows
    homes: Rows
    """Instead, the clade of each species."""
    stems: list[list[Lineage]]
    """The taxa on the way down to a clade: the first below its parent, those of main ranks, and its own.

    They hold the same references, but a new species may branch off between them: a frog is nearer to the
    amniotes than to the fishes, and is still no amniote.
    """
    depths: Rows
    """``[clade, step]``: the length of those lineages, or 0 past the last."""
    levels: Rows
    """Likewise, the lowest of the ``MAIN_RANKS`` that they reach, counted from 1."""

    def totals(self, values: NDArray) -> NDArray:
        """Return each clade's sum of the values of its species."""
        before = np.cumulative_sum(values, axis=0, include_initial=True)
        return before[self.species_ends] - before[self.species_starts]


class Choices(NamedTuple):
    """Each child of some forks that queries have reached, fork after fork."""

    queries: Rows
    clades: Rows
    forks: Rows
    """The number of each choice's fork, from 0."""


class Step(NamedTuple):
    """A taxon, and the probability that a hairpin comes from within it."""

    lineage: Lineage
    confidence: float


Path = list[Step]
"""From the top down, so with falling confidence. It is empty if nothing can be said."""


def build_tree(species: Sequence[Lineage]) -> Tree:
    """Return the tree above sorted, distinct lineages."""
    lineages: list[Lineage] = [()]
    parents, runs, first_children = [0], [range(len(species))], []
    for clade, lineage in enumerate(lineages):  # which grows meanwhile
        first_children.append(len(lineages))
        deeper = ((species[k][len(lineage)], k) for k in runs[clade] if len(species[k]) > len(lineage))
        for _, group in groupby(deeper, lambda pair: pair[0]):
            members = [k for _, k in group]
            lineages.append(shared_lineage([species[members[0]], species[members[-1]]]))
            parents.append(clade)
            runs.append(range(members[0], members[-1] + 1))
    stems = [_stem(lineage, len(lineages[parent])) for lineage, parent in zip(lineages, parents, strict=True)]
    depths, levels = np.zeros((2, len(stems), max(map(len, stems))), np.intp)
    for clade, stem in enumerate(stems):
        depths[clade, : len(stem)], levels[clade, : len(stem)] = list(map(len, stem)), list(map(_level, stem))
    numbers = {lineage: clade for clade, lineage in enumerate(lineages)}
    return Tree(
        lineages=lineages,
        parents=np.array(parents),
        first_children=np.array(first_children),
        child_counts=np.diff([*first_children, len(lineages)]),
        species_starts=np.array([run.start for run in runs]),
        species_ends=np.array([run.stop for run in runs]),
        homes=np.array([numbers[lineage] for lineage in species]),
        stems=stems,
        depths=depths,
        levels=levels,
    )


def _stem(lineage: Lineage, parent_depth: int) -> list[Lineage]:
    """Skip what lies above a kingdom or a domain, since nobody asks for Opisthokonta."""
    below = range(parent_depth + 1, len(lineage) + 1)
    wide = [depth for depth in below if lineage[depth - 1].rank in ("superkingdom", "kingdom")]
    first = max(wide, default=parent_depth + 1)
    return [
        lineage[:depth]
        for depth in below
        if depth in (first, len(lineage)) or (depth > first and lineage[depth - 1].rank in MAIN_RANKS)
    ]


def _level(lineage: Lineage) -> int:
    return next((MAIN_RANKS.index(taxon.rank) + 1 for taxon in lineage[::-1] if taxon.rank in MAIN_RANKS), 0)


def choices_at(tree: Tree, queries: Rows, clades: Rows) -> Choices:
    """Return the choices of queries that have reached these clades; a tip offers none."""
    is_fork = tree.child_counts[clades] > 0
    queries, clades, counts = queries[is_fork], clades[is_fork], tree.child_counts[clades[is_fork]]
    forks = np.repeat(np.arange(len(clades)), counts)
    siblings_before = np.arange(len(forks)) - (np.cumsum(counts) - counts)[forks]
    return Choices(queries[forks], tree.first_children[clades][forks] + siblings_before, forks)


def descend(
    tree: Tree, count: int, weigh: Callable[[Choices], NDArray[np.floating]], least: float = 0.5
) -> list[Path]:
    """Return the taxa whose confidence exceeds ``least``, for ``count`` hairpins. From 0.5 they form a path.

    ``weigh`` gives ``[choice, step]``: the probability of each taxon of a stem, given the fork above it.
    """
    paths: list[Path] = [[] for _ in range(count)]
    choices, at_fork = choices_at(tree, np.arange(count), np.zeros(count, np.intp)), np.ones(count)
    while len(choices.queries):
        queries, clades, forks = choices
        on_stem = tree.depths[clades] > 0
        confidences = at_fork[forks, None] * weigh(choices) * on_stem
        rows, steps = np.nonzero(confidences > least)
        reached = queries[rows], clades[rows], steps, confidences[rows, steps]
        for query, clade, step, confidence in zip(*(values.tolist() for values in reached), strict=True):
            paths[query].append(Step(tree.stems[clade][step], confidence))
        at_clade = confidences[np.arange(len(clades)), on_stem.sum(axis=1) - 1]
        onward = (at_clade > least) & (tree.child_counts[clades] > 0)
        choices, at_fork = choices_at(tree, queries[onward], clades[onward]), at_clade[onward]
    return paths


def supported(path: Path, confidence: float) -> Path:
    """Return the steps that reach a confidence; the last of them is the call."""
    return [step for step in path if step.confidence >= confidence]


def contains(clade: Lineage, lineage: Lineage) -> bool:
    """Return whether a lineage is the clade's own or lies within it."""
    return lineage[: len(clade)] == clade
