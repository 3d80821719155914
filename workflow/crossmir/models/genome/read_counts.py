"""Count the reads of the genes that were found."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from crossmir.models.detector.homology import ARMS
from crossmir.models.detector.ladders import NOWHERE
from crossmir.models.detector.precursors import STRUCTURE
from crossmir.models.genome.piles import FEWEST_READS, SLACK
from crossmir.models.genome.read_weights import TELLING_READS
from crossmir.reads.mapping import Mapping
from crossmir.reads.windows import reads_in_sequences
from crossmir.sequences.encoding import pack

READS = "reads"

_ISOMIR_SLACK = 2
_LAST_START = 5  # a read that starts nearer than this to a precursor's end lies beside it
_GUIDE_EXCESS = 2  # MirGeneDB's rule: arms closer than twofold are both matures


class Counted(NamedTuple):
    """The tables of an ``Annotation`` that come from reads."""

    genes: pd.DataFrame
    counts: pd.DataFrame
    stacks: pd.DataFrame


def count_reads(genes: pd.DataFrame, mapping: Mapping) -> Counted:
    """Count the reads of described hits of ``find_expressed``, and let them name evidence and guides."""
    found = reads_in_sequences(mapping, pack(genes["surroundings"]))
    flanks = genes["flank"].to_numpy()
    offsets = found.offset - flanks[found.window]
    on_gene = ~found.antisense & (
        offsets < (genes["end"] - genes["start"]).to_numpy()[found.window] - _LAST_START
    )
    cuts = genes[[f"start_{arm}" for arm in ARMS]].to_numpy().T
    starts = np.where(cuts == NOWHERE, -np.inf, cuts + flanks)
    by_library = np.stack([found.by_library(found.starting_at(arm, _ISOMIR_SLACK)) for arm in starts], axis=1)
    arm_reads, reads = by_library.sum(axis=2), found.total(on_gene)
    precise = found.total(found.starting_at(starts[0], SLACK) | found.starting_at(starts[1], SLACK))

    confirmed = (genes["reads_log_ratio"] > 0) & (arm_reads.max(axis=1) >= FEWEST_READS)
    is_new = genes["evidence"] == STRUCTURE
    is_guide = _GUIDE_EXCESS * arm_reads > arm_reads[:, ::-1]
    telling = confirmed & ((arm_reads.sum(axis=1) >= TELLING_READS) | (genes["guide"] == ""))
    # The pile that was weighed may be another duplex of the hairpin than that of the known mature.
    of_duplex = genes.filter(["star_seen", "meets_plant_criteria"]).mul(arm_reads.all(axis=1), axis="index")
    counted = genes.drop(columns=["surroundings", "flank"]).assign(
        evidence=genes["evidence"]
        .mask(confirmed, genes["evidence"] + f"+{READS}")
        .mask(confirmed & is_new, READS),
        guide=genes["guide"].mask(telling, np.array(["", *ARMS, "both"])[is_guide @ [1, 2]]),
        **of_duplex,
        reads_5p=arm_reads[:, 0],
        reads_3p=arm_reads[:, 1],
        reads=reads.astype(np.int64),
        precision=precise / np.where(reads > 0, reads, np.nan),
        shares_reads=2 * found.total(on_gene & (found.places > 1)) > reads,
    )
    cells = pd.MultiIndex.from_product(
        [genes.index, ARMS, mapping.libraries.names], names=["gene", "arm", "library"]
    )
    stacks = {
        "gene": found.window[on_gene],
        "offset": offsets[on_gene],
        "sequence": pd.array(found.sequences(on_gene), "str"),
        "count": found.count[on_gene].astype(np.int64),
    }
    return Counted(
        counted, cells.to_frame(index=False).assign(reads=by_library.ravel()), pd.DataFrame(stacks)
    )
