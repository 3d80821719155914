"""What the network says of each stem-loop: a score, and where the two enzymes cut."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.folding.stem_loops import StemLoops, find_stem_loops
from crossmir.folding.structures import OVERHANG
from crossmir.jit import helper, inlined, kernel
from crossmir.models.detector.ladder_network import Floats, LadderNetwork, read_ladders
from crossmir.models.detector.ladders import NOWHERE, Ladders, rung_parts, unroll
from crossmir.sequences.encoding import Packed

Rows = NDArray[np.int64]

KINGDOMS = ("animal", "plant")
"""The network has outputs for each. A virus's precursors are cut by its animal host."""
ANIMAL, PLANT = range(2)
LENGTH_CLASSES = {ANIMAL: (36, 80, 120), PLANT: (36, 80, 120, 300)}
"""A site gives a stem-loop in each class of lengths, so that both a core and a whole stem are judged."""
LEAST_MARGIN = 3
"""In kcal/mol. Nearly all genes have a stem-loop this stable, and most of a genome's fall short of it."""

CUTS = ("start_5p", "last_5p", "start_3p", "last_3p")
"""A kingdom's outputs: how likely each rung is to hold the first or the last base of each mature."""
START_5P, LAST_5P, START_3P, LAST_3P = range(4)
SCORE_OFFSET = 4
"""About the logarithm of a ladder's rungs, so that an untrained network scores 0."""

_WEAKEST_MARGIN = -8
_OVERHANG_SLACK = 3
_MATURE_LENGTHS = 20, 25
_USUAL_MATURE = 22
_LEAST_LOG_CHANCE = -8.0
_PINNED = 100.0  # outweighs any output


class Reading(NamedTuple):
    """Stem-loops, their ladders, and the network's outputs for each rung."""

    packed: Packed
    stem_loops: StemLoops
    ladders: Ladders
    outputs: Floats


class Footing(NamedTuple):
    """How a mature that starts at some base would lie on a stem-loop."""

    arms: NDArray[np.int64]
    """0 for 5p, 1 for 3p, or ``NOWHERE`` if the ladder lacks the base."""
    log_chances: NDArray[np.float64]
    """The logarithm of the network's probability that this arm's mature starts within one base of it."""
    paired: NDArray[np.float64]
    """The share of its bases that pair with the other arm."""


def find_candidates(packed: Packed, kingdom: int, least_margin: float = _WEAKEST_MARGIN) -> StemLoops:
    """Return the stem-loops of the lengths that a kingdom's precursors have."""
    return find_stem_loops(packed, LENGTH_CLASSES[kingdom], least_margin, apart=LENGTH_CLASSES[ANIMAL][-1])


def within_length(stem_loops: StemLoops, kingdoms: Rows) -> NDArray[np.bool_]:
    """Return whether each stem-loop is short enough for its kingdom."""
    longest = np.array([LENGTH_CLASSES[kingdom][-1] for kingdom in range(len(KINGDOMS))])
    return stem_loops.ends - stem_loops.starts <= longest[kingdoms]


def read_stem_loops(network: LadderNetwork, packed: Packed, stem_loops: StemLoops) -> Reading:
    """Run the network on stem-loops of these sequences."""
    ladders = unroll(packed, stem_loops)
    return Reading(packed, stem_loops, ladders, read_ladders(network, ladders))


@helper
def _outputs(reading: Reading, row: int, kingdom: int) -> tuple[Floats, NDArray[np.int32]]:
    """Return one ladder's ``[rung, cut]`` and ``[rung, side]``."""
    own = slice(reading.ladders.starts[row], reading.ladders.starts[row + 1])
    return reading.outputs[own, kingdom * len(CUTS) : (kingdom + 1) * len(CUTS)], reading.ladders.places[own]


@inlined
def _log_sum(values: Floats) -> tuple[float, int]:
    """Return the logarithm of the sum of exponentials, and where the greatest value is."""
    top, total = 0, 0.0
    for k in range(len(values)):
        top = k if values[k] > values[top] else top
    for value in values:
        total += np.exp(value - values[top])
    return values[top] + np.log(total), top


@kernel
def _score(reading: Reading, rows: Rows, kingdoms: Rows, scores: NDArray, rungs: Rows) -> None:
    for k, row in enumerate(rows):
        scores[k], rungs[k] = _log_sum(_outputs(reading, row, kingdoms[k])[0][:, START_5P])


def network_scores(reading: Reading, rows: Rows, kingdoms: Rows) -> tuple[NDArray[np.float64], Rows]:
    """Return each stem-loop's score, summed over where its 5p mature could start, and the likeliest rung."""
    scores, rungs = np.empty(len(rows)), np.empty(len(rows), np.int64)
    _score(reading, rows, kingdoms, scores, rungs)
    return scores - SCORE_OFFSET, rungs


