"""From overlapping hits to ranked loci."""

import logging
from collections import defaultdict
from collections.abc import Iterable

import numpy as np
import pandas as pd

from crossmir.datasets.reference import Reference
from crossmir.defaults import GENOME_PRIOR, MIN_PROBABILITY
from crossmir.errors import DataError
from crossmir.models.detector.description import describe_hairpins
from crossmir.models.detector.judge import Judge
from crossmir.models.detector.model import CALL_FROM, probabilities
from crossmir.models.detector.precursors import withhold_names
from crossmir.models.genome.copies import count_copies
from crossmir.models.genome.priors import discount_copies, odds_of_homologues
from crossmir.parallel import chunked
from crossmir.stats.odds import read_odds

COLUMNS = (
    *(
        "contig",
        "start",
        "end",
        "strand",
        "probability",
        "length",
        "mfe",
        "stem_pairs",
        "duplex_pairs",
        "shuffle_z",
    ),
    *("nearest", "identity", "family", "mature", "sequence", "structure", "copies"),
    *("mature_5p", "mature_3p", "guide", "evidence", "structure_probability"),
)

_MOST_OVERLAP = 10  # bases; neighbours in a cluster may seem to share a few, but never a mature
_BUCKET = 1024  # longer than any precursor
_BASES_AT_ONCE = 400_000

logger = logging.getLogger(__name__)


def merge_hits(hits: pd.DataFrame) -> pd.DataFrame:
    """Keep the best of the hits that overlap, on either strand: a hairpin's other strand folds back too."""
    # Support may tell the strand against the odds, but not at the cost of a gene that more than shape calls.
    called = (hits["log_ratio"] > hits["structure"]) & (hits["log_ratio"] >= -np.log(read_odds(GENOME_PRIOR)))
    ranked = hits.assign(called=called, merit=hits["log_ratio"] + hits["support"]).sort_values(
        ["called", "merit", "contig_number", "start", "end", "strand"], ascending=[False, False, *[True] * 4]
    )
    taken: dict[tuple[int, int], list[tuple[int, int]]] = defaultdict(list)
    kept = np.zeros(len(ranked), bool)
    for row, (contig, start, end) in enumerate(ranked[["contig_number", "start", "end"]].to_numpy().tolist()):
        near = (other for step in (-1, 0, 1) for other in taken.get((contig, start // _BUCKET + step), ()))
        if all(min(end, e) - max(start, s) <= _MOST_OVERLAP for s, e in near):
            taken[contig, start // _BUCKET].append((start, end))
            kept[row] = True
    return ranked[kept].drop(columns=["called", "merit"]).reset_index(drop=True)


def score_loci(
    hits: Iterable[pd.DataFrame], reference: Reference, prior: str | float = GENOME_PRIOR
) -> pd.DataFrame:
    """Return the best hit of each locus with its ``copies`` and probabilities, the most probable first."""
    odds, loci = read_odds(prior), merge_hits(pd.concat(hits, ignore_index=True))
    copies = count_copies(loci["sequence"].tolist())
    own_odds = odds * discount_copies(copies)
    loci = loci.assign(copies=copies, structure_probability=probabilities(loci["structure"], own_odds))
    # These are weighed among themselves, so that they score the same wherever else a search has looked.
    matched = (loci[["known_5p", "known_3p"]] >= 0).any(axis="columns").to_numpy()
    loci.loc[matched, "copies"] = count_copies(loci.loc[matched, "sequence"].tolist())
    own_odds[matched] = odds_of_homologues(loci[matched], reference, odds)
    loci["probability"] = probabilities(loci["log_ratio"], own_odds)
    return loci.sort_values("probability", ascending=False, kind="stable", ignore_index=True)


def describe_loci(loci: pd.DataFrame, judge: Judge) -> pd.DataFrame:
    """Add the evidence that ``predict`` gives. ``structure`` becomes the dot-bracket structure."""
    loci = withhold_names(loci, loci["probability"].to_numpy() >= CALL_FROM).reset_index(drop=True)
    batches = list(chunked(loci["sequence"], len, _BASES_AT_ONCE)) or [[]]
    described = pd.concat(
        (describe_hairpins(batch, judge.detector.shuffle_energy) for batch in batches), ignore_index=True
    )
    return loci.drop(columns=["sequence", "structure"]).join(described)


def rank_loci(
    hits: Iterable[pd.DataFrame],
    judge: Judge,
    prior: str | float = GENOME_PRIOR,
    min_probability: float = MIN_PROBABILITY,
) -> pd.DataFrame:
    """Return the table of ``scan``: a row for each locus, the most probable first."""
    if not 0 <= min_probability <= 1:
        raise DataError(f"the least probability must lie between 0 and 1, not {min_probability}")
    if "estimate" in judge.detector.card:
        logger.warning("warning: this model saw no genome, so trust its ranking more than its probabilities")
    loci = score_loci(hits, judge.reference, prior)
    table = describe_loci(loci[loci["probability"] >= min_probability], judge)[list(COLUMNS)]
    table.insert(0, "id", pd.Series([f"locus{rank + 1}" for rank in table.index], dtype="str"))
    return table
