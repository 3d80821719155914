"""The fitted origin model: its file, and how it places hairpins."""

from pathlib import Path as FilePath
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.datasets.taxonomy import shared_lineage
from crossmir.models.boosting import BoostedTrees, log_odds
from crossmir.models.origin.clades import Clade, Path, Rows, contains, descend
from crossmir.models.origin.evidence import Evidence, fork_features
from crossmir.models.origin.index import HairpinIndex
from crossmir.models.storage import load_model, save_model
from crossmir.paths import project_file

SHIPPED_MODEL = project_file("resources", "models", "origin.npz")

_KIND, _FORMAT = "origin", 1
_PARTS_IN_FILE = ("gate", "fork")  # format 1's names for the fields of OriginModel
_HAIRPIN_ODDS = 9


class OriginModel(NamedTuple):
    """Two sets of trees over the features of :mod:`crossmir.models.origin.evidence`."""

    hairpin_check: BoostedTrees
    """Whether a sequence is a hairpin at all."""
    fork: BoostedTrees
    """Whether a hairpin of a clade comes from a given child."""


def save_origin(model: OriginModel, path: str | FilePath, seed: int) -> None:
    """Write a model file."""
    parts = zip(_PARTS_IN_FILE, model, strict=True)
    arrays = {f"{part}_{name}": array for part, trees in parts for name, array in trees._asdict().items()}
    save_model(path, _KIND, _FORMAT, {"trained_on": "miRBase 21", "seed": seed}, arrays)


def load_origin(path: str | FilePath = SHIPPED_MODEL) -> OriginModel:
    """Read a model file."""
    _, arrays = load_model(path, _KIND, _FORMAT)
    parts = ([arrays[f"{part}_{name}"] for name in BoostedTrees._fields] for part in _PARTS_IN_FILE)
    return OriginModel(*map(BoostedTrees._make, parts))


def place(model: OriginModel, index: HairpinIndex, evidence: Evidence) -> list[Path]:
    """Return each query's path, which is empty for one that does not look like a hairpin."""
    hairpins = np.flatnonzero(log_odds(model.hairpin_check, evidence.shape) >= np.log(_HAIRPIN_ODDS))
    paths: list[Path] = [[] for _ in evidence.lengths]
    for row, path in zip(hairpins, walk(model, index, evidence, hairpins), strict=True):
        paths[row] = _stop_above_twins(path, index, evidence.scores[row], evidence.identities[row])
    return paths


def walk(model: OriginModel, index: HairpinIndex, evidence: Evidence, queries: Rows) -> list[Path]:
    """Return the likeliest path of some queries all the way to a tip."""

    def choose(clade: Clade, rows: Rows) -> NDArray[np.float64]:
        features = fork_features(index, evidence, clade, queries[rows])
        odds = np.exp(log_odds(model.fork, np.concatenate(features))).reshape(len(rows), -1)
        probabilities = odds / (1 + odds)
        # What is left of 1 belongs to branches that the index lacks.
        return probabilities / np.maximum(probabilities.sum(axis=1, keepdims=True), 1)

    return descend(index.tree, len(queries), choose)


def _stop_above_twins(path: Path, index: HairpinIndex, scores: NDArray, identities: NDArray) -> Path:
    """End a path at the common clade of the species whose hairpins are equally identical to the query."""
    twins = np.flatnonzero((identities == 1) & (scores == scores.max()))
    if len(twins) < 2:
        return path
    common = shared_lineage([index.lineages[twins[0]], index.lineages[twins[-1]]])
    return [step for step in path if contains(step.lineage, common)]
