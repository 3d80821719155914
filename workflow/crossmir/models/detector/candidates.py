"""The best precursor within each candidate sequence, and the odds that it is real and on the given strand."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from crossmir.datasets.reference import load_reference
from crossmir.folding.stem_loops import StemLoops
from crossmir.models.detector.judge import EITHER_KINGDOM, Judge, Verdicts
from crossmir.models.detector.model import CANDIDATES, Detector
from crossmir.models.detector.reading import LEAST_MARGIN, Rows, within_length
from crossmir.parallel import chunked
from crossmir.sequences.encoding import Packed, pack
from crossmir.sequences.strands import both_strands

ONE_CANDIDATE = 300
"""A longer sequence has room for more false stem-loops, so its odds fall in proportion."""

WRONG_STRAND_ODDS = 0.1
"""That a real gene was given as its other strand."""

_BASES_AT_ONCE = 300_000


class Choice(NamedTuple):
    """For each sequence."""

    sites: Rows
    """The row of its best site, or -1 if it has no stem-loop."""
    log_ratios: NDArray[np.float64]
    other_sites: Rows
    """The same on the other strand."""
    other_log_ratios: NDArray[np.float64]
    rivals: NDArray[np.float64]
    """The log odds that the best site, if real, is the mirror image of a gene on the other strand."""

    def probabilities(self, prior: float) -> NDArray[np.float64]:
        """Return the probability that each sequence holds a precursor as it is given."""
        with np.errstate(over="ignore"):
            return 1 / (1 + np.exp(-self.log_ratios - np.log(prior)) + np.exp(self.rivals))


class Findings(NamedTuple):
    """The verdicts on both strands of some sequences, as :func:`both_strands` lays them out."""

    verdicts: Verdicts
    owners: Rows
    """The strand that holds each site."""
    dilutions: NDArray[np.float64]
    """What each site's log ratio loses by the length of its sequence."""
    best: Choice
    by_structure: Choice

    def stablest_sites(self) -> Rows:
        """Return each sequence's site with the most stable stem-loop, or -1."""
        reading, count = self.verdicts.reading, len(self.best.sites)
        margins = reading.stem_loops.margins[self.verdicts.sites["stem_loop"].to_numpy()]
        return best_rows(self.owners, margins, 2 * count)[:count]


def promising(packed: Packed, stem_loops: StemLoops) -> NDArray[np.bool_]:
    """Return which stem-loops are stable enough for a gene, or else the most stable of their sequence."""
    owners, best = packed.owners(stem_loops.starts), np.full(len(packed.lengths), -np.inf)
    np.maximum.at(best, owners, stem_loops.margins)
    return stem_loops.margins >= np.minimum(best[owners], LEAST_MARGIN)


def best_rows(owners: Rows, scores: NDArray[np.float64], count: int) -> Rows:
    """Return the row with the highest score for each of ``count`` owners, or -1 where there is none."""
    rising, best = np.argsort(scores, kind="stable"), np.full(count, -1)
    rising = rising[scores[rising] > -np.inf]
    best[owners[rising]] = rising
    return best


def _choose(
    verdicts: Verdicts, owners: Rows, log_ratios: NDArray, support: NDArray, wrong_strand: float
) -> Choice:
    packed, loops = verdicts.reading.packed, verdicts.reading.stem_loops
    count, rows = len(packed.lengths) // 2, verdicts.sites["stem_loop"].to_numpy()
    best = best_rows(owners, log_ratios + support, 2 * count)
    given, other = best[:count], best[count:][::-1]

    # Each site of the other strand against the best site of the strand that it faces.
    faced = np.where(owners >= count, best[::-1][owners], -1)
    mirrored = len(packed.codes) - (loops.starts[rows] + loops.ends[rows]) // 2
    opposite = (faced >= 0) & (loops.starts[rows[faced]] < mirrored) & (mirrored < loops.ends[rows[faced]])
    opposite &= support > -np.inf
    rivals = np.full(count, -np.inf)
    np.maximum.at(
        rivals, owners[faced[opposite]], support[opposite] - support[faced[opposite]] + wrong_strand
    )
    scores = np.append(log_ratios, -np.inf)
    return Choice(given, scores[given], other, scores[other], rivals)


def find_precursors(judge: Judge, packed: Packed) -> Findings:
    """Judge both strands of each sequence."""
    strands = both_strands(packed)
    stem_loops, matches = judge.find(strands)
    verdicts = judge.weigh(strands, stem_loops, matches, promising(strands, stem_loops))
    loops, sites = verdicts.reading.stem_loops, verdicts.sites
    rows = sites["stem_loop"].to_numpy()
    owners = strands.owners(loops.starts[rows])
    dilutions = np.log(np.maximum(strands.lengths[owners] / ONE_CANDIDATE, 1))
    wrong_strand = np.log(WRONG_STRAND_ODDS)
    if judge.detector.format1:  # it was calibrated on whole sequences, as they are given
        dilutions[:], wrong_strand = 0, -np.inf
    unaided = promising(strands, loops)[rows] & within_length(loops.take(rows), sites["kingdom"].to_numpy())
    structure = np.where(unaided, sites["structure"], -np.inf)
    best = _choose(
        verdicts, owners, sites["log_ratio"].to_numpy() - dilutions, sites["support"].to_numpy(), wrong_strand
    )
    return Findings(
        verdicts,
        owners,
        dilutions,
        best,
        _choose(verdicts, owners, structure - dilutions, structure, wrong_strand),
    )


def choose_by_structure(detector: Detector, sequences: Iterable[str]) -> Iterator[Choice]:
    """Yield, batch by batch, what ``predict --reference none`` decides on, without describing anything."""
    judge = Judge(detector, load_reference(["none"]), EITHER_KINGDOM, CANDIDATES)
    return (find_precursors(judge, pack(batch)).best for batch in chunked(sequences, len, _BASES_AT_ONCE))


def structure_log_ratios(detector: Detector, sequences: Iterable[str]) -> NDArray[np.float64]:
    """Return each sequence's log ratio from structure, on the given strand."""
    return np.concatenate([[], *(choice.log_ratios for choice in choose_by_structure(detector, sequences))])
