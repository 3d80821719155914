"""How many hairpins does a model need? Forests trained on ever larger samples of two taxa.

The paper says "about 100". The constants below turn that into a test.
"""

import math
from collections.abc import Iterable, Iterator, Mapping

import numpy as np
import pandas as pd

from crossmir.features.kmers import kmer_frequencies
from crossmir.sequences.encoding import pack
from crossmir.stats.intervals import Evidence, mean_of
from crossmir.stats.metrics import accuracy
from crossmir.studies.claims import Judgement, judge
from crossmir.studies.yousef.design import CHANCE, PROTOCOLS
from crossmir.studies.yousef.rounds import count_calls, draw_rounds, join_classes
from crossmir.studies.yousef.summaries import PAIR

SIZES = (12, 25, 50, 100, 200, 400, 800)
"""Hairpins per taxon. As in every round, a model trains on all but one fold's share of them."""

ENOUGH = 0.9
"""The share of the gain over chance at the largest size that a model with enough hairpins has."""

SUCCESSFUL = 60
"""The least accuracy (%) at the largest size; below it there is too little gain to take a share of."""

ABOUT_100 = (50, 200)

Taxa = Mapping[str, pd.DataFrame]


def learning_curves(pairs: Iterable[Taxa], rounds: int, folds: int, trees: int, seed: int) -> pd.DataFrame:
    """Return the accuracy (%) on k-mers at each size that two taxa reach, and the hairpins ``needed``.

    A pair holds the marked hairpins of its positive and its negative taxon, by name.
    """
    rows = []
    for taxa in pairs:
        for protocol in PROTOCOLS:
            reached = dict(_curve(taxa, protocol, rounds, folds, trees, seed))
            curve = [reached.get(size, math.nan) for size in SIZES]
            rows.append([protocol, *taxa, *curve, hairpins_needed(curve)])
    table = pd.DataFrame(rows, columns=["protocol", *PAIR, *map(str, SIZES), "needed"])
    return table.sort_values("protocol", key=lambda names: names.map(PROTOCOLS.index), kind="stable")


def _curve(
    taxa: Taxa, protocol: str, rounds: int, folds: int, trees: int, seed: int
) -> Iterator[tuple[int, float]]:
    """Yield sizes with their accuracy. A round's samples are nested, and all meet its whole test set."""
    (first, positives), (second, negatives) = taxa.items()
    hairpins = join_classes(positives, negatives, protocol)
    kmers = kmer_frequencies(pack(hairpins["sequence"]))
    splits = list(draw_rounds(hairpins, (first, second), protocol, rounds, folds, seed))
    for size in SIZES:
        trained = round(size * (folds - 1) / folds)
        if all(trained <= split.train.shape[1] for split in splits):
            counts = pd.DataFrame(
                count_calls(kmers[split.train[:, :trained]], kmers[split.test], trees, split.seed)
                for split in splits
            )
            yield size, 100 * accuracy(counts).mean()


def hairpins_needed(curve: list[float]) -> float:
    """Return the size at which the accuracies of `SIZES` first are enough, on a logarithmic scale.

    It is NaN for a curve that does not reach the largest size, or is not successful there.

    >>> round(hairpins_needed([60, 70, 80, 84, 88, 90, 90]))
    141
    """
    if not curve[-1] >= SUCCESSFUL:
        return math.nan
    enough = CHANCE + ENOUGH * (curve[-1] - CHANCE)
    first = next(place for place, value in enumerate(curve) if value >= enough)
    around = slice(max(first - 1, 0), first + 1)
    return math.exp(np.interp(enough, curve[around], np.log(SIZES[around])))


def judge_size(needed: pd.Series, alpha: float) -> Judgement:
    """Judge the paper's number by the geometric mean of the hairpins that comparisons need."""
    return judge(
        "About 100 hairpins are needed",
        f"Learning curve: geometric mean of the hairpins per taxon that give {100 * ENOUGH:g} % "
        f"of the gain over chance at {SIZES[-1]}",
        Evidence(*np.exp(mean_of(np.log(needed), alpha))),
        above=ABOUT_100[0],
        below=ABOUT_100[1],
    )
