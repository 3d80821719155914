"""A genome's miRNA genes, from known matures and small-RNA reads."""

import logging
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from crossmir.errors import DataError
from crossmir.models.detector.judge import Judge
from crossmir.models.detector.model import CALL_FROM
from crossmir.models.detector.reading import PLANT
from crossmir.models.genome.anchors import find_homologues
from crossmir.models.genome.expressed import find_expressed
from crossmir.models.genome.loci import describe_loci, score_loci
from crossmir.models.genome.pieces import Segment, genome_pieces
from crossmir.models.genome.read_counts import count_reads
from crossmir.models.genome.read_mapping import map_libraries
from crossmir.models.genome.read_weights import load_read_weights
from crossmir.models.genome.search import context, search_pieces
from crossmir.parallel import available_cores
from crossmir.reads.libraries import Libraries
from crossmir.reads.mapping import Mapping

_PIECE_BASES = 2_000_000

logger = logging.getLogger(__name__)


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
    - ``shares_reads``: whether most of its reads match another place as well;
    - ``reads_log_ratio``: what the reads added to the log odds, which is 0 without any;
    - ``meets_plant_criteria``, in plants: whether it meets all those of Axtell and Meyers (2018).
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


def _check_mapping(mapping: Mapping) -> None:
    """Warn of each library of which almost nothing maps, and stop if no read does."""
    problems = mapping.problems()
    if not mapping.places.any():
        raise DataError("\n".join(problems))
    for problem in problems:
        logger.warning("warning: %s", problem)


def _describe_libraries(mapping: Mapping) -> pd.DataFrame:
    rows = [
        (summary.name, summary.path, summary.kept, share, str(summary))
        for summary, share in zip(mapping.libraries.summaries, mapping.mapped_shares(), strict=True)
    ]
    return pd.DataFrame(rows, columns=["name", "path", "reads", "mapped_share", "summary"])


def annotate_genome(
    genome: str | Path,
    judge: Judge,
    libraries: Libraries | None = None,
    *,
    threads: int | None = None,
    min_probability: float = CALL_FROM,
    show: Callable[[str], None] = lambda status: None,
) -> Annotation:
    """Find the genes of a FASTA file. ``libraries`` come from ``load_libraries``; ``show`` gets progress."""
    if not 0 <= min_probability <= 1:
        raise DataError(f"the least probability must lie between 0 and 1, not {min_probability}")
    threads = available_cores() if threads is None else threads
    contigs: dict[str, int] = {}

    def pieces() -> Iterator[list[Segment]]:
        return _noting_lengths(genome_pieces(genome, context(judge), _PIECE_BASES), contigs)

    def find_genes(search: Callable[[list[Segment]], pd.DataFrame]) -> pd.DataFrame:
        loci = score_loci(search_pieces(pieces(), search, threads, show), judge.reference)
        listed = loci[loci["probability"] >= min_probability]
        return describe_loci(listed.sort_values(["contig_number", "start", "end"]), judge)

    if libraries is None:
        return Annotation(
            find_genes(partial(find_homologues, judge=judge)),
            _empty(gene=np.int64, arm="str", library="str", reads=np.int64),
            _empty(gene=np.int64, offset=np.int64, sequence="str", count=np.int64),
            _empty(name="str", path="str", reads=np.int64, mapped_share=float, summary="str"),
            contigs,
        )
    if str(genome) == "-" or Path(genome).is_fifo():
        raise DataError(f"{genome}: with reads the genome is read twice, so give a file and not a pipe")
    mapping = map_libraries(pieces(), libraries, threads, show)
    _check_mapping(mapping)
    genes = find_genes(partial(find_expressed, judge=judge, mapping=mapping, weights=load_read_weights()))
    if PLANT not in judge.kingdoms:
        genes = genes.drop(columns="meets_plant_criteria")
    return Annotation(*count_reads(genes, mapping), _describe_libraries(mapping), contigs)
