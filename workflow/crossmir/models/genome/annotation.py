"""A genome's miRNA genes, from known matures and small-RNA reads."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from crossmir.errors import DataError
from crossmir.models.detector.judge import Judge
from crossmir.models.detector.model import CALL_FROM
from crossmir.models.genome.anchors import find_homologues
from crossmir.models.genome.loci import describe_loci, score_loci
from crossmir.models.genome.pieces import Segment, genome_pieces
from crossmir.models.genome.search import context
from crossmir.parallel import available_cores, ordered_map

_PIECE_BASES = 2_000_000


class Annotation(NamedTuple):
    """The genes of a genome, with the reads behind them. Without libraries the tables of reads are empty."""

    genes: pd.DataFrame
    """A row for each gene, in the genome's order, numbered from 0.

    It has the columns of ``describe_loci``: ``start`` and ``end`` are as in BED, and ``CUTS`` are positions
    in ``sequence``, or -1. With libraries, ``evidence`` is ``known``, ``homologue``, either with ``+reads``,
    or ``reads``; ``guide`` and the matures follow the reads where there are enough; and there are also:

    - ``reads_5p``, ``reads_3p``: the reads that start within two bases of each mature's 5' end;
    - ``reads``: all reads on the precursor's strand;
    - ``precision``: the share of those that start within one base of either 5' end, or NaN without reads;
    - ``star_seen``: whether reads of both arms form a duplex with 3' overhangs;
    - ``shares_reads``: whether most of its reads match another place as well.
    """
    counts: pd.DataFrame
    """``gene``, ``arm`` (``5p`` or ``3p``), ``library`` and ``reads``, for every combination."""
    stacks: pd.DataFrame
    """``gene``, ``offset``, ``sequence`` and ``count`` of each distinct read on a gene's strand.

    The offset is that of the read's first base in the gene's sequence. A read may overhang either end.
    """
    libraries: pd.DataFrame
    """``name``, ``path``, ``reads`` (those kept), ``mapped_share`` and a ``summary`` in words."""
    contigs: dict[str, int]
    """The length of each contig, in the genome's order."""


def _noting_lengths(pieces: Iterable[list[Segment]], lengths: dict[str, int]) -> Iterator[list[Segment]]:
    for piece in pieces:
        lengths.update((segment.contig, segment.end) for segment in piece)
        yield piece


def _empty(**columns: Any) -> pd.DataFrame:
    return pd.DataFrame({name: pd.Series(dtype=kind) for name, kind in columns.items()})


def annotate_genome(
    genome: str | Path,
    judge: Judge,
    libraries: Any = None,
    *,
    threads: int | None = None,
    min_probability: float = CALL_FROM,
    show: Callable[[str], None] = lambda status: None,
) -> Annotation:
    """Find the genes of a FASTA file. ``libraries`` come from ``load_libraries``; ``show`` gets progress."""
    if not 0 <= min_probability <= 1:
        raise DataError(f"the least probability must lie between 0 and 1, not {min_probability}")
    if libraries is not None:
        raise DataError("reads cannot be weighed yet; annotate by homology alone")
    contigs: dict[str, int] = {}
    pieces = _noting_lengths(genome_pieces(genome, context(judge), _PIECE_BASES), contigs)
    search = partial(find_homologues, judge=judge)
    hits = [search([Segment(0, "", 0, 0, 0, "")])]  # gives the columns, even if nothing is found
    for found in filter(len, ordered_map(search, pieces, threads or available_cores())):
        show(f"At {found['contig'].iloc[-1]}:{found['end'].iloc[-1]:,}")
        hits.append(found)
    loci = score_loci(hits, judge.reference)
    loci = loci[loci["probability"] >= min_probability].sort_values(["contig_number", "start", "end"])
    return Annotation(
        describe_loci(loci, judge),
        _empty(gene=np.int64, arm="str", library="str", reads=np.int64),
        _empty(gene=np.int64, offset=np.int64, sequence="str", count=np.int64),
        _empty(name="str", path="str", reads=np.int64, mapped_share=float, summary="str"),
        contigs,
    )
