"""What the trees know of a stem-loop: its zones around the first cut, its stability, and its repeats."""

import numpy as np
from numpy.typing import NDArray

from crossmir.folding.loops import Codes, interior_energy
from crossmir.folding.parameters import EnergyModel, energy_model
from crossmir.jit import inlined, kernel
from crossmir.models.detector.ladders import GAP, MOST_RUNGS, NOWHERE, Ladders, rung_parts
from crossmir.models.detector.reading import Reading, Rows
from crossmir.sequences.encoding import A, C, G, N, U
from crossmir.sequences.words import next_word

ZONES = {
    "flank": (14, 26),
    "lower_stem": (1, 14),
    "duplex": (-21, 1),
    "duplex_base": (-7, 1),
    "duplex_top": (-21, -14),
    "upper_stem": (-30, -21),
    "apex": (-999, -21),
    "stem": (-30, 14),
}
"""Ranges of rungs, counted outward from the one where the 5p mature starts."""
ZONE_MEASURES = (
    *("rungs", "pairs", "gc_pairs", "gu_pairs", "ac_mismatches", "bulged_5p", "bulged_3p"),
    *("interruptions", "longest_helix", "largest_loop", "energy"),
    *(f"{base}_{side}" for side in ("5p", "3p") for base in "ACGU"),
)
RUNGS, PAIRS, GC, GU, AC, BULGED_5P, BULGED_3P, INTERRUPTIONS, HELIX, LARGEST, ENERGY, BASES = range(12)
REPEAT_WORDS = (3, 5, 7, 9)
_IN_ZONES = [f"{zone}.{measure}" for zone in ZONES for measure in ZONE_MEASURES]
_DINUCLEOTIDES = [first + second for first in "ACGU" for second in "ACGU"]
_REPEATS = [f"{part}.repeated_{size}mers" for part in ("precursor", "surroundings") for size in REPEAT_WORDS]
MEASURES = (
    *_IN_ZONES,
    *_DINUCLEOTIDES,
    *_REPEATS,
    "length",
    "gc",
    "ambiguous",
    "energy_per_base",
    "margin",
    "plant",
    "stem_rungs",
    "watson_crick",
)

_ZONE_BOUNDS = np.array(list(ZONES.values()))
_SURROUNDINGS = 40
_STEM_RUNGS, _WATSON_CRICK = map(MEASURES.index, ("stem_rungs", "watson_crick"))
_FIRST_DINUCLEOTIDE, _FIRST_REPEAT = MEASURES.index(_DINUCLEOTIDES[0]), MEASURES.index(_REPEATS[0])
_LENGTH, _GC, _AMBIGUOUS, _ENERGY_PER_BASE = map(
    MEASURES.index, ("length", "gc", "ambiguous", "energy_per_base")
)


@inlined
def _loop_energies(
    model: EnergyModel, codes: Codes, rungs: NDArray, places: NDArray, energies: NDArray
) -> None:
    """Give each pair the energy of the loop between it and the next pair inward."""
    inner = NOWHERE
    for rung in range(len(rungs)):
        energies[rung] = 0
        if rung_parts(rungs[rung])[2]:
            if inner != NOWHERE:
                i, j = int(places[rung, 0]), int(places[rung, 1])
                p, q = int(places[inner, 0]), int(places[inner, 1])
                energies[rung] = interior_energy(model, codes, i, j, p, q) / 100
            inner = rung


@inlined
def _measure_zone(rungs: NDArray, energies: NDArray, first: int, last: int, zone: NDArray) -> None:
    helix = loop = 0
    for rung in range(max(first, 0), min(last, len(rungs))):
        five, three, paired = rung_parts(rungs[rung])
        helix, loop = (helix + 1) * paired, (loop + 1) * (1 - paired)
        zone[RUNGS] += 1
        zone[PAIRS] += paired
        zone[GC] += paired and five * three == G * C
        zone[GU] += paired and five * three == G * U
        zone[AC] += five * three == A * C
        zone[BULGED_5P] += three == GAP
        zone[BULGED_3P] += five == GAP
        zone[INTERRUPTIONS] += loop == 1
        zone[HELIX], zone[LARGEST] = max(zone[HELIX], helix), max(zone[LARGEST], loop)
        zone[ENERGY] += energies[rung]
        if N < five < GAP:
            zone[BASES + five - A] += 1
        if N < three < GAP:
            zone[BASES + 4 + three - A] += 1


