"""Fit the origin model by rehearsal: hide some species, and learn to place their hairpins among the rest."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.datasets.taxonomy import Lineage
from crossmir.models.boosting import BoostedTrees, fit_boosted
from crossmir.models.origin.atlas import Atlas, Labelled, build_atlas, hide
from crossmir.models.origin.clades import contains, forks
from crossmir.models.origin.evidence import Evidence, fork_features, gather_evidence
from crossmir.models.origin.model import OriginModel
from crossmir.seeds import derive_seed, generator
from crossmir.studies.origin.decoys import make_decoys

_REHEARSALS = 40
_HIDDEN_SHARE = 0.15
_DRAWS_PER_ROOT = 1.5  # a hidden species of n hairpins gives 1.5 sqrt(n) queries, so none dominates
_VISIBLE_PER_HIDDEN = 0.25  # further queries from species that stay in the atlas
_MAX_TRIM, _MIN_TRIMMED_LENGTH = 20, 50
_GATE_OPTIONS = {"max_iter": 150, "max_depth": 6, "min_samples_leaf": 40, "l2_regularization": 1}
_FORK_OPTIONS = {
    "max_iter": 200,
    "max_depth": 7,
    "max_features": 0.3,
    "min_samples_leaf": 200,
    "l2_regularization": 10,
}


class _Examples(NamedTuple):
    features: NDArray[np.floating]
    labels: NDArray[np.bool_]


def fit_origin(
    hairpins: Sequence[Labelled], genes: Sequence[str], seed: int, rehearsals: int = _REHEARSALS
) -> OriginModel:
    """Fit on labelled hairpins; windows of the genes are among the decoys."""
    whole = build_atlas(hairpins)
    at_gate: list[_Examples] = []
    at_forks: list[_Examples] = []
    for rehearsal in range(rehearsals):
        rng = generator(seed, "origin rehearsal", rehearsal)
        atlas, queries = _stage(whole, rng)
        sequences = [
            trim(hairpins[k].sequence, rng) if rng.random() < 0.5 else hairpins[k].sequence for k in queries
        ]
        evidence = gather_evidence(atlas, sequences)
        at_forks += _fork_examples(atlas, evidence, [hairpins[k].lineage for k in queries])
        kinds = make_decoys(sequences[::4], genes, rng).values()
        decoys = gather_evidence(atlas, [decoy for kind in kinds for decoy in kind])
        at_gate += [
            _Examples(evidence.shape, np.full(len(evidence.shape), True)),
            _Examples(decoys.shape, np.full(len(decoys.shape), False)),
        ]
    return OriginModel(_fit(at_gate, seed, _GATE_OPTIONS), _fit(at_forks, seed, _FORK_OPTIONS))


def trim(sequence: str, rng: np.random.Generator) -> str:
    """Cut up to 20 bases off each end, leaving at least 50: users' precursors often lack miRBase's flanks."""
    most = min(_MAX_TRIM, max(0, len(sequence) - _MIN_TRIMMED_LENGTH) // 2)
    left, right = rng.integers(most // 2, most + 1, size=2)
    return sequence[left : len(sequence) - right]


def _fit(examples: list[_Examples], seed: int, options: Mapping[str, float]) -> BoostedTrees:
    features, labels = map(np.concatenate, zip(*examples, strict=True))
    return fit_boosted(features, labels, None, derive_seed(seed, "origin trees"), **options)


def _stage(whole: Atlas, rng: np.random.Generator) -> tuple[Atlas, NDArray[np.intp]]:
    """Return what is left of the atlas, and the numbers of the hairpins to place in it.

    Many species are hidden at once. Were it one, a clade that is one species short would give it away.
    """
    count = len(whole.sizes)
    hidden = rng.permutation(count) < max(1, round(_HIDDEN_SHARE * count))
    rates = _DRAWS_PER_ROOT / np.sqrt(whole.sizes)
    rates[~hidden] *= _VISIBLE_PER_HIDDEN * _HIDDEN_SHARE / (1 - _HIDDEN_SHARE)
    queries = np.flatnonzero(rng.random(len(whole.species)) < rates[whole.species])
    # Of a visible species' queries, half are new to the atlas and half are in it.
    return hide(whole, hidden, queries[rng.random(len(queries)) < 0.5]), queries


def _fork_examples(atlas: Atlas, evidence: Evidence, truths: list[Lineage]) -> Iterator[_Examples]:
    """Yield the choices at every fork on each query's true path; at the last, no child may be right."""
    for clade in forks(atlas.tree):
        rows = np.flatnonzero([contains(clade.lineage, truth) for truth in truths])
        if len(rows):
            labels = [contains(child.lineage, truths[row]) for row in rows for child in clade.children]
            yield _Examples(np.concatenate(fork_features(atlas, evidence, clade, rows)), np.array(labels))
