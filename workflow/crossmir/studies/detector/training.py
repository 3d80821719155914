"""Fit the two learners of structure. Between rounds, the network picks the hardest negatives."""

import logging
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.models.boosting import fit_boosted
from crossmir.models.detector.examples import Examples, recut
from crossmir.models.detector.ladder_network import LadderNetwork
from crossmir.models.detector.ladders import NOWHERE, unroll
from crossmir.models.detector.model import Structure
from crossmir.models.detector.reading import ANIMAL, CUTS, PLANT, Rows
from crossmir.seeds import derive_seed, generator
from crossmir.studies.detector.backgrounds import (
    CDS,
    FLANKS,
    INVERTED,
    OTHER_RNAS,
    REPEAT_PAIRS,
    TANDEM,
    TRANSPOSONS,
)
from crossmir.studies.detector.folds import seen
from crossmir.studies.detector.genes import CURATED, DOUBTFUL
from crossmir.studies.detector.lessons import Lessons, splice
from crossmir.studies.detector.network_training import Trainer
from crossmir.studies.detector.pools import (
    GeneExamples,
    Pool,
    in_full_flanks,
    in_short_flanks,
    mirror_genes,
    rungs_of,
)

Random = np.random.Generator

_KINGDOM_SHARES = {ANIMAL: 0.82, PLANT: 0.18}
_MIRRORED_SHARE = 0.12
_SOURCE_SHARES = {
    FLANKS: 0.27,
    "human": 0.17,
    "fly": 0.12,
    "worm_I": 0.05,
    "worm_II": 0.05,
    "beetle": 0.03,
    "arabidopsis": 0.07,
    "arabidopsis_pieces": 0.02,
    CDS: 0.04,
    OTHER_RNAS: 0.05,
    TRANSPOSONS: 0.06,
    INVERTED: 0.05,
    TANDEM: 0.04,
    REPEAT_PAIRS: 0.07,
}
_SHORT_SHARE = 0.4  # of both classes, those that come with short flanks or none
_FAMILY_POWER = -0.6  # a family of n genes weighs n ** 0.4
_WELL_FORMED_WEIGHT = 0.5
_REAL_IN_BATCH, _FALSE_IN_BATCH = 40, 88
_ROUNDS = 5
_HARDNESS = 0.4
_HARDEST = 1  # higher scores count no more, since some of those negatives are unknown genes
_RECUT_PER_ROUND = 30_000
_BOOSTING = {
    "learning_rate": 0.07,
    "max_leaf_nodes": 32,
    "max_depth": 7,
    "min_samples_leaf": 60,
    "l2_regularization": 20,
    "max_features": 0.15,
    "max_bins": 63,
}

logger = logging.getLogger(__name__)


class Design(NamedTuple):
    """The settings of training."""

    width: int = 32
    steps: int = 4000
    mutation: float = 0.22
    weight_decay: float = 0.3
    spliced: float = 0.5
    trees: int = 400
    tree_negatives: int = 100_000


class _Positives(NamedTuple):
    found: GeneExamples
    weights: NDArray[np.float64]
    short: bool


