"""Judge a genome only around anchors: the places where a mature could start."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from crossmir.models.detector.judge import Judge, Verdicts, holding
from crossmir.models.detector.reading import ANIMAL, PLANT, Rows, find_candidates
from crossmir.models.genome.pieces import Segment
from crossmir.models.genome.piles import FEWEST_READS, LONGEST_USUAL_PLANT_MATURE, MATURE_LENGTHS
from crossmir.models.genome.search import WEAKEST_HIT, describe_sites, place_on_contigs, strands_of
from crossmir.reads.mapping import Mapping, site_of
from crossmir.reads.stacks import find_stacks
from crossmir.sequences.encoding import Packed, cut_out

EITHER_ARM = -1

# What a stem-loop and its ladder need before and after the first base of a 5p mature, a 3p one, or either.
_REACHES = {
    ANIMAL: np.array([(55, 130), (110, 75), (110, 130)]),
    PLANT: np.array([(130, 310), (290, 150), (290, 310)]),
}
_NEIGHBOURHOOD = 15
_LEAST_SHARE_OF_NEIGHBOURHOOD = 0.2  # degraded RNA and clusters of siRNAs or piRNAs start anywhere
_FEWEST_LONG_PLANT_READS = 10  # a plant has tens of thousands of smaller piles of 24-nt siRNAs


class Windows(NamedTuple):
    """Stretches of some sequences that do not overlap."""

    packed: Packed
    origins: Rows
    """Where each starts in the codes that it was cut from."""

    def to_origin(self, positions: Rows) -> Rows:
        """Return where positions in the windows lie in the codes that they were cut from."""
        return positions + (self.origins - self.packed.starts[:-1])[self.packed.owners(positions)]

    def from_origin(self, positions: Rows) -> Rows:
        """Return where positions that the windows cover lie in them."""
        windows = np.searchsorted(self.origins, positions, "right") - 1
        return positions - (self.origins - self.packed.starts[:-1])[windows]


def windows_around(packed: Packed, positions: Rows, arms: Rows, kingdom: int) -> Windows:
    """Cut out the surroundings of anchors on these arms (0, 1 or ``EITHER_ARM``), joining those that meet."""
    before, after = _REACHES[kingdom][arms].T
    starts, ends = packed.clip(positions, positions - before, positions + after)
    order = np.argsort(starts, kind="stable")
    starts, ends = starts[order], np.maximum.accumulate(ends[order])
    first = starts >= np.append(0, ends)[:-1]
    return Windows(cut_out(packed.codes, starts[first], ends[np.roll(first, -1)]), starts[first])


def find_read_anchors(piece: list[Segment], strands: Packed, mapping: Mapping, kingdom: int) -> Rows:
    """Return, in order, where in a piece's strands reads of a mature's length pile up and stand out."""
    first, last = piece[0], piece[-1]
    bounds = site_of(
        [first.contig_number, last.contig_number], [first.offset, last.offset + len(last.sequence)], 0
    )
    own = slice(*np.searchsorted(mapping.sites, bounds))
    sites, reads = mapping.sites[own], mapping.reads[own]
    stacks = find_stacks(mapping._replace(sites=sites, reads=reads), FEWEST_READS)
    sums = np.append(0, np.cumsum(mapping.libraries.totals[reads]))
    before, after = (
        sums[np.searchsorted(sites, site_of(stacks.contig, stacks.position + step, 0))]
        for step in (-_NEIGHBOURHOOD, _NEIGHBOURHOOD + 1)
    )
    shortest, longest = MATURE_LENGTHS[kingdom]
    usual = (stacks.length <= LONGEST_USUAL_PLANT_MATURE) | (kingdom != PLANT)
    chosen = (
        (shortest - 1 <= stacks.length)  # the whole mature may be among trimmed reads
        & (stacks.length <= longest)
        & (stacks.weighted_reads >= np.where(usual, 1, _FEWEST_LONG_PLANT_READS))
        & (stacks.reads >= _LEAST_SHARE_OF_NEIGHBOURHOOD * (after - before))
    )
    numbers, offsets = np.array([(segment.contig_number, segment.offset) for segment in piece]).T
    segments = np.searchsorted(numbers, stacks.contig)
    forward = strands.starts[segments] + stacks.position - offsets[segments]
    return np.sort(np.where(stacks.reverse, len(strands.codes) - 1 - forward, forward)[chosen])


def judge_anchors(strands: Packed, judge: Judge, read_anchors: Rows) -> tuple[Windows, Verdicts]:
    """Judge the stem-loops that hold a known mature or one of these anchors, without folding the rest."""
    known = judge.find_matches(strands)
    windows = windows_around(
        strands,
        np.append(known["position"].to_numpy(), read_anchors),
        np.append(known["known_arm"].to_numpy(), np.full(len(read_anchors), EITHER_ARM)),
        max(judge.kingdoms),
    )
    stem_loops = find_candidates(windows.packed, max(judge.kingdoms))
    matches = known.assign(position=windows.from_origin(known["position"].to_numpy()))
    chosen = holding(stem_loops, windows.from_origin(read_anchors))
    return windows, judge.weigh(windows.packed, stem_loops, matches, chosen)


def place_hits(hits: pd.DataFrame, windows: Windows, piece: list[Segment], strands: Packed) -> pd.DataFrame:
    """Move hits from the windows onto their contigs, and keep those that the piece owns."""
    starts = windows.to_origin(hits["start"].to_numpy())
    return place_on_contigs(
        hits.assign(start=starts, end=starts + hits["end"] - hits["start"]), piece, strands
    )


def find_homologues(piece: list[Segment], judge: Judge) -> pd.DataFrame:
    """Return those hits of ``search_piece`` that hold a known mature."""
    strands = strands_of(piece)
    windows, verdicts = judge_anchors(strands, judge, np.empty(0, np.int64))
    sites = np.flatnonzero((verdicts.sites["log_ratio"] >= WEAKEST_HIT) & (verdicts.sites["match"] >= 0))
    return place_hits(describe_sites(verdicts, sites, judge.reference), windows, piece, strands)
