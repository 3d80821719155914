"""Fit a detector to examples, and calibrate it on families that its members did not see."""

from importlib.metadata import version
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from crossmir.learners.cross_validation import deal_groups
from crossmir.models.boosting import fit_boosted
from crossmir.models.detector.examples import GENOMIC, VARIED
from crossmir.models.detector.matching import matching_weights, strata
from crossmir.models.detector.model import FEATURE_NAMES, Detector, Member, model_inputs
from crossmir.models.detector.shuffle_energy import fit_shuffle_energy
from crossmir.models.network import fit_network
from crossmir.seeds import derive_seed

_NETWORKS = 2
_BOOSTING = {"max_iter": 250, "max_depth": 8, "l2_regularization": 5, "max_features": 0.3, "max_bins": 63}
_MANY_ROWS = 30_000
_FOR_MANY_ROWS = {"learning_rate": 0.1, "max_leaf_nodes": 48, "min_samples_leaf": 40}
_FOR_FEW_ROWS = {"learning_rate": 0.06, "max_leaf_nodes": 24, "min_samples_leaf": 20}
_FEWEST_GENOMIC = 100
_EMPHASIS = {"repeat": 5, "other RNA": 3}  # few among the examples, but common among users' candidates


def example_weights(examples: pd.DataFrame, as_found: bool = False) -> NDArray[np.float64]:
    """Return weights of mean 1 in each class. A family of n counts as sqrt(n); negatives are matched.

    Stable stem-loops are drawn too often, since they teach most. ``as_found`` undoes that within each kind.
    """
    real, cells = examples["real"].to_numpy(), strata(examples["sequence"])
    weights = np.ones(len(examples))
    if as_found:
        weights[:] = examples["represents"] / examples.groupby("kind")["represents"].transform("mean")
    weights[real] = examples[real].groupby("group")["group"].transform("size") ** -0.5
    weights[~real] = matching_weights(cells[~real], weights[~real], cells[real], weights[real])
    return weights / np.where(real, weights[real].mean(), weights[~real].mean())


def _calibration(scores: NDArray, real: NDArray[np.bool_], weights: NDArray) -> tuple[float, float]:
    """Fit Platt's line with the classes weighing the same, so that it gives a log likelihood ratio."""
    balanced = weights / np.where(real, weights[real].sum(), weights[~real].sum()) * real.sum()
    line = LogisticRegression().fit(scores[:, None], real, balanced)
    return line.coef_.item(), line.intercept_.item()


def fit_detector(
    examples: pd.DataFrame,
    seed: int,
    *,
    members: int,
    folds: int,
    weights: NDArray[np.float64] | None = None,
) -> Detector:
    """Fit each member without one of ``folds`` folds of the groups, and calibrate on the rows so left out.

    ``examples`` has real, kind, group, represents, sequence and the columns of ``measure``.
    ``weights`` replace those of :func:`example_weights`.
    """
    shuffle_energy = fit_shuffle_energy(seed)
    inputs, real = model_inputs(examples, FEATURE_NAMES, shuffle_energy), examples["real"].to_numpy()
    natural = example_weights(examples, as_found=True) if weights is None else weights
    if weights is None:
        weights = example_weights(examples) * examples["kind"].map(_EMPHASIS).fillna(1).to_numpy(float)
    options: dict[str, Any] = _BOOSTING | (_FOR_MANY_ROWS if len(examples) > _MANY_ROWS else _FOR_FEW_ROWS)
    fold_of, fitted, scores = (
        deal_groups(examples["group"], examples["real"], folds, seed),
        [],
        np.full(len(examples), np.nan),
    )
    for number in range(members):
        seen = fold_of != number
        rows, own_seed = (inputs[seen], real[seen], weights[seen]), derive_seed(seed, "member", number)
        fitted.append(
            Member(fit_boosted(*rows, own_seed, **options), fit_network(*rows, own_seed, _NETWORKS))
        )
        scores[~seen] = fitted[-1].score(inputs[~seen])

    unseen = fold_of < members
    calibrations = [_calibration(scores[unseen], real[unseen], natural[unseen])] * 2
    if (unseen & (examples["kind"] == GENOMIC)).sum() >= _FEWEST_GENOMIC:
        scanned = unseen & examples["kind"].isin([VARIED, GENOMIC]).to_numpy()
        in_genomes = np.where(real, weights, examples["represents"])
        calibrations[1] = _calibration(scores[scanned], real[scanned], in_genomes[scanned])
    card = {
        "crossmir": version("crossmir"),
        "ViennaRNA": version("ViennaRNA"),
        "seed": seed,
        "examples": examples["kind"].value_counts().sort_index().to_dict(),
    }
    return Detector(FEATURE_NAMES, shuffle_energy, fitted, np.array(calibrations), card)
