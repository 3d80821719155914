"""The tree of the reference species, and the walk from its root that places a hairpin."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.datasets.taxonomy import Lineage, shared_lineage

Rows = NDArray[np.intp]


class Clade(NamedTuple):
    """A branching point, or a tip. Its species are a run of the sorted lineages that the tree came from."""

    lineage: Lineage
    species: slice
    children: tuple["Clade", ...]


class Step(NamedTuple):
    """A clade on a hairpin's path, and the probability that the hairpin comes from within it."""

    lineage: Lineage
    confidence: float


Path = list[Step]
"""From the top down, so with falling confidence. It is empty if nothing can be said."""


def build_tree(lineages: Sequence[Lineage]) -> Clade:
    """Return the root above sorted, distinct lineages. Taxa that hold the same species become the deepest."""

    def grow(lineage: Lineage, members: list[int]) -> Clade:
        deeper = (k for k in members if len(lineages[k]) > len(lineage))
        runs = [list(run) for _, run in groupby(deeper, lambda k: lineages[k][len(lineage)])]
        children = tuple(grow(shared_lineage([lineages[run[0]], lineages[run[-1]]]), run) for run in runs)
        return Clade(lineage, slice(members[0], members[-1] + 1), children)

    return grow((), list(range(len(lineages))))


def forks(clade: Clade) -> Iterator[Clade]:
    """Yield every clade that has children."""
    if clade.children:
        yield clade
    for child in clade.children:
        yield from forks(child)


def descend(root: Clade, count: int, choose: Callable[[Clade, Rows], NDArray[np.floating]]) -> list[Path]:
    """Lead ``count`` hairpins to the likeliest child at every fork, multiplying the probabilities.

    ``choose(clade, rows)`` gives ``[row, child]``: the probability of the child, given the clade.
    """
    paths: list[Path] = [[] for _ in range(count)]
    pending = [(root, np.arange(count), np.ones(count))]
    while pending:
        clade, rows, confidences = pending.pop()
        if not (clade.children and len(rows)):
            continue
        probabilities = choose(clade, rows)
        likeliest, confidences = probabilities.argmax(axis=1), confidences * probabilities.max(axis=1)
        for row, child, confidence in zip(
            rows.tolist(), likeliest.tolist(), confidences.tolist(), strict=True
        ):
            paths[row].append(Step(clade.children[child].lineage, confidence))
        for number, child in enumerate(clade.children):
            pending.append((child, rows[likeliest == number], confidences[likeliest == number]))
    return paths


def supported(path: Path, confidence: float) -> Path:
    """Return the steps that reach a confidence; the last of them is the call."""
    return [step for step in path if step.confidence >= confidence]


def contains(clade: Lineage, lineage: Lineage) -> bool:
    """Return whether a lineage is the clade's own or lies within it."""
    return lineage[: len(clade)] == clade
