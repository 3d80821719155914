"""The geometry of the main stem, where Drosha, Dicer and DCL1 cut. Little of it depends on a sequence's ends.

The main stem is the longest chain of nested pairs in the MFE structure; it may pass through multiloops. Each
*stretch* of it below is described by the same ``MEASURES``, in a feature named ``stretch.measure``.
"""

import numpy as np
from numpy.typing import NDArray

from crossmir.features.batch import Batch, Feature, columns
from crossmir.features.folds import folds
from crossmir.folding.loops import Codes, interior_energy
from crossmir.folding.parameters import MAX_LOOP, EnergyModel, energy_model
from crossmir.folding.structures import UNPAIRED, Partners, Starts
from crossmir.jit import helper, kernel
from crossmir.sequences.encoding import A, C, G, U

MEASURES = (
    *("pairs", "gc_pairs", "gu_pairs", "energy", "interruptions", "bulges", "asymmetry", "largest_loop"),
    *("longest_helix", "enclosed", "pairs_below"),
)
(PAIRS, GC, GU, ENERGY, INTERRUPTIONS, BULGES, ASYMMETRY, LARGEST, HELIX, ENCLOSED, BELOW) = range(11)

BEST_WIDTHS = (22, 35, 50)
"""The best-paired stretches with arms this long: a mature duplex, Drosha's substrate, a plant's stem."""
APICAL_LOOP = 14
ZONE_EDGES = (0, 8, 16, 24, 36)
"""Zones by bases from the apical loop, which is the innermost pair around at least ``APICAL_LOOP`` bases."""

STRETCHES = ("stem", *(f"best{width}" for width in BEST_WIDTHS), *(f"zone{edge}" for edge in ZONE_EDGES[:-1]))
PARTS = ("arm5", "arm3", "apex", "unpaired")
"""Each has its shares of the bases: the best duplex's arms, what it encloses, and the stem's loose bases."""

STEM_NAMES = (
    *(f"{stretch}.{measure}" for stretch in STRETCHES for measure in MEASURES),
    *(f"{part}.{base}" for part in PARTS for base in "ACGU"),
    *("hairpin_loops", "side_pairs"),
)

_BRANCHING_ENERGY = 500  # stands for a multiloop on the stem


@helper
def _trace_stem(partners: Partners, depths: NDArray[np.int64], opening: NDArray[np.int64]) -> int:
    """Write the 5' positions of the main stem's pairs, outermost first, and return how many there are."""
    depth = deepest = tip = 0
    for position, partner in enumerate(partners):
        if partner > position:
            depth += 1
            depths[position] = depth
            if depth > deepest:
                deepest, tip = depth, position
        elif partner != UNPAIRED:
            depth -= 1
    for position in range(tip + 1):
        if partners[position] > tip:
            opening[depths[position] - 1] = position
    return deepest


@helper
def _loop_energies(
    model: EnergyModel, codes: Codes, partners: Partners, stem: NDArray[np.int64], energies: NDArray[np.int64]
) -> None:
    """Write the energy of the loop between each pair of the stem and the next."""
    for k in range(len(stem) - 1):
        i, p = stem[k], stem[k + 1]
        j, q = int(partners[i]), int(partners[p])
        fits = (p - i - 1) + (j - q - 1) <= MAX_LOOP
        energies[k] = interior_energy(model, codes, i, j, p, q) if fits else _BRANCHING_ENERGY


@helper
def _measure(
    codes: Codes, partners: Partners, stem: NDArray, energies: NDArray, first: int, last: int, row: NDArray
) -> None:
    """Write ``MEASURES`` for the stem's pairs from ``first`` to ``last``."""
    row[:] = 0
    helix = 0
    for k in range(first, last + 1):
        five, three = codes[stem[k]], codes[partners[stem[k]]]
        row[GC] += five + three == G + C and five != A and five != U
        row[GU] += five + three == G + U
        helix += 1
        row[HELIX] = max(row[HELIX], helix)
        if k == last:
            break
        left, right = stem[k + 1] - stem[k] - 1, partners[stem[k]] - partners[stem[k + 1]] - 1
        row[ENERGY] += energies[k] / 100
        if left + right:
            helix = 0
            row[INTERRUPTIONS] += 1
            row[BULGES] += left != right
            row[ASYMMETRY] += abs(left - right)
            row[LARGEST] = max(row[LARGEST], left + right)
    row[PAIRS], row[ENCLOSED], row[BELOW] = last - first + 1, partners[stem[last]] - stem[last] - 1, first


