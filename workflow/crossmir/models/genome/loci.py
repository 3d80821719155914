"""From overlapping hits to ranked loci."""

import logging
from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import pandas as pd

from crossmir.defaults import (
    GENOME_PRIOR,
    MIN_PROBABILITY,
)
from crossmir.errors import DataError
from crossmir.models.detector.model import Detector, measure, probabilities
from crossmir.models.detector.prediction import describe_hairpins
from crossmir.models.genome.copies import count_copies
from crossmir.models.known import describe_known
from crossmir.parallel import chunked
from crossmir.sequences.strands import reverse_complement
from crossmir.stats.odds import read_odds

MOST_HITS = 400_000
"""This bounds the memory of a scan."""

_MOST_OVERLAP = 0.25  # of the shorter; precursors in a cluster can share a few flanking bases
_BUCKET = 1024  # longer than any candidate
_FREE_COPIES = 5
_BASES_AT_ONCE = 400_000
_PARTS_AT_ONCE = 500

logger = logging.getLogger(__name__)


def strongest_hits(parts: Iterable[pd.DataFrame], most: int = MOST_HITS) -> pd.DataFrame:
    """Join tables of hits. Past ``most``, the weakest go with a warning, whatever the order of the parts."""
    kept: list[pd.DataFrame] = []
    floor = -np.inf
    for batch in chunked(parts, lambda part: len(part) + most / _PARTS_AT_ONCE, most):
        hits = pd.concat([*kept, *batch], ignore_index=True)
        if len(hits) > most:
            floor = max(floor, hits["log_ratio"].nlargest(most + 1).iloc[-1])
        kept = [hits[hits["log_ratio"] > floor]]
    if floor > -np.inf:
        logger.warning(
            "warning: more than %s stem-loops are hits, so those with a probability under %.2g at the "
            "default prior are left out; to keep them, scan fewer chromosomes at a time",
            f"{most:,}",
            probabilities(np.array(floor), read_odds(GENOME_PRIOR)),
        )
    return kept[0]


def merge_hits(hits: pd.DataFrame) -> pd.DataFrame:
    """Keep the best of the hits that overlap, on either strand: a hairpin's other strand folds back too."""
    ranked = hits.sort_values(
        ["log_ratio", "contig_number", "start", "end", "strand"], ascending=[False, *[True] * 4]
    )
    taken: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
    kept = np.zeros(len(ranked), bool)
    for row, (contig, start, end) in enumerate(ranked[["contig_number", "start", "end"]].to_numpy().tolist()):
        near = (other for step in (-1, 0, 1) for other in taken.get((contig, start // _BUCKET + step), ()))
        if all(min(end, e) - max(start, s) <= _MOST_OVERLAP * min(end - start, e - s) for s, e in near):
            taken[contig, start // _BUCKET].append((start, end))
            kept[row] = True
    return ranked[kept].reset_index(drop=True)


def score_loci(hits: Iterable[pd.DataFrame], prior: str | float = GENOME_PRIOR) -> pd.DataFrame:
    """Return the best hit of each locus with its ``copies`` and ``probability``, the most probable first.

    A hairpin with many copies is far more often a transposon than a miRNA family, so beyond five its prior
    odds fall with their square.
    """
    odds, loci = read_odds(prior), merge_hits(strongest_hits(hits))
    loci["copies"] = count_copies(loci["sequence"].tolist())
    discount = np.minimum(1, _FREE_COPIES / loci["copies"]) ** 2
    loci["probability"] = probabilities(loci["log_ratio"], odds * discount)
    return loci.sort_values("probability", ascending=False, kind="stable", ignore_index=True)


def _describe(loci: pd.DataFrame, detector: Detector) -> pd.DataFrame:
    """Add the evidence. Structure hardly tells the strands apart, so a better match in miRBase decides."""
    other = loci["sequence"].map(reverse_complement).astype("str")
    found, reversed_ = (
        describe_known(side.tolist())["identity"].fillna(0) for side in (loci["sequence"], other)
    )
    turned = reversed_ > found
    strands = loci["strand"].mask(turned, loci["strand"].replace({"+": "-", "-": "+"}))
    sequences = loci["sequence"].mask(turned, other).tolist()
    evidence = describe_hairpins(sequences, measure(sequences), detector)
    parts = loci[["contig", "start", "end"]], strands, loci["probability"], evidence, loci["copies"]
    return pd.concat(parts, axis="columns")


def rank_loci(
    hits: Iterable[pd.DataFrame],
    detector: Detector,
    prior: str | float = GENOME_PRIOR,
    min_probability: float = MIN_PROBABILITY,
) -> pd.DataFrame:
    """Return a row for each locus, the most probable first, with the evidence that ``predict`` gives."""
    if not 0 <= min_probability <= 1:
        raise DataError(f"the least probability must lie between 0 and 1, not {min_probability}")
    if np.array_equal(*detector.calibrations):
        logger.warning("warning: this model saw no genome, so trust its ranking more than its probabilities")
    loci = score_loci(hits, prior)
    loci = loci[loci["probability"] >= min_probability]
    batches = list(chunked(loci.index, loci["sequence"].str.len().get, _BASES_AT_ONCE)) or [[]]
    described = (_describe(loci.loc[rows].reset_index(drop=True), detector) for rows in batches)
    table = pd.concat(described, ignore_index=True)
    table.insert(0, "id", pd.Series([f"locus{rank + 1}" for rank in table.index], dtype="str"))
    return table
