"""Search a genome's pieces with reads: they confirm or doubt its homologues, and reveal new genes."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.models.detector.judge import Judge, Verdicts
from crossmir.models.detector.ladders import NOWHERE
from crossmir.models.detector.precursors import of_best_match
from crossmir.models.detector.reading import CUTS, Rows
from crossmir.models.genome.anchors import find_read_anchors, judge_anchors, place_hits
from crossmir.models.genome.pieces import Segment
from crossmir.models.genome.piles import Piles, find_piles, profile_reads
from crossmir.models.genome.read_weights import (
    TELLING_READS,
    ReadWeights,
    could_make_gene,
    meets_plant_criteria,
    weigh_piles,
)
from crossmir.models.genome.search import WEAKEST_HIT, describe_sites, strands_of
from crossmir.reads.keys import MAX_LENGTH
from crossmir.reads.mapping import Mapping
from crossmir.sequences.encoding import cut_out, unpack

_FLANK_BEFORE, _FLANK_AFTER = 5, MAX_LENGTH
_FARTHEST_ISOMIR = 8


def _at_another_duplex(verdicts: Verdicts, piles: Piles) -> NDArray[np.bool_]:
    """Return whether each pile cuts the arm of its site's known mature far from that mature."""
    arm, position = (of_best_match(verdicts, name)[piles.sites] for name in ("arm", "position"))
    starts = piles.pins[np.arange(len(arm)), 2 * arm]
    return (arm >= 0) & (starts != NOWHERE) & (np.abs(starts - position) > _FARTHEST_ISOMIR)


def _telling_pins(verdicts: Verdicts, piles: Piles) -> Rows:
    """Return the piles' pins, but for those that would move a known mature on few reads, or replace it."""
    weak = (piles.arm_reads < TELLING_READS) | _at_another_duplex(verdicts, piles)[:, None]
    matched = verdicts.sites["match"].to_numpy()[piles.sites] >= 0
    return np.where(np.repeat(weak & matched[:, None], 2, axis=1), NOWHERE, piles.pins)


def find_expressed(
    piece: list[Segment], judge: Judge, mapping: Mapping, weights: ReadWeights
) -> pd.DataFrame:
    """Return the hits of ``find_homologues``, and those that reads make, with the reads in their log ratios.

    ``surroundings`` is a hit's sequence with room for overhanging reads, of which ``flank`` bases come first.
    """
    strands, kingdom = strands_of(piece), max(judge.kingdoms)
    windows, verdicts = judge_anchors(strands, judge, find_read_anchors(piece, strands, mapping, kingdom))
    packed, judged = windows.packed, verdicts.sites
    piles = find_piles(verdicts, profile_reads(mapping, packed, kingdom))
    own = weigh_piles(piles.measures, weights)
    evidence = pd.DataFrame(
        {
            "reads_log_ratio": own,
            "new": could_make_gene(piles.measures) & (own > 0),
            "either_or": (piles.measures["shared"].to_numpy() > 0.5) | _at_another_duplex(verdicts, piles),
            "star_seen": piles.measures["star_seen"].to_numpy() & (own > 0),
            "meets_plant_criteria": meets_plant_criteria(piles.measures),
        },
        index=piles.sites,
    )
    evidence = evidence.reindex(judged.index).fillna(0).astype(evidence.dtypes)
    added = evidence["reads_log_ratio"]
    # A copy of a known mature draws that gene's reads, and reads elsewhere on the hairpin do not confirm
    # the mature. So there the match or the reads count, and not both.
    once = np.maximum(judged["log_ratio"] + np.minimum(added, 0), judged["structure"] + added)
    both = judged["log_ratio"] + added
    log_ratios = both.mask(evidence["either_or"], once)
    support = judged["support"] + added + both - log_ratios  # both still count towards winning the locus
    verdicts = verdicts._replace(sites=judged.assign(log_ratio=log_ratios, support=support))

    pins = np.full((len(judged), len(CUTS)), NOWHERE)
    pins[piles.sites[own > 0]] = _telling_pins(verdicts, piles)[own > 0]
    sites = np.flatnonzero((log_ratios >= WEAKEST_HIT) & ((judged["match"] >= 0) | evidence["new"]))
    hits = describe_sites(verdicts, sites, judge.reference, pins[sites])
    starts, ends = hits["start"].to_numpy(), hits["end"].to_numpy()
    firsts, lasts = packed.clip(starts, starts - _FLANK_BEFORE, ends + _FLANK_AFTER)
    around = cut_out(packed.codes, firsts, lasts)
    hits = hits.assign(surroundings=pd.array(unpack(around), "str"), flank=starts - firsts)
    kept = evidence.loc[sites, ["reads_log_ratio", "star_seen", "meets_plant_criteria"]]
    return place_hits(hits.join(kept.reset_index(drop=True)), windows, piece, strands)
