"""Fit a detector's trees and calibration to other hairpins. Its network stays, and finds the precursors."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.defaults import CANDIDATE_PRIOR
from crossmir.learners.cross_validation import deal_groups
from crossmir.models.boosting import BoostedTrees, fit_boosted, log_odds
from crossmir.models.detector.examples import Examples, best_of_each, examples_in, recut
from crossmir.models.detector.ladder_network import LadderNetwork
from crossmir.models.detector.model import Detector, Structure
from crossmir.models.detector.reading import ANIMAL, PLANT, within_length
from crossmir.parallel import ordered_map
from crossmir.seeds import generator
from crossmir.sequences.encoding import pack
from crossmir.stats.log_ratios import fit_log_ratio
from crossmir.stats.odds import read_odds

NO_STEM_LOOP = -100.0
"""The log ratio of a sequence that has none."""

SMALL_SET_BOOSTING = {
    "max_iter": 150,
    "learning_rate": 0.08,
    "max_leaf_nodes": 16,
    "max_depth": 6,
    "l2_regularization": 10,
    "max_features": 0.15,
    "max_bins": 63,
}

_FOLDS = 5
_ROWS_WORTH_COPIES = 6000  # a smaller set gets more copies with other ends


class Refitted(NamedTuple):
    """A detector, and each hairpin's log ratio from trees and a calibration that did not see its group."""

    detector: Detector
    cross_validated: NDArray[np.float64]


def best_examples(sequences: list[str], network: LadderNetwork) -> Examples:
    """Return the network's best stem-loop of each sequence, as the kingdom that suits it better."""
    found = examples_in(pack(sequences), np.full(len(sequences), PLANT))
    rows = np.concatenate(
        [
            np.flatnonzero(within_length(found.stem_loops, np.full_like(found.kingdoms, ANIMAL))),
            np.arange(len(found.kingdoms)),
        ]
    )
    examples = found.take(rows)
    examples.kingdoms[: len(rows) - len(found.kingdoms)] = ANIMAL
    return examples.take(best_of_each(examples, examples.network_scores(network)))


def with_other_ends(
    examples: Examples, network: LadderNetwork, copies: int, seed: int
) -> list[tuple[Examples, NDArray]]:
    """Return the examples as given and cut anew, each with the number of the sequence that it came from.

    This is blind to the classes, so that varied ends cannot mark one of them.
    """
    cut = (recut(examples, network, generator(seed, "ends", copy)) for copy in range(copies))
    return [(examples, examples.owners), *((again, examples.owners[again.owners]) for again in cut)]


def _class_shares(hairpins: pd.DataFrame) -> NDArray[np.float64]:
    return (hairpins["weight"] / hairpins.groupby("real")["weight"].transform("sum")).to_numpy()


def refit(base: Detector, hairpins: pd.DataFrame, seed: int, threads: int) -> Refitted:
    """Fit on rows with ``sequence``, ``real``, ``group`` and ``weight``."""
    network = base.structure.network
    given = best_examples(hairpins["sequence"].tolist(), network)
    parts = with_other_ends(given, network, int(np.clip(_ROWS_WORTH_COPIES // len(hairpins), 1, 4)), seed)
    owners = np.concatenate([own for _, own in parts])
    inputs = np.concatenate([examples.measures(network) for examples, _ in parts])
    rows = hairpins.iloc[owners]
    real, shares = rows["real"].to_numpy(bool), _class_shares(rows)
    folds = deal_groups(hairpins["group"], hairpins["real"], _FOLDS, seed)[owners]

    def trees_without(fold: int) -> BoostedTrees:
        seen = folds != fold
        return fit_boosted(inputs[seen], real[seen], shares[seen] * len(rows) / 2, seed, **SMALL_SET_BOOSTING)

    *partial, trees = ordered_map(trees_without, range(_FOLDS + 1), threads)
    scores = np.ones((len(rows), 3))
    scores[:, 0] = np.concatenate([examples.network_scores(network) for examples, _ in parts])
    for fold, without in enumerate(partial):
        scores[folds == fold, 1] = log_odds(without, inputs[folds == fold])

    def calibration_without(fold: int) -> NDArray[np.float64]:
        seen = folds != fold
        return fit_log_ratio(
            scores[seen], real[seen], _class_shares(rows[seen]), read_odds(CANDIDATE_PRIOR), ridge=1e-3
        )

    calibrations = np.array([calibration_without(fold) for fold in range(_FOLDS + 1)])
    cross_validated = np.full(len(hairpins), NO_STEM_LOOP)
    cross_validated[given.owners] = (scores * calibrations[folds]).sum(axis=1)[: len(given.kingdoms)]
    everywhere = np.broadcast_to(calibrations[-1], base.calibrations.shape).copy()
    return Refitted(
        base._replace(structure=Structure(network, trees), calibrations=everywhere), cross_validated
    )