@inlined
def _find_rung(places: NDArray[np.int32], position: int) -> tuple[int, int]:
    for rung in range(len(places)):
        for side in range(2):
            if places[rung, side] == position:
                return rung, side
    return NOWHERE, NOWHERE


@kernel
def _find_footing(reading: Reading, rows: Rows, kingdoms: Rows, positions: Rows, footing: Footing) -> None:
    for k, row in enumerate(rows):
        outputs, places = _outputs(reading, row, kingdoms[k])
        arm = footing.arms[k] = _find_rung(places, positions[k])[1]
        if arm == NOWHERE:
            continue
        starts = outputs[:, START_3P if arm else START_5P]
        total, near = _log_sum(starts)[0], 1e-30
        for rung in range(len(places)):
            distance = places[rung, arm] - positions[k]
            if places[rung, arm] != NOWHERE and abs(distance) <= 1:
                near += np.exp(starts[rung] - total)
            if 0 <= distance < _USUAL_MATURE:
                paired = rung_parts(reading.ladders.rungs[reading.ladders.starts[row] + rung])[2]
                footing.paired[k] += paired / _USUAL_MATURE
        footing.log_chances[k] = max(np.log(near), _LEAST_LOG_CHANCE)


def find_footing(reading: Reading, rows: Rows, kingdoms: Rows, positions: Rows) -> Footing:
    """Return how a mature that starts at each position, in the packed codes, would lie on each stem-loop."""
    footing = Footing(np.empty(len(rows), np.int64), np.zeros(len(rows)), np.zeros(len(rows)))
    _find_footing(reading, rows, kingdoms, positions, footing)
    return footing


@inlined
def _best_opposite(scores: NDArray, rung: int, cut: int, expected: int) -> tuple[float, int]:
    """Return the best score of a cut on the 5' side together with the cut opposite, and the latter's rung."""
    best, opposite = -np.inf, 0
    for other in range(max(expected - _OVERHANG_SLACK, 0), min(expected + _OVERHANG_SLACK + 1, len(scores))):
        score = scores[rung, cut] + scores[other, LAST_3P - cut] - abs(other - expected)
        if score > best:
            best, opposite = score, other
    return best, opposite


@kernel
def _place_cuts(
    reading: Reading, rows: Rows, kingdoms: Rows, pins: Rows, scores: NDArray, cuts: Rows
) -> None:
    for k, row in enumerate(rows):
        outputs, places = _outputs(reading, row, kingdoms[k])
        own = scores[: len(places)]
        for rung in range(len(places)):
            for cut in range(len(CUTS)):
                place = places[rung, cut // 2]
                own[rung, cut] = (
                    -np.inf if place == NOWHERE else outputs[rung, cut] + _PINNED * (place == pins[k, cut])
                )
        best = -np.inf
        for start in range(len(places)):
            lower, last_3p = _best_opposite(own, start, START_5P, start + OVERHANG)
            for last in range(start - 1, -1, -1):
                length = places[last, 0] - places[start, 0] + 1
                if length > _MATURE_LENGTHS[1] or lower == -np.inf:
                    break
                if length >= _MATURE_LENGTHS[0]:
                    upper, start_3p = _best_opposite(own, last, LAST_5P, last + OVERHANG)
                    length_3p = places[last_3p, 1] - places[start_3p, 1] + 1
                    score = (
                        lower + upper - max(_MATURE_LENGTHS[0] - length_3p, length_3p - _MATURE_LENGTHS[1], 0)
                    )
                    if score > best:
                        best = score
                        cuts[k, START_5P], cuts[k, LAST_5P] = places[start, 0], places[last, 0]
                        cuts[k, START_3P], cuts[k, LAST_3P] = places[start_3p, 1], places[last_3p, 1]


def place_cuts(reading: Reading, rows: Rows, kingdoms: Rows, pins: Rows | None = None) -> Rows:
    """Return ``[row, CUTS]``, as positions in the packed codes: the likeliest duplex with 3' overhangs.

    ``pins`` has the same shape, and holds the cuts that other evidence gives, which the rest must suit.
    A cut is ``NOWHERE`` if it is not pinned and the stem-loop has no room for two matures.
    """
    cuts = np.full((len(rows), len(CUTS)), NOWHERE)
    pins = cuts.copy() if pins is None else pins
    scores = np.empty((np.diff(reading.ladders.starts).max(initial=0), len(CUTS)))
    _place_cuts(reading, rows, kingdoms, pins, scores, cuts)
    return np.where(pins == NOWHERE, cuts, pins)


def precursor_spans(reading: Reading, rows: Rows, cuts: Rows) -> tuple[Rows, Rows]:
    """Return each precursor's start and exclusive end: its outer cuts, or else its stem-loop's ends."""
    start, last = cuts[:, START_5P], cuts[:, LAST_3P]
    return (
        np.where(start == NOWHERE, reading.stem_loops.starts[rows], start),
        np.where(last == NOWHERE, reading.stem_loops.ends[rows], last + 1),
    )
