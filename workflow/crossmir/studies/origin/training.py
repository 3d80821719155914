"""Fit the origin model in rounds: hide some species, and learn to place their hairpins among the rest."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.datasets.decoys import make_decoys
from crossmir.datasets.ends import trim_ends
from crossmir.datasets.taxonomy import Lineage
from crossmir.models.boosting import BoostedTrees, fit_boosted
from crossmir.models.origin.clades import contains, forks
from crossmir.models.origin.evidence import Evidence, fork_features, gather_evidence
from crossmir.models.origin.index import HairpinIndex, Labelled, build_index, hide
from crossmir.models.origin.model import OriginModel
from crossmir.seeds import derive_seed, generator

_ROUNDS = 40
_HIDDEN_SHARE = 0.15
_DRAWS_PER_ROOT = 1.5  # a hidden species of n hairpins gives 1.5 sqrt(n) queries, so none dominates
_VISIBLE_PER_HIDDEN = 0.25  # further queries from species that stay in the index
_HAIRPIN_CHECK_OPTIONS = {"max_iter": 150, "max_depth": 6, "min_samples_leaf": 40, "l2_regularization": 1}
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
    hairpins: Sequence[Labelled], genes: Sequence[str], seed: int, rounds: int = _ROUNDS
) -> OriginModel:
    """Fit on labelled hairpins; windows of the genes are among the decoys."""
    whole = build_index(hairpins)
    for_hairpin_check: list[_Examples] = []
    for_forks: list[_Examples] = []
    for number in range(rounds):
        rng = generator(seed, "origin rehearsal", number)
        index, queries = _hide_species(whole, rng)
        sequences = [
            trim_ends(hairpins[k].sequence, rng) if rng.random() < 0.5 else hairpins[k].sequence
            for k in queries
        ]
        evidence = gather_evidence(index, sequences)
        for_forks += _fork_examples(index, evidence, [hairpins[k].lineage for k in queries])
        kinds = make_decoys(sequences[::4], genes, rng).values()
        decoys = gather_evidence(index, [decoy for kind in kinds for decoy in kind])
        for_hairpin_check += [
            _Examples(evidence.shape, np.full(len(evidence.shape), True)),
            _Examples(decoys.shape, np.full(len(decoys.shape), False)),
        ]
    return OriginModel(
        _fit(for_hairpin_check, seed, _HAIRPIN_CHECK_OPTIONS), _fit(for_forks, seed, _FORK_OPTIONS)
    )


def _fit(examples: list[_Examples], seed: int, options: Mapping[str, float]) -> BoostedTrees:
    features, labels = map(np.concatenate, zip(*examples, strict=True))
    return fit_boosted(features, labels, None, derive_seed(seed, "origin trees"), **options)


def _hide_species(whole: HairpinIndex, rng: np.random.Generator) -> tuple[HairpinIndex, NDArray[np.intp]]:
    """Return what is left of the index, and the numbers of the hairpins to place in it.

    Many species are hidden at once. Were it one, a clade that is one species short would give it away.
    """
    count = len(whole.sizes)
    hidden = rng.permutation(count) < max(1, round(_HIDDEN_SHARE * count))
    rates = _DRAWS_PER_ROOT / np.sqrt(whole.sizes)
    rates[~hidden] *= _VISIBLE_PER_HIDDEN * _HIDDEN_SHARE / (1 - _HIDDEN_SHARE)
    queries = np.flatnonzero(rng.random(len(whole.species)) < rates[whole.species])
    # Of a visible species' queries, half are new to the index and half are in it.
    return hide(whole, hidden, queries[rng.random(len(queries)) < 0.5]), queries


def _fork_examples(index: HairpinIndex, evidence: Evidence, truths: list[Lineage]) -> Iterator[_Examples]:
    """Yield the choices at every fork on each query's true path; at the last, no child may be right."""
    for clade in forks(index.tree):
        rows = np.flatnonzero([contains(clade.lineage, truth) for truth in truths])
        if len(rows):
            labels = [contains(child.lineage, truths[row]) for row in rows for child in clade.children]
            yield _Examples(np.concatenate(fork_features(index, evidence, clade, rows)), np.array(labels))
