"""Known precursors that are too long to fold, such as MIR167d, found by the spacing of their matures."""

import numpy as np
import pandas as pd

from crossmir.datasets.reference import Reference
from crossmir.models.detector.reading import Rows
from crossmir.sequences.encoding import Packed, ranges

_NEAREST = 100  # bases from one mature's start to the other's; nearer ones share a stem-loop
_SLACK = 0.1


def _distances(reference: Reference) -> Rows:
    """Return how far after each mature the other of its hairpin starts, or 0 if that is near or absent."""
    matures = reference.matures
    starts = matures["start"].groupby(matures["hairpin"])
    distances = (starts.transform("min") + starts.transform("max") - 2 * matures["start"]).to_numpy(np.int64)
    return distances * (np.abs(distances) >= _NEAREST)


def pair_distant_arms(
    matches: pd.DataFrame, families: Rows, packed: Packed, reference: Reference, farthest: int
) -> pd.DataFrame:
    """Add ``partner`` (a mature, or -1) and ``to_partner`` (how far after the match it starts, or 0).

    Partners are exact matches of one of these ``families``, as far apart as in the hairpin of either.
    """
    positions, matures, arms = (matches[name].to_numpy() for name in ("position", "mature", "known_arm"))
    exact, distances = matches["mismatches"].to_numpy() == 0, reference.derived(_distances)[matures]
    seekers = np.flatnonzero(exact & (distances != 0))
    targets, slack = (positions + distances)[seekers], _SLACK * np.abs(distances[seekers])
    firsts = np.searchsorted(positions, targets - slack)
    counts = np.searchsorted(positions, targets + slack) - firsts
    one, other = np.repeat(seekers, counts), ranges(firsts, counts)
    paired = (
        exact[other]
        & (families[one] == families[other])
        & (arms[one] + arms[other] == 1)
        & (packed.owners(positions[one]) == packed.owners(positions[other]))
        & (np.abs(positions[one] - positions[other]) <= farthest)
    )
    rows, partners = np.append(one[paired], other[paired]), np.append(other[paired], one[paired])
    partner, to_partner = np.full(len(matches), -1), np.zeros(len(matches), np.int64)
    partner[rows], to_partner[rows] = matures[partners], positions[partners] - positions[rows]
    return matches.assign(partner=partner, to_partner=to_partner)
