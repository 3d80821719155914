"""The one judge behind ``predict``, ``scan`` and ``annotate``: structure first, then what is known."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.datasets.reference import Reference, kingdom_of
from crossmir.datasets.reference.heads import HEAD
from crossmir.folding.stem_loops import StemLoops
from crossmir.models.detector.homology import describe_matches, find_matches, pair_up, weigh_matches
from crossmir.models.detector.model import CANDIDATES, Detector
from crossmir.models.detector.reading import (
    ANIMAL,
    LEAST_MARGIN,
    PLANT,
    Reading,
    Rows,
    find_candidates,
    read_stem_loops,
    within_length,
)
from crossmir.sequences.encoding import Packed, cut_out, unpack

EITHER_KINGDOM = ANIMAL, PLANT

_KINGDOM_SHARES = np.array([0.75, 0.25])  # of miRBase's hairpins
_TIE_BREAK = 1e-7
_CLOSE_MATCH = 2  # mismatches; a more distant one cannot make up for an unstable stem-loop
_REPEAT_FLANK = 25


class Verdicts(NamedTuple):
    """What the judge found in some sequences."""

    reading: Reading
    sites: pd.DataFrame
    """A row for each ``stem_loop`` of the reading and ``kingdom``, with log ratios.

    ``structure`` is from shape alone and ``log_ratio`` from all evidence. ``support`` takes the reference on
    trust, and so tells which of two sites or strands a known gene is at. ``match`` is the row of the best
    match that is no chance, or -1. ``repeat`` says whether it is one of the detector's repeats.
    """
    matches: pd.DataFrame
    """The known matures on each ``site``, from :func:`weigh_matches`."""


@dataclass(frozen=True)
class Judge:
    """A detector with what it may know, the kingdoms to consider, and the population to weigh against."""

    detector: Detector
    reference: Reference
    kingdoms: tuple[int, ...]
    against: int

    def find(self, packed: Packed) -> tuple[StemLoops, pd.DataFrame]:
        """Return all stem-loops on the given strand, however weak, and the matches of known matures."""
        return find_candidates(packed, max(self.kingdoms)), self.find_matches(packed)

    def find_matches(self, packed: Packed) -> pd.DataFrame:
        """Return the matches of known matures. In a genome, those inside a repeat are left out.

        Every Alu matches some entry of miRBase, and so many copies could never be called.
        """
        matches = find_matches(packed, self.reference, self.kingdoms)
        if self.against == CANDIDATES:
            return matches
        positions = matches["position"].to_numpy()
        around = packed.clip(positions, positions - _REPEAT_FLANK, positions + HEAD + _REPEAT_FLANK)
        return matches[~self.detector.repeats.hold(packed, *around)].reset_index(drop=True)

    def weigh(
        self, packed: Packed, stem_loops: StemLoops, matches: pd.DataFrame, chosen: NDArray[np.bool_]
    ) -> Verdicts:
        """Judge the chosen stem-loops, the stable ones that hold a match, and any that hold a close one."""
        positions, close = matches["position"].to_numpy(), matches["mismatches"].to_numpy() <= _CLOSE_MATCH
        stable = stem_loops.margins >= LEAST_MARGIN
        matched = holding(stem_loops, positions[close]) | stable & holding(stem_loops, positions)
        chosen = chosen | matched
        reading = read_stem_loops(self.detector.structure.network, packed, stem_loops.take(chosen))
        rows = np.repeat(np.arange(chosen.sum()), len(self.kingdoms))
        kingdoms = np.tile(self.kingdoms, chosen.sum())
        suited = within_length(reading.stem_loops.take(rows), kingdoms) | matched[chosen][rows]
        rows, kingdoms = rows[suited], kingdoms[suited]
        structure = self._structure(reading, rows, kingdoms)
        sites = pd.DataFrame({"stem_loop": rows, "kingdom": kingdoms, "structure": structure})
        described = describe_matches(reading, sites, matches, self.reference)
        weighed = weigh_matches(described, self.detector.homology, self.against)
        site, likeness = weighed["site"].to_numpy(), weighed["likeness"].to_numpy()
        log_ratios, support, best = structure.copy(), structure.copy(), np.full(len(sites), -1)
        np.maximum.at(support, site, weighed["support"].to_numpy())
        np.maximum.at(log_ratios, site, weighed["log_ratio"].to_numpy())
        rising = np.lexsort([likeness, -weighed["mismatches"].to_numpy()])
        rising = rising[likeness[rising] > 0]
        best[site[rising]] = rising
        # A repeat counts against the reference's entry too, since miRBase holds many.
        repeat = self.detector.repeats.hold(packed, reading.stem_loops.starts, reading.stem_loops.ends)[rows]
        sites = sites.assign(log_ratio=log_ratios, support=support, match=best, repeat=repeat)
        sites.loc[repeat, ["structure", "log_ratio", "support"]] += self.detector.repeats.log_ratio.item()
        return Verdicts(reading, sites, weighed)

    def weigh_stable(self, packed: Packed) -> Verdicts:
        """Judge every stem-loop that is stable enough for a gene or holds a match."""
        stem_loops, matches = self.find(packed)
        return self.weigh(packed, stem_loops, matches, stem_loops.margins >= LEAST_MARGIN)

    def _structure(self, reading: Reading, rows: Rows, kingdoms: Rows) -> NDArray[np.float64]:
        detector, loops = self.detector, reading.stem_loops
        log_ratios = detector.calibrated(
            detector.structure.score(reading, rows, kingdoms), kingdoms, self.against
        )
        if detector.format1:
            # It scores a candidate whole, so the shipped learners only break the ties within one.
            whole = self.against == CANDIDATES
            packed = reading.packed if whole else cut_out(reading.packed.codes, loops.starts, loops.ends)
            scores = detector.format1.log_ratios(unpack(packed), self.against)
            return scores[packed.owners(loops.starts[rows]) if whole else rows] + _TIE_BREAK * log_ratios
        return log_ratios + np.log(_KINGDOM_SHARES[kingdoms] / _KINGDOM_SHARES[list(self.kingdoms)].sum())


def kingdoms_for(reference: Reference) -> tuple[int, ...]:
    """Return the kingdom of the organism that the reference was loaded for, or both if that is unknown."""
    own = {"animal": (ANIMAL,), "virus": (ANIMAL,), "plant": (PLANT,)}
    return own.get(kingdom_of(reference.lineage), EITHER_KINGDOM)


def holding(stem_loops: StemLoops, positions: Rows) -> NDArray[np.bool_]:
    """Return whether a mature could start on each stem-loop at any of these sorted positions."""
    holders = pair_up(stem_loops.starts, stem_loops.ends, positions)[0]
    return np.bincount(holders, minlength=len(stem_loops.starts)) > 0
