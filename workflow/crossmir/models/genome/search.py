"""Find and judge the stem-loops of a genome, on both strands."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from crossmir.datasets.reference import Reference, kingdom_of
from crossmir.defaults import KINGDOM
from crossmir.errors import DataError
from crossmir.models.detector.judge import Judge, Verdicts, kingdoms_for
from crossmir.models.detector.ladders import NOWHERE
from crossmir.models.detector.model import GENOME, Detector
from crossmir.models.detector.precursors import describe_precursors, of_best_match
from crossmir.models.detector.reading import CUTS, KINGDOMS, LENGTH_CLASSES, Rows
from crossmir.models.genome.pieces import PIECE_BASES, Segment, genome_pieces
from crossmir.parallel import available_cores, ordered_map
from crossmir.sequences.encoding import Packed, cut_out, pack, unpack
from crossmir.sequences.strands import both_strands
from crossmir.suggestions import suggest

WEAKEST_HIT = np.log(10)
"""A stem-loop is kept if it is this much likelier among precursors than among a genome's stem-loops."""


def genome_judge(detector: Detector, reference: Reference, kingdom: str | None = None) -> Judge:
    """Return the judge for a genome of this kingdom, by default that of the reference's organism."""
    own = kingdoms_for(reference)
    if kingdom is None:
        return Judge(detector, reference, own if len(own) == 1 else (KINGDOMS.index(KINGDOM),), GENOME)
    if kingdom not in KINGDOMS:
        raise DataError(f"there is no setting for the kingdom {kingdom!r}; {suggest(kingdom, KINGDOMS)}")
    if KINGDOMS.index(kingdom) not in own:
        raise DataError(
            f"the species is of the kingdom {kingdom_of(reference.lineage)}, not {kingdom}; "
            "give one of the two"
        )
    return Judge(detector, reference, (KINGDOMS.index(kingdom),), GENOME)


def context(judge: Judge) -> int:
    """Return how far from a precursor's start a base can lie and still affect how it is judged."""
    return 3 * LENGTH_CLASSES[max(judge.kingdoms)][-1]


def describe_sites(
    verdicts: Verdicts, sites: Rows, reference: Reference, pins: Rows | None = None
) -> pd.DataFrame:
    """Return each site's precursor with its log ratios and ``sequence``, in which ``CUTS`` are positions.

    ``mismatches`` are those of its best match, or -1.
    """
    precursors = describe_precursors(verdicts, sites, reference, pins)
    cuts, starts = precursors[list(CUTS)].to_numpy(), precursors["start"].to_numpy()
    precursors[list(CUTS)] = np.where(cuts == NOWHERE, NOWHERE, cuts - starts[:, None])
    sequences = unpack(cut_out(verdicts.reading.packed.codes, starts, precursors["end"].to_numpy()))
    scores = verdicts.sites.loc[sites, ["structure", "log_ratio", "support"]].reset_index(drop=True)
    mismatches = of_best_match(verdicts, "mismatches")[sites]
    return precursors.assign(sequence=pd.array(sequences, "str"), mismatches=mismatches).join(scores)


def strands_of(piece: list[Segment]) -> Packed:
    """Return both strands of a piece's segments."""
    return both_strands(pack(segment.sequence for segment in piece))


def place_on_contigs(hits: pd.DataFrame, piece: list[Segment], strands: Packed) -> pd.DataFrame:
    """Turn ``start`` and ``end`` in a piece's strands into places as in BED, and keep what the piece owns."""
    is_minus = hits["start"].to_numpy() >= len(strands.codes) // 2
    forward = np.where(is_minus, len(strands.codes) - hits["end"], hits["start"])
    owners = strands.owners(forward)
    places = [segment._replace(sequence="") for segment in piece]  # or each hit would copy its segment
    segments = pd.DataFrame(places).iloc[owners].set_axis(hits.index)
    starts = segments["offset"] + forward - strands.starts[owners]
    placed = hits.assign(
        contig_number=segments["contig_number"],
        contig=segments["contig"],
        start=starts,
        end=starts + hits["end"] - hits["start"],
        strand=pd.array(np.where(is_minus, "-", "+"), "str"),
    )
    return placed[(segments["start"] <= starts) & (starts < segments["end"])].reset_index(drop=True)


def search_piece(piece: list[Segment], judge: Judge) -> pd.DataFrame:
    """Return the sites that look at all like precursors, described and placed on their contigs."""
    strands = strands_of(piece)
    verdicts = judge.weigh_stable(strands)
    sites = np.flatnonzero(verdicts.sites["log_ratio"] >= WEAKEST_HIT)
    return place_on_contigs(describe_sites(verdicts, sites, judge.reference), piece, strands)


def search_pieces(
    pieces: Iterable[list[Segment]],
    search: Callable[[list[Segment]], pd.DataFrame],
    threads: int,
    show: Callable[[str], None],
) -> Iterator[pd.DataFrame]:
    """Yield the hits that a search finds in each piece, in order, and show how far it has come."""
    yield search([Segment(0, "", 0, 0, 0, "")])  # gives the columns, even if nothing is found
    for hits in filter(len, ordered_map(search, pieces, threads)):
        show(f"At {hits['contig'].iloc[-1]}:{hits['end'].iloc[-1]:,}")
        yield hits


def search_genome(
    genome: str | Path,
    judge: Judge,
    threads: int | None = None,
    share: tuple[int, int] = (0, 1),
    piece_bases: int = PIECE_BASES,
    show: Callable[[str], None] = lambda status: None,
) -> Iterator[pd.DataFrame]:
    """Yield the hits of each piece, in order. With ``share`` (k, n), only every n-th piece from the k-th."""
    pieces = islice(genome_pieces(genome, context(judge), piece_bases), share[0], None, share[1])
    threads = available_cores() if threads is None else threads
    return search_pieces(pieces, partial(search_piece, judge=judge), threads, show)
