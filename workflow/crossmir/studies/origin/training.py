"""Fit the origin model in rounds: hide some species, and learn to place their hairpins among the rest."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.datasets.decoys import make_decoys
from crossmir.datasets.taxonomy import Lineage
from crossmir.models.boosting import NamedTrees, fit_boosted
from crossmir.models.origin.clades import choices_at, contains
from crossmir.models.origin.evidence import Evidence, gather_evidence
from crossmir.models.origin.index import HairpinIndex, Labelled, build_index, hide
from crossmir.models.origin.inputs import Columns, fork_inputs, precursor_inputs, stem_inputs
from crossmir.models.origin.model import OriginModel
from crossmir.seeds import derive_seed, generator
from crossmir.studies.origin.ends import recut
from crossmir.studies.origin.non_precursors import LOCI

_ROUNDS = 60
_HIDDEN_SHARE = 0.15
_DRAWS_PER_ROOT = 1.5  # a hidden species of n hairpins gives 1.5 sqrt(n) queries, so none dominates
_VISIBLE_PER_HIDDEN = 0.25  # further queries from species that stay in the index
_NEGATIVES_PER_ROUND = 60  # of each kind
_CLEAR_VOTE, _CLEAR_SHARE = 1e-4, 0.1  # most choices are clear, and a share of those stands for all
_SEQUENCES_AT_ONCE = 5_000
_OPTIONS = {"learning_rate": 0.15, "max_features": 0.3, "l2_regularization": 10, "max_bins": 63}
_PRECURSOR_OPTIONS = _OPTIONS | {"max_iter": 150, "max_depth": 6, "min_samples_leaf": 40}
_FORK_OPTIONS = _OPTIONS | {"max_iter": 120, "max_depth": 6, "min_samples_leaf": 200}
_STEM_OPTIONS = _OPTIONS | {"max_iter": 80, "max_depth": 4, "min_samples_leaf": 200}


class _Examples(NamedTuple):
    inputs: Columns
    labels: NDArray[np.bool_]
    weights: NDArray[np.float64]


def fit_origin(
    hairpins: Sequence[Labelled],
    non_precursors: pd.DataFrame,
    genes: Sequence[str],
    seed: int,
    rounds: int = _ROUNDS,
) -> OriginModel:
    """Fit on labelled hairpins, against non-precursors and made-up decoys such as windows of the genes."""
    whole = build_index(hairpins)
    negatives = _negatives(whole, hairpins, non_precursors, genes, generator(seed, "origin negatives"))
    precursor: list[_Examples] = []
    fork: list[_Examples] = []
    stem: list[_Examples] = []
    for number in range(rounds):
        rng = generator(seed, "origin round", number)
        index, queries = _hide_species(whole, rng)
        real = gather_evidence(index, recut([hairpins[k].sequence for k in queries], None, rng))
        drawn = [kind[k] for kind in negatives for k in rng.permutation(len(kind))[:_NEGATIVES_PER_ROUND]]
        false = gather_evidence(index, recut(drawn, None, rng))
        for evidence, label in (real, True), (false, False):
            count = len(evidence.numbers)
            precursor.append(
                _Examples(precursor_inputs(index, evidence), np.full(count, label), np.ones(count))
            )
        at_forks, on_stems = _path_examples(
            index, real, [hairpins[k].lineage for k in queries[real.numbers]], rng
        )
        fork.append(at_forks)
        stem.append(on_stems)
    return OriginModel(
        _fit(precursor, seed, _PRECURSOR_OPTIONS),
        _fit(fork, seed, _FORK_OPTIONS),
        _fit(stem, seed, _STEM_OPTIONS),
    )


def _negatives(
    index: HairpinIndex,
    hairpins: Sequence[Labelled],
    non_precursors: pd.DataFrame,
    genes: Sequence[str],
    rng: np.random.Generator,
) -> list[list[str]]:
    """Return, by source, the negatives that have a significant hit; the model never meets the others."""
    rows = non_precursors[non_precursors["kind"] != LOCI]  # which would tie this model to the detector
    sources = [group.tolist() for _, group in rows.groupby(["kind", "species"])["sequence"]]
    decoys = make_decoys([hairpin.sequence for hairpin in hairpins[::8]], genes, rng)
    sources.append([decoy for kind in decoys.values() for decoy in kind])
    return [
        [
            source[first + k]
            for first in range(0, len(source), _SEQUENCES_AT_ONCE)
            for k in gather_evidence(index, source[first : first + _SEQUENCES_AT_ONCE]).numbers
        ]
        for source in sources
    ]


def _fit(examples: list[_Examples], seed: int, options: Mapping[str, float]) -> NamedTrees:
    inputs, labels, weights = zip(*examples, strict=True)
    names = tuple(inputs[0])
    X = np.concatenate([np.array([columns[name] for name in names], np.float32).T for columns in inputs])
    trees_seed = derive_seed(seed, "origin trees")
    return NamedTrees(
        names, fit_boosted(X, np.concatenate(labels), np.concatenate(weights), trees_seed, **options)
    )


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


def _path_examples(
    index: HairpinIndex, evidence: Evidence, truths: list[Lineage], rng: np.random.Generator
) -> tuple[_Examples, _Examples]:
    """Return the choices at the forks of each query's true path, and the steps on the stems it enters."""
    tree = index.tree
    species = pd.Series(truths, dtype=object).factorize()
    # [query, clade, step]: whether that taxon of a stem holds the query.
    holds = np.zeros((len(species[1]), *tree.depths.shape), np.bool_)
    reached = np.zeros(holds.shape[:2], np.bool_)
    for number, truth in enumerate(species[1]):
        for clade, stem in enumerate(tree.stems):
            if not clade or reached[number, tree.parents[clade]]:
                holds[number, clade, : len(stem)] = [contains(taxon, truth) for taxon in stem]
                reached[number, clade] = contains(tree.lineages[clade], truth)
    holds, choices = holds[species[0]], choices_at(tree, *np.nonzero(reached[species[0]]))
    at_fork, entered = fork_inputs(index, evidence, choices), holds[choices.queries, choices.clades, 0]

    rows, later = np.nonzero(entered[:, None] & (tree.depths[choices.clades, 1:] > 0))
    labels = holds[choices.queries[rows], choices.clades[rows], later + 1]
    on_stems = _Examples(stem_inputs(tree, choices, at_fork, rows, later + 1), labels, np.ones(len(rows)))

    is_clear = np.abs(at_fork["sharp vote"] - entered) < _CLEAR_VOTE
    kept = ~is_clear | (rng.random(len(entered)) < _CLEAR_SHARE)
    weights = np.where(is_clear, 1 / _CLEAR_SHARE, 1)[kept]
    return _Examples(
        {name: values[kept] for name, values in at_fork.items()}, entered[kept], weights
    ), on_stems
