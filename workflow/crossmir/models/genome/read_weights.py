"""What a pile of reads adds to a site's odds, and the file of those weights."""

from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.models.genome.piles import FEWEST_READS, LONGEST_USUAL_PLANT_MATURE, MATURE_LENGTHS
from crossmir.models.storage import as_arrays, from_arrays, load_model, save_model
from crossmir.paths import project_file

SHIPPED_READ_WEIGHTS = project_file("resources", "models", "reads.npz")

MEASURES = (
    *("constant", "plant", "log_reads", "cut_chance", "paired", "precision", "sharpness"),
    *("star_seen", "other_arm_seen", "too_long", "antisense", "log_strays"),
    *("misplaced", "log_places", "first_u", "log_molecules"),
)
TELLING_READS = 10
"""With fewer, reads neither count against a homologue nor move a known mature."""

_FEWEST_MOLECULES = 2  # PCR makes a sharp pile of any one fragment

# The criteria for plants of Axtell and Meyers (2018), Plant Cell 30:272
_LEAST_PRECISION = 0.75
_MOST_MISMATCHES = 5
_MOST_BULGES = 3
_REPLICATES = 2
_REPLICATES_IF_LONG = 4

_FORMAT = 1


class ReadWeights(NamedTuple):
    """The weights of ``MEASURES``, and the log ratio of reads that look like no miRNA's."""

    measures: NDArray[np.float64]
    against: NDArray[np.float64]


def save_read_weights(weights: ReadWeights, card: dict[str, Any], file: str | Path | IO[bytes]) -> None:
    """Write a model file. ``card`` tells people how it was fitted."""
    save_model(file, "reads", _FORMAT, {"measures": MEASURES, "card": card}, as_arrays(weights, "weights"))


def load_read_weights(path: str | Path = SHIPPED_READ_WEIGHTS) -> ReadWeights:
    """Read a model file."""
    return from_arrays(ReadWeights, "weights", load_model(path, "reads", _FORMAT)[1])


def could_be_mature(measures: pd.DataFrame) -> NDArray[np.bool_]:
    """Return whether each pile has the height and the size class of a miRNA."""
    return ((measures["guide_reads"] >= FEWEST_READS) & measures["sized"]).to_numpy()


def is_precise_duplex(measures: pd.DataFrame) -> NDArray[np.bool_]:
    """Return whether each pile meets those criteria for plants that a shallow library can show."""
    return (
        (measures["precision"] >= _LEAST_PRECISION)
        & (measures["mismatches"] <= _MOST_MISMATCHES)
        & (measures["bulges"] <= _MOST_BULGES)
    ).to_numpy()


def meets_plant_criteria(measures: pd.DataFrame) -> NDArray[np.bool_]:
    """Return whether each pile meets all the criteria, with the star and the replicates."""
    replicates = np.where(measures["length"] > LONGEST_USUAL_PLANT_MATURE, _REPLICATES_IF_LONG, _REPLICATES)
    confirmed = (measures["star_seen"] & (measures["libraries"] >= replicates)).to_numpy()
    return could_be_mature(measures) & is_precise_duplex(measures) & confirmed


def could_make_gene(measures: pd.DataFrame) -> NDArray[np.bool_]:
    """Return whether each pile may make a gene of a stem-loop that holds no known mature."""
    usual = (measures["length"] <= LONGEST_USUAL_PLANT_MATURE).to_numpy()
    in_plants = meets_plant_criteria(measures) | usual & is_precise_duplex(measures)
    repeated = (measures["molecules"] >= _FEWEST_MOLECULES).to_numpy()
    return could_be_mature(measures) & repeated & (in_plants | ~measures["plant"].to_numpy())


def weigh_piles(measures: pd.DataFrame, weights: ReadWeights) -> NDArray[np.float64]:
    """Return each pile's log ratio: its own if it is like a miRNA's, ``against`` if clearly not, or 0."""
    own = sum(
        weight * measures[name].to_numpy(float)
        for name, weight in zip(MEASURES, weights.measures, strict=True)
    )
    long_in_plant = (measures["plant"] & (measures["length"] > LONGEST_USUAL_PLANT_MATURE)).to_numpy()
    # Reads that are too short make no gene, but a known one's may be trimmed, as those of miR158 are.
    short_enough = np.where(
        long_in_plant, meets_plant_criteria(measures), measures["length"] <= MATURE_LENGTHS.max()
    )
    like_mature = short_enough & (measures["guide_reads"] >= FEWEST_READS)
    floor = np.where(measures["reads"] >= TELLING_READS, weights.against, 0)
    return np.maximum(np.where(like_mature, own, -np.inf), floor)