class _Negatives:
    """One source's stem-loops, with what the network last thought of each."""

    def __init__(self, examples: Examples, share: float) -> None:
        self.examples, self.share = examples, share
        self.scores = 0.3 * (
            np.minimum(examples.stem_loops.margins, 25) - 25
        )  # until then, stability stands in

    def rescore(self, network: LadderNetwork, share: float) -> None:
        hardest = np.sort(np.argsort(-self.scores)[: round(share * len(self.scores))])
        self.scores[hardest] = self.examples.take(hardest).network_scores(network)

    def draw(self, count: int, random: Random, replace: bool = True) -> Examples:
        weights = np.exp(_HARDNESS * np.clip(self.scores, -12, _HARDEST))
        count = count if replace else min(count, len(weights) // 2)
        return self.examples.take(
            np.sort(random.choice(len(weights), count, replace, weights / weights.sum()))
        )


def _gene_weights(genes: pd.DataFrame) -> pd.Series:
    sizes = genes.groupby("group")["group"].transform("size")
    return sizes**_FAMILY_POWER * np.where(genes["role"] == CURATED, 1, _WELL_FORMED_WEIGHT)


def _positives(genes: pd.DataFrame, random: Random) -> Iterator[_Positives]:
    gene_weights = _gene_weights(genes)
    for kingdom, share in _KINGDOM_SHARES.items():
        for short in False, True:
            found = in_short_flanks(genes, kingdom, random) if short else in_full_flanks(genes, kingdom)
            weights = gene_weights[found.genes].to_numpy() / np.bincount(found.genes)[found.genes]
            yield _Positives(
                found, weights / weights.sum() * share * (_SHORT_SHARE if short else 1 - _SHORT_SHARE), short
            )


def _negatives(
    genes: pd.DataFrame, pools: Mapping[str, Pool], usable: pd.Series, random: Random
) -> list[_Negatives]:
    sources = [
        (pool.examples.take(usable[pool.records].to_numpy()), _SOURCE_SHARES[source])
        for source, pool in pools.items()
    ]
    mirrored = mirror_genes(genes[random.random(len(genes)) < 4 * _gene_weights(genes)])
    sources += [
        (in_full_flanks(mirrored, kingdom).examples, _MIRRORED_SHARE * share)
        for kingdom, share in _KINGDOM_SHARES.items()
    ]
    sources = [(examples, share) for examples, share in sources if len(examples.kingdoms) > 1]
    total = sum(share for _, share in sources)
    return [_Negatives(examples, share / total) for examples, share in sources]


def _lessons(examples: Examples, cuts: Rows | None = None) -> Lessons:
    ladders, count = unroll(examples.packed, examples.stem_loops), len(examples.kingdoms)
    rungs = np.full((count, len(CUTS)), NOWHERE) if cuts is None else rungs_of(examples, cuts, (0, 0, 1, 1))
    real = np.full(count, cuts is not None)
    return Lessons(
        ladders.rungs.copy(), ladders.starts[:-1], np.diff(ladders.starts), examples.kingdoms, real, rungs
    )


def _teach(trainer: Trainer, parts: list[tuple[Lessons, NDArray]], steps: int, random: Random) -> None:
    """Take some steps on batches drawn by weight from all parts."""
    lessons = Lessons(*map(np.concatenate, zip(*(part for part, _ in parts), strict=True)))
    lessons = lessons._replace(firsts=np.cumsum(lessons.counts) - lessons.counts)
    weights = np.concatenate([weights for _, weights in parts])
    draws = [
        random.choice(len(weights), (steps, count), p=weights * members / (weights * members).sum())
        for count, members in ((_REAL_IN_BATCH, lessons.real), (_FALSE_IN_BATCH, ~lessons.real))
    ]
    for batch in np.hstack(draws):
        trainer.step(lessons, batch)


def _evenly(examples: Examples, total: float) -> NDArray[np.float64]:
    return np.full(len(examples.kingdoms), total / max(len(examples.kingdoms), 1))


def _hard_examples(
    negatives: list[_Negatives], network: LadderNetwork, full: int, short: int, random: Random, replace: bool
) -> Iterator[tuple[Examples, NDArray[np.float64]]]:
    """Yield about this many hard negatives in full flanks and in short ones, with weights that sum to 1."""
    for source in negatives:
        whole = source.draw(round(full * source.share), random, replace)
        yield whole, _evenly(whole, source.share * (1 - _SHORT_SHARE))
        cut = recut(source.draw(round(short * source.share), random, replace), network, random)
        yield cut, _evenly(cut, source.share * _SHORT_SHARE)


def _with_spliced(
    lessons: Lessons, weights: NDArray, share: float, count: int, random: Random
) -> list[tuple[Lessons, NDArray]]:
    tops, bases = random.choice(len(weights), (2, round(count * weights.sum())), p=weights / weights.sum())
    spliced = splice(lessons, tops, bases, random)
    evenly = np.full(len(spliced.counts), share * weights.sum() / max(len(spliced.counts), 1))
    return [(lessons, weights * (1 - share)), (spliced, evenly)]


def _fit_network(
    positives: list[_Positives], negatives: list[_Negatives], design: Design, random: Random
) -> LadderNetwork:
    trainer = Trainer(design.width, design.steps, design.mutation, design.weight_decay, random)
    real = [(_lessons(part.found.examples, part.found.cuts), part.weights, part.short) for part in positives]
    edges = [0, *np.linspace(design.steps // 10, design.steps, _ROUNDS + 1).astype(int)]
    for number, (first, last) in enumerate(pairwise(edges)):
        network, draws = trainer.model.export(), (last - first) * _FALSE_IN_BATCH
        if number:
            for source in negatives:
                source.rescore(network, 1 if number == 2 else 0.2)
        # Negatives can be cut like precursors only once the network knows where to cut.
        short = min(draws, _RECUT_PER_ROUND) * bool(number)
        false = [
            (_lessons(part), weights)
            for part, weights in _hard_examples(negatives, network, draws, short, random, True)
        ]
        true = [
            part
            for lessons, weights, cut in real
            if number or not cut
            for part in _with_spliced(
                lessons, weights, design.spliced, (last - first) * _REAL_IN_BATCH, random
            )
        ]
        _teach(trainer, true + false, last - first, random)
        logger.info("took %d of %d steps", last, design.steps)
    return trainer.model.export()


def fit_structure(
    genes: pd.DataFrame,
    backgrounds: pd.DataFrame,
    pools: Mapping[str, Pool],
    fold: str,
    design: Design,
    seed: int,
) -> Structure:
    """Fit the network and the trees on all that a fold's model may see."""
    random = generator(seed, "structure", fold)
    genes = genes[seen(genes, fold, seed) & (genes["role"] != DOUBTFUL)]
    positives = list(_positives(genes, random))
    negatives = _negatives(genes, pools, seen(backgrounds, fold, seed), random)
    network = _fit_network(positives, negatives, design, random)

    short = round(design.tree_negatives * _SHORT_SHARE)
    false = list(
        _hard_examples(negatives, network, design.tree_negatives - short, short, random, replace=False)
    )
    parts = [
        (part.found.examples, part.weights * _REAL_IN_BATCH / _FALSE_IN_BATCH) for part in positives
    ] + false
    inputs = np.concatenate([examples.measures(network) for examples, _ in parts])
    weights = np.concatenate([weights for _, weights in parts]) * design.tree_negatives
    real = np.arange(len(weights)) < sum(len(part.weights) for part in positives)
    trees = fit_boosted(
        inputs, real, weights, derive_seed(seed, "trees", fold), max_iter=design.trees, **_BOOSTING
    )
    return Structure(network, trees)
