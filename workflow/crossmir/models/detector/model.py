"""A fitted detector, how it scores structure, and its file."""

from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.errors import DataError
from crossmir.models.boosting import BoostedTrees, log_odds
from crossmir.models.detector.format1 import Format1Detector, read_format1
from crossmir.models.detector.homology import HomologyWeights
from crossmir.models.detector.ladder_network import LadderNetwork
from crossmir.models.detector.measures import measure
from crossmir.models.detector.reading import Reading, Rows, network_scores
from crossmir.models.detector.repeats import NO_REPEATS, Repeats
from crossmir.models.detector.shuffle_energy import ShuffleEnergy
from crossmir.models.storage import as_arrays, from_arrays, load_model, save_model
from crossmir.paths import project_file

SHIPPED_DETECTOR = project_file("resources", "models", "detector.npz")

CANDIDATES, GENOME = range(2)
"""The populations that a precursor is weighed against: look-alikes, or all the stem-loops of a genome."""

CALL_FROM = 0.5

_FORMAT = 2


class Structure(NamedTuple):
    """Two learners of a stem-loop's shape. They err differently, so both count."""

    network: LadderNetwork
    trees: BoostedTrees

    def score(self, reading: Reading, rows: Rows, kingdoms: Rows) -> NDArray[np.float64]:
        """Return ``[row, (network, trees)]``: their uncalibrated log odds."""
        scores, cuts = network_scores(reading, rows, kingdoms)
        return np.column_stack([scores, log_odds(self.trees, measure(reading, rows, kingdoms, cuts))])


class Detector(NamedTuple):
    """The learners of structure, with the weights that make evidence of their scores and of homology."""

    structure: Structure
    calibrations: NDArray[np.float64]
    """``[population, kingdom, (network, trees, intercept)]``."""
    homology: HomologyWeights
    shuffle_energy: ShuffleEnergy
    repeats: Repeats
    card: dict[str, Any]
    """How it was trained, for people."""
    format1: Format1Detector | None = None
    """If there is one, it scores structure, and the rest only finds the precursor."""

    def calibrated(self, scores: NDArray[np.float64], kingdoms: Rows, against: int) -> NDArray[np.float64]:
        """Return ln of how much likelier these scores are among precursors than in a population."""
        weights = self.calibrations[against, kingdoms]
        return (scores * weights[:, :-1]).sum(axis=1) + weights[:, -1]


def probabilities(log_ratios: NDArray[np.float64], prior: float | NDArray) -> NDArray[np.float64]:
    """Return the probability of being a precursor, where ``prior`` is the odds of that beforehand."""
    return np.exp(-np.logaddexp(0, -log_ratios - np.log(prior)))


def save_detector(detector: Detector, file: str | Path | IO[bytes]) -> None:
    """Write a model file."""
    if detector.format1:
        raise DataError("a model of format 1 cannot be written again; copy its file")
    arrays = (
        as_arrays(detector.structure.network, "network")
        | as_arrays(detector.structure.trees, "trees")
        | as_arrays(detector.homology, "homology")
        | as_arrays(detector.repeats, "repeats")
        | as_arrays(detector.shuffle_energy, "shuffle_energy")
    )
    save_model(
        file, "detector", _FORMAT, {"card": detector.card}, {"calibrations": detector.calibrations, **arrays}
    )


def load_detector(path: str | Path | None = None) -> Detector:
    """Read a model file, by default the shipped one."""
    header, arrays = load_model(SHIPPED_DETECTOR if path is None else path, "detector", _FORMAT)
    if header["format"] == 1:
        return load_detector()._replace(
            format1=read_format1(header, arrays), repeats=NO_REPEATS, card=header["card"]
        )
    return Detector(
        structure=Structure(
            from_arrays(LadderNetwork, "network", arrays), from_arrays(BoostedTrees, "trees", arrays)
        ),
        calibrations=arrays["calibrations"],
        homology=from_arrays(HomologyWeights, "homology", arrays),
        shuffle_energy=from_arrays(ShuffleEnergy, "shuffle_energy", arrays),
        repeats=from_arrays(Repeats, "repeats", arrays),
        card=header["card"],
    )
