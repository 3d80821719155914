"""Detectors of format 1, which score a sequence as a whole, from the features of its structure."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.models.boosting import BoostedTrees, log_odds
from crossmir.models.detector.dense_network import DenseNetwork, network_log_odds
from crossmir.models.detector.shuffle_energy import ShuffleEnergy, shuffle_z
from crossmir.models.storage import from_arrays
lazy from crossmir.features.extract import extract_features
lazy from crossmir.features.sets import DINUCLEOTIDES


class Format1Detector(NamedTuple):
    """Pairs of boosted trees and a network, whose log odds are averaged."""

    features: Sequence[str]
    shuffle_energy: ShuffleEnergy
    members: Sequence[tuple[BoostedTrees, DenseNetwork]]
    calibrations: NDArray[np.float64]
    """Slope and intercept against each population."""

    def log_ratios(self, sequences: Sequence[str], against: int) -> NDArray[np.float64]:
        """Return ln of how much likelier each sequence is among precursors than in a population."""
        table = extract_features(sequences, self.features).astype(np.float32)
        lengths = np.array([len(sequence) for sequence in sequences], float)
        shares = np.ascontiguousarray(table[list(DINUCLEOTIDES)], float) / 100
        z_scores = shuffle_z(self.shuffle_energy, table["MFE"].to_numpy(float), shares, lengths)
        inputs = np.column_stack([table, lengths, z_scores])
        scores = sum(
            log_odds(trees, inputs) + network_log_odds(network, inputs) for trees, network in self.members
        )
        slope, intercept = self.calibrations[against]
        return slope * scores / (2 * len(self.members)) + intercept


def read_format1(header: dict[str, Any], arrays: dict[str, NDArray]) -> Format1Detector:
    """Return the detector in a model file's contents."""
    members = [
        (from_arrays(BoostedTrees, f"trees{k}", arrays), from_arrays(DenseNetwork, f"network{k}", arrays))
        for k in range(header["members"])
    ]
    shuffle_energy = from_arrays(ShuffleEnergy, "shuffle_energy", arrays)
    return Format1Detector(header["features"], shuffle_energy, members, arrays["calibrations"])