@inlined
def _repeated_share(codes: Codes, size: int, seen_in: NDArray, stamp: int) -> float:
    """Return the share of words that came earlier too. ``seen_in`` needs no clearing if ``stamp`` is new."""
    word = run = words = repeated = 0
    for base in codes:
        word, run = next_word(word, run, base, size)
        if run >= size:
            words += 1
            repeated += seen_in[word] == stamp
            seen_in[word] = stamp
    return repeated / max(words, 1)


@inlined
def _complementarity(rungs: NDArray) -> tuple[int, float]:
    """Return the rungs from the innermost pair to the outermost, and their share of Watson-Crick pairs."""
    innermost, outermost, complementary = len(rungs), 0, 0
    for rung in range(len(rungs)):
        five, three, paired = rung_parts(rungs[rung])
        if paired:
            innermost, outermost = min(innermost, rung), rung
            complementary += five + three == A + U
    return outermost + 1 - innermost, complementary / (outermost + 1 - innermost)


@inlined
def _span(places: NDArray, rungs: int) -> tuple[int, int]:
    """Return the stretch of codes that the innermost rungs cover."""
    start, end = 2**62, 0
    for rung in range(min(rungs, len(places))):
        for side in range(2):
            if places[rung, side] != NOWHERE:
                start, end = min(start, places[rung, side]), max(end, places[rung, side] + 1)
    return start, end


@kernel
def _measure(
    model: EnergyModel,
    codes: Codes,
    ladders: Ladders,
    rows: Rows,
    cuts: Rows,
    energies: NDArray,
    seen_in: NDArray,
    table: NDArray,
) -> None:
    stamp = 0
    for number, cut in enumerate(cuts):
        own = slice(ladders.starts[rows[number]], ladders.starts[rows[number] + 1])
        rungs, places, row = ladders.rungs[own], ladders.places[own], table[number]
        _loop_energies(model, codes, rungs, places, energies)
        for zone in range(len(_ZONE_BOUNDS)):
            first, last = _ZONE_BOUNDS[zone]
            _measure_zone(rungs, energies, cut + first, cut + last, row[zone * len(ZONE_MEASURES) :])
        start, end = _span(places, cut + 1)
        around = _span(places, cut + 1 + _SURROUNDINGS)
        for part, (first, last) in enumerate(((start, end), around)):
            for k, size in enumerate(REPEAT_WORDS):
                stamp += 1
                row[_FIRST_REPEAT + part * len(REPEAT_WORDS) + k] = _repeated_share(
                    codes[first:last], size, seen_in, stamp
                )
        row[_STEM_RUNGS], row[_WATSON_CRICK] = _complementarity(rungs)
        length = row[_LENGTH] = end - start
        for at in range(start, end):
            row[_GC] += (codes[at] == G or codes[at] == C) / length
            row[_AMBIGUOUS] += codes[at] == N
            if at > start and codes[at - 1] != N and codes[at] != N:
                row[_FIRST_DINUCLEOTIDE + (codes[at - 1] - A) * 4 + codes[at] - A] += 1 / (length - 1)
        for rung in range(cut + 1):
            row[_ENERGY_PER_BASE] += energies[rung] / length


def measure(reading: Reading, rows: Rows, kingdoms: Rows, cuts: Rows) -> NDArray[np.float32]:
    """Return ``[row, MEASURES]``, given the rung of each stem-loop where the 5p mature starts."""
    table = np.zeros((len(rows), len(MEASURES)), np.float32)
    energies, seen_in = np.empty(MOST_RUNGS, np.float32), np.zeros(4 ** max(REPEAT_WORDS), np.int32)
    _measure(energy_model(), reading.packed.codes, reading.ladders, rows, cuts, energies, seen_in, table)
    table[:, MEASURES.index("margin")] = reading.stem_loops.margins[rows]
    table[:, MEASURES.index("plant")] = kingdoms
    return table
