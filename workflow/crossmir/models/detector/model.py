"""A fitted detector: what it measures, how it scores, and its file."""

from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.defaults import CANDIDATE_PRIOR
from crossmir.errors import DataError
from crossmir.features.extract import FEATURES, extract_features
from crossmir.features.kmers import KMER_NAMES
from crossmir.features.sets import DINUCLEOTIDES, FEATURE_SETS, TRIPLETS
from crossmir.features.stem import STEM_NAMES
from crossmir.models.boosting import BoostedTrees, log_odds
from crossmir.models.detector.shuffle_energy import ShuffleEnergy, shuffle_z
from crossmir.models.network import Network, network_log_odds
from crossmir.models.storage import load_model, save_model
from crossmir.paths import project_file
from crossmir.stats.odds import read_odds

SHIPPED_DETECTOR = project_file("resources", "models", "detector.npz")
MIN_LENGTH, MAX_LENGTH = 40, 3000
PRIOR_ODDS = read_odds(CANDIDATE_PRIOR)

FEATURE_NAMES = (
    *FEATURE_SETS["Hyb17"],
    *("MFE", *TRIPLETS, *STEM_NAMES),
    *(name for name in KMER_NAMES if len(name) != 2),
    *("MI", "CMI", "Shannon2", "Shannon3", "Gibbs2", "Gibbs3", "DKL"),
)

CANDIDATES, GENOME = range(2)
"""What a precursor is weighed against: look-alikes of its length and G + C, or a genome's stem-loops."""


class Member(NamedTuple):
    """Two learners that err differently; their log odds are averaged."""

    trees: BoostedTrees
    network: Network

    def score(self, inputs: NDArray[np.float32]) -> NDArray[np.float64]:
        """Return uncalibrated log odds."""
        return (log_odds(self.trees, inputs) + network_log_odds(self.network, inputs)) / 2


class Detector(NamedTuple):
    """An ensemble with its calibration."""

    features: Sequence[str]
    shuffle_energy: ShuffleEnergy
    members: Sequence[Member]
    calibrations: NDArray[np.float64]
    """Slope and intercept for ``CANDIDATES`` and for ``GENOME``."""
    card: dict[str, Any]
    """How it was trained, for people."""

    def log_ratios(self, measured: pd.DataFrame, against: int = CANDIDATES) -> NDArray[np.float64]:
        """Return ln of how much likelier each row of :func:`measure` is among precursors than otherwise."""
        inputs = model_inputs(measured, self.features, self.shuffle_energy)
        slope, intercept = self.calibrations[against]
        return slope * sum(member.score(inputs) for member in self.members) / len(self.members) + intercept


def measure(sequences: Sequence[str], features: Sequence[str] = FEATURE_NAMES) -> pd.DataFrame:
    """Return the features and the ``length``."""
    table = extract_features(sequences, features).astype(np.float32)
    return table.assign(length=np.array([len(sequence) for sequence in sequences], np.float32))


def z_scores(measured: pd.DataFrame, shuffle_energy: ShuffleEnergy) -> NDArray[np.float64]:
    """Return the estimated z-score of each row's MFE among its shuffles."""
    shares = np.ascontiguousarray(measured[list(DINUCLEOTIDES)], float) / 100
    return shuffle_z(
        shuffle_energy, measured["MFE"].to_numpy(float), shares, measured["length"].to_numpy(float)
    )


def model_inputs(measured: pd.DataFrame, features: Sequence[str], shuffle_energy: ShuffleEnergy) -> NDArray:
    """Return the matrix that members take."""
    columns = measured[[*features, "length"]].to_numpy(), z_scores(measured, shuffle_energy)[:, None]
    return np.hstack(columns, dtype=np.float32)


def probabilities(log_ratios: NDArray[np.float64], prior: float | NDArray) -> NDArray[np.float64]:
    """Return the probability of being a precursor, where ``prior`` is the odds of that beforehand."""
    return np.exp(-np.logaddexp(0, -log_ratios - np.log(prior)))


def save_detector(detector: Detector, file: str | Path | IO[bytes]) -> None:
    """Write a model file."""
    parts: dict[str, Any] = {"shuffle_energy": detector.shuffle_energy}
    for number, member in enumerate(detector.members):
        parts |= {f"trees{number}": member.trees, f"network{number}": member.network}
    arrays = {
        f"{part}.{name}": array for part, fields in parts.items() for name, array in fields._asdict().items()
    }
    header = {"card": detector.card, "members": len(detector.members), "features": list(detector.features)}
    save_model(file, "detector", header, {"calibrations": detector.calibrations, **arrays})


def load_detector(path: str | Path | None = None) -> Detector:
    """Read a model file, by default the shipped one."""
    header, arrays = load_model(SHIPPED_DETECTOR if path is None else path, "detector")
    if unknown := [name for name in header["features"] if name not in FEATURES]:
        raise DataError(
            f"{path}: a newer crossmir wrote this model (feature {unknown[0]!r}); upgrade to use it"
        )

    def part(kind: Any, name: str) -> Any:
        return kind(*(arrays[f"{name}.{field}"] for field in kind._fields))

    members = [
        Member(part(BoostedTrees, f"trees{k}"), part(Network, f"network{k}"))
        for k in range(header["members"])
    ]
    shuffle_energy = part(ShuffleEnergy, "shuffle_energy")
    return Detector(header["features"], shuffle_energy, members, arrays["calibrations"], header["card"])
