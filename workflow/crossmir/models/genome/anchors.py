"""Judge a genome only around anchors: the places where a mature could start."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from crossmir.models.detector.homology import find_matches
from crossmir.models.detector.judge import Judge
from crossmir.models.detector.reading import ANIMAL, PLANT, Rows
from crossmir.models.genome.pieces import Segment
from crossmir.models.genome.search import WEAKEST_HIT, describe_sites, place_on_contigs, strands_of
from crossmir.sequences.encoding import Packed, cut_out

EITHER_ARM = -1

# What a stem-loop and its ladder need before and after the first base of a 5p mature, a 3p one, or either.
_REACHES = {
    ANIMAL: np.array([(55, 130), (110, 75), (110, 130)]),
    PLANT: np.array([(130, 310), (290, 150), (290, 310)]),
}


class Windows(NamedTuple):
    """Stretches of some sequences that do not overlap."""

    packed: Packed
    origins: Rows
    """Where each starts in the codes that it was cut from."""

    def to_origin(self, positions: Rows) -> Rows:
        """Return where positions in the windows lie in the codes that they were cut from."""
        return positions + (self.origins - self.packed.starts[:-1])[self.packed.owners(positions)]


def windows_around(packed: Packed, positions: Rows, arms: Rows, kingdom: int) -> Windows:
    """Cut out the surroundings of anchors on these arms (0, 1 or ``EITHER_ARM``), joining those that meet."""
    owners, (before, after) = packed.owners(positions), _REACHES[kingdom][arms].T
    starts = np.maximum(positions - before, packed.starts[owners])
    order = np.argsort(starts, kind="stable")
    starts, ends = (
        starts[order],
        np.maximum.accumulate(np.minimum(positions + after, packed.starts[owners + 1])[order]),
    )
    first = starts >= np.append(0, ends)[:-1]
    return Windows(cut_out(packed.codes, starts[first], ends[np.roll(first, -1)]), starts[first])


def find_homologues(piece: list[Segment], judge: Judge) -> pd.DataFrame:
    """Return those hits of ``search_piece`` that hold a known mature, and fold nothing else."""
    strands = strands_of(piece)
    anchors = find_matches(strands, judge.reference, judge.kingdoms)
    windows = windows_around(
        strands, anchors["position"].to_numpy(), anchors["known_arm"].to_numpy(), max(judge.kingdoms)
    )
    stem_loops, matches = judge.find(windows.packed)
    verdicts = judge.weigh(windows.packed, stem_loops, matches, np.zeros(len(stem_loops.starts), bool))
    sites = np.flatnonzero((verdicts.sites["log_ratio"] >= WEAKEST_HIT) & (verdicts.sites["match"] >= 0))
    hits = describe_sites(verdicts, sites, judge.reference)
    starts = windows.to_origin(hits["start"].to_numpy())
    return place_on_contigs(
        hits.assign(start=starts, end=starts + hits["end"] - hits["start"]), piece, strands
    )