@helper
def _reach(partners: Partners, stem: NDArray, outer: int, inner: int) -> int:
    """Return how many bases lie from one pair of the stem up to another, along the longer arm."""
    return max(stem[inner] - stem[outer], partners[stem[outer]] - partners[stem[inner]])


@helper
def _best_stretch(partners: Partners, stem: NDArray, energies: NDArray, width: int) -> tuple[int, int]:
    """Return the first and last pair of the stretch with most pairs, least asymmetry, then least energy."""
    best, best_first, best_last = -np.inf, 0, 0
    for first in range(len(stem)):
        last, score = first, 0.0
        while last + 1 < len(stem) and _reach(partners, stem, first, last + 1) < width:
            asymmetry = abs(stem[last + 1] - stem[last] - partners[stem[last]] + partners[stem[last + 1]])
            score += 1 - asymmetry / 2 - energies[last] / 10_000
            last += 1
        if score > best:
            best, best_first, best_last = score, first, last
    return best_first, best_last


@helper
def _shares(codes: Codes, counted: NDArray[np.bool_], start: int, end: int, row: NDArray) -> None:
    row[:] = 0
    total = 0
    for position in range(start, end):
        if counted[position] and codes[position] >= A:
            row[codes[position] - A] += 1
            total += 1
    for base in range(len(row)):
        row[base] /= total


@kernel
def _describe(
    model: EnergyModel,
    all_codes: Codes,
    starts: Starts,
    all_partners: Partners,
    stretches: NDArray[np.float64],
    parts: NDArray[np.float64],
    branching: NDArray[np.float64],
) -> None:
    for index in range(len(starts) - 1):
        codes = all_codes[starts[index] : starts[index + 1]]
        partners = all_partners[starts[index] : starts[index + 1]]
        energies, opening = np.empty(len(codes), np.int64), np.empty(len(codes), np.int64)
        stem = opening[: _trace_stem(partners, energies, opening)]
        if len(stem) == 0:
            continue
        tip = len(stem) - 1
        _loop_energies(model, codes, partners, stem, energies)
        _measure(codes, partners, stem, energies, 0, tip, stretches[index, 0])

        for number, width in enumerate(BEST_WIDTHS):
            first, last = _best_stretch(partners, stem, energies, width)
            _measure(codes, partners, stem, energies, first, last, stretches[index, 1 + number])
            if number == 0:
                i, p, q, j = stem[first], stem[last], int(partners[stem[last]]), int(partners[stem[first]])
                counted = np.ones(len(codes), np.bool_)
                _shares(codes, counted, i, p + 1, parts[index, 0])
                _shares(codes, counted, q, j + 1, parts[index, 1])
                _shares(codes, counted, p + 1, q, parts[index, 2])

        apex = tip
        while apex > 0 and partners[stem[apex]] - stem[apex] - 1 < APICAL_LOOP:
            apex -= 1
        last = apex
        for zone in range(len(ZONE_EDGES) - 1):
            first = last
            while first > 0 and _reach(partners, stem, first - 1, apex) <= ZONE_EDGES[zone + 1]:
                first -= 1
            if last > 0:
                _measure(
                    codes,
                    partners,
                    stem,
                    energies,
                    first,
                    last,
                    stretches[index, 1 + len(BEST_WIDTHS) + zone],
                )
            last = first

        loose = np.zeros(len(codes), np.bool_)
        hairpin_loops = pairs = 0
        rising = False
        for position, partner in enumerate(partners):
            loose[position] = partner == UNPAIRED and not stem[tip] < position < partners[stem[tip]]
            if partner != UNPAIRED:
                hairpin_loops += rising and partner < position
                rising = partner > position
                pairs += rising
        _shares(codes, loose, stem[0], int(partners[stem[0]]), parts[index, 3])
        branching[index, 0], branching[index, 1] = hairpin_loops, pairs - len(stem)


def _stem_table(batch: Batch) -> NDArray[np.float64]:
    shapes = (len(STRETCHES), len(MEASURES)), (len(PARTS), 4), (2,)
    tables = [np.full((len(batch), *shape), np.nan) for shape in shapes]
    _describe(energy_model(), *batch.packed, folds(batch).partners, *tables)
    return np.hstack([table.reshape(len(batch), np.prod(table.shape[1:])) for table in tables])


FEATURES: dict[str, Feature] = columns(STEM_NAMES, _stem_table)
