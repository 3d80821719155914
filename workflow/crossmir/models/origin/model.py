"""The fitted origin model: its file, and how it places hairpins."""

from pathlib import Path as FilePath
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.datasets.taxonomy import shared_lineage
from crossmir.errors import DataError
from crossmir.models.boosting import BoostedTrees, NamedTrees
from crossmir.models.origin.clades import Choices, Path, contains, descend
from crossmir.models.origin.evidence import Evidence
from crossmir.models.origin.index import HairpinIndex
from crossmir.models.origin.inputs import fork_inputs, precursor_inputs, stem_inputs
from crossmir.models.storage import as_arrays, from_arrays, load_model, save_model
from crossmir.paths import project_file

SHIPPED_MODEL = project_file("resources", "models", "origin.npz")

NO_RELATIVE = "no reference hairpin is like it"
NO_PRECURSOR = "like a reference hairpin, but too little like a precursor"

_KIND, _FORMAT = "origin", 2
_PRECURSOR_FROM = 0.8
_TOO_WIDE = "cellular organisms", "Eukaryota"  # as calls, they would say nothing


class OriginModel(NamedTuple):
    """Three sets of trees over :mod:`crossmir.models.origin.inputs`."""

    precursor: NamedTrees
    """Whether a sequence with a hit is a precursor at all."""
    fork: NamedTrees
    """Whether a hairpin of a clade lies on the side of a given child."""
    stem: NamedTrees
    """How far down that side it gets."""


class Placement(NamedTuple):
    """What can be said of one sequence."""

    path: Path
    refusal: str
    """Why no path was sought, or nothing."""


def save_origin(model: OriginModel, path: str | FilePath, seed: int) -> None:
    """Write a model file."""
    parts = model._asdict().items()
    header = {"trained_on": "miRBase 21", "seed": seed, "inputs": {name: part.inputs for name, part in parts}}
    arrays = {key: array for name, part in parts for key, array in as_arrays(part.trees, name).items()}
    save_model(path, _KIND, _FORMAT, header, arrays)


def load_origin(path: str | FilePath = SHIPPED_MODEL) -> OriginModel:
    """Read a model file."""
    header, arrays = load_model(path, _KIND, _FORMAT)
    if "inputs" not in header:
        raise DataError(f"{path}: this origin model does not name its inputs; fit it again")
    return OriginModel._make(
        NamedTrees(tuple(header["inputs"][name]), from_arrays(BoostedTrees, name, arrays))
        for name in OriginModel._fields
    )


def place(model: OriginModel, index: HairpinIndex, evidence: Evidence, count: int) -> list[Placement]:
    """Place the ``count`` sequences that the evidence was gathered for."""
    placements = [Placement([], NO_RELATIVE)] * count
    is_precursor = model.precursor.probabilities(precursor_inputs(index, evidence)) >= _PRECURSOR_FROM
    for number in evidence.numbers[~is_precursor]:
        placements[number] = Placement([], NO_PRECURSOR)
    queries, hits = np.flatnonzero(is_precursor), evidence.hits
    is_twin = (hits.identities == 1) & (hits.scores == hits.scores[:, :1])
    for query, path in zip(queries.tolist(), walk(model, index, evidence, queries), strict=True):
        steps = [step for step in path if step.lineage[-1].name not in _TOO_WIDE]
        if len(twins := hits.species[query, is_twin[query]]) > 1:
            common = shared_lineage([index.lineages[twins.min()], index.lineages[twins.max()]])
            steps = [step for step in steps if contains(step.lineage, common)]
        placements[evidence.numbers[query]] = Placement(steps, "")
    return placements


def walk(
    model: OriginModel, index: HairpinIndex, evidence: Evidence, queries: NDArray[np.intp], least: float = 0.5
) -> list[Path]:
    """Return the taxa whose confidence exceeds ``least``, for some rows of the evidence."""
    tree = index.tree

    def weigh(choices: Choices) -> NDArray[np.float64]:
        at_fork = fork_inputs(index, evidence, choices._replace(queries=queries[choices.queries]))
        sides = model.fork.probabilities(at_fork)
        # What is left of 1 belongs to branches that the index lacks.
        sides /= np.maximum(np.bincount(choices.forks, sides), 1)[choices.forks]
        along = np.ones((len(sides), tree.depths.shape[1]))
        rows, later = np.nonzero((sides > least)[:, None] & (tree.depths[choices.clades, 1:] > 0))
        along[rows, later + 1] = model.stem.probabilities(
            stem_inputs(tree, choices, at_fork, rows, later + 1)
        )
        return sides[:, None] * np.minimum.accumulate(along, axis=1)

    return descend(tree, len(queries), weigh, least)
