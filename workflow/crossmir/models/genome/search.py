"""Find and score the stem-loops of a genome, on both strands."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np
import pandas as pd

from crossmir.errors import DataError
from crossmir.models.detector.model import GENOME, Detector, measure
from crossmir.models.detector.stem_loops import LENGTH_CLASSES, find_stem_loops, reach
from crossmir.models.genome.pieces import PIECE_BASES, Segment, genome_pieces
from crossmir.parallel import available_cores, ordered_map
from crossmir.sequences.encoding import decode, pack
from crossmir.sequences.strands import reverse_complement

WEAKEST_HIT = np.log(10)
"""A stem-loop is kept if it is this much likelier among precursors than among a genome's stem-loops."""


def stem_loops_in(piece: list[Segment], kingdom: str) -> pd.DataFrame:
    """Return each candidate's contig (number and name), ``start``, ``end``, ``strand`` and ``sequence``."""
    forward = [segment.sequence for segment in piece]
    packed = pack([*forward, *map(reverse_complement, forward)])
    found = find_stem_loops(packed, kingdom)
    strands = np.searchsorted(packed.starts, found.starts, "right") - 1
    is_minus, segments = strands >= len(piece), pd.DataFrame(piece).iloc[strands % len(piece)]
    from_start, from_end = found.starts - packed.starts[strands], packed.starts[strands + 1] - found.ends
    starts = segments["offset"].to_numpy() + np.where(is_minus, from_end, from_start)
    text = decode(packed.codes)
    candidates = segments[["contig_number", "contig"]].assign(
        start=starts,
        end=starts + found.ends - found.starts,
        strand=pd.array(np.where(is_minus, "-", "+"), "str"),
        sequence=pd.array(
            [text[start:end] for start, end in zip(found.starts, found.ends, strict=True)], "str"
        ),
    )
    return candidates[(segments["start"] <= starts) & (starts < segments["end"])].reset_index(drop=True)


def search_piece(piece: list[Segment], detector: Detector, kingdom: str) -> pd.DataFrame:
    """Return the candidates that look at all like precursors, with their ``log_ratio``."""
    candidates = stem_loops_in(piece, kingdom)
    # Satellites repeat one hairpin thousands of times.
    distinct, sequences = pd.factorize(candidates["sequence"])
    log_ratios = detector.log_ratios(measure(sequences.tolist(), detector.features), GENOME)[distinct]
    return candidates.assign(log_ratio=log_ratios)[log_ratios >= WEAKEST_HIT]


def search_genome(
    genome: str | Path,
    detector: Detector,
    kingdom: str,
    threads: int | None = None,
    share: tuple[int, int] = (0, 1),
    piece_bases: int = PIECE_BASES,
    show: Callable[[str], None] = lambda status: None,
) -> Iterator[pd.DataFrame]:
    """Yield the hits of each piece, in order. With ``share`` (k, n), only every n-th piece from the k-th."""
    if kingdom not in LENGTH_CLASSES:
        raise DataError(
            f"there is no setting for the kingdom {kingdom!r}; choose {' or '.join(LENGTH_CLASSES)}"
        )
    pieces = islice(genome_pieces(genome, 2 * reach(kingdom), piece_bases), share[0], None, share[1])
    search = partial(search_piece, detector=detector, kingdom=kingdom)
    yield search([Segment(0, "", 0, 0, 0, "")])  # gives the columns, even if nothing is found
    for hits in filter(len, ordered_map(search, pieces, available_cores() if threads is None else threads)):
        show(f"At {hits['contig'].iloc[-1]}:{hits['end'].iloc[-1]:,}")
        yield hits
