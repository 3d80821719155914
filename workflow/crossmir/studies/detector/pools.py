"""The stem-loops of genes and of backgrounds, with how often training draws each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from crossmir.folding.stem_loops import StemLoops
from crossmir.folding.structures import OVERHANG
from crossmir.models.detector.examples import Examples, examples_in, short_flanks, with_flanks
from crossmir.models.detector.ladders import NOWHERE, unroll
from crossmir.models.detector.reading import (
    ANIMAL,
    CUTS,
    KINGDOMS,
    LEAST_MARGIN,
    PLANT,
    Rows,
    find_candidates,
    within_length,
)
from crossmir.seeds import generator
from crossmir.sequences.encoding import Packed, pack
from crossmir.sequences.strands import both_strands, reverse_complement
from crossmir.studies.detector.backgrounds import (
    FLANKS,
    GENOME_SAMPLES,
    INVERTED,
    OTHER_RNAS,
    PLANT_SOURCES,
    REPEAT_PAIRS,
    SINGLE_STRANDED,
)
from crossmir.studies.detector.genes import FLANK, PLACES

_BASES_AT_ONCE = 2_000_000
_MOST_SLIP = 5
_LEAST_MARGINS = {INVERTED: 12, REPEAT_PAIRS: 12, OTHER_RNAS: 0}
_PLANT_SHARE_OF_ANIMAL_DNA = 0.1


class GeneExamples(NamedTuple):
    """The stem-loops that pair the two arms of some genes."""

    examples: Examples
    genes: Rows
    """The label of each one's gene in the table of genes."""
    cuts: Rows
    """``[row, CUTS]``: the true positions in the packed codes, or ``NOWHERE``."""

    def take(self, rows: NDArray) -> GeneExamples:
        """Return some of the examples."""
        return GeneExamples(self.examples.take(rows), self.genes[rows], self.cuts[rows])


class Pool(NamedTuple):
    """The stem-loops of one source of background."""

    examples: Examples
    records: Rows
    """The label of each one's record in the table of backgrounds."""


def cut_genes(genes: pd.DataFrame, flanks: Sequence[int] | Rows) -> tuple[Packed, pd.DataFrame]:
    """Return the genes with these flanks, and their ``PLACES`` in the packed codes."""
    windows, places = pack(genes["window"]), genes[PLACES]
    offsets = windows.starts[:-1]
    pieces, shifts = with_flanks(
        windows, offsets + genes["start"].to_numpy(), offsets + genes["end"].to_numpy(), flanks
    )
    return pieces, places.where(places == NOWHERE, places.add(offsets + shifts, axis="index"))


def kingdom_numbers(genes: pd.DataFrame) -> Rows:
    """Return the number of each gene's kingdom."""
    return pd.Index(KINGDOMS).get_indexer(genes["kingdom"])


def rungs_of(examples: Examples, positions: Rows, sides: Sequence[int]) -> Rows:
    """Return the rung that holds each of ``positions[row, column]`` on the column's side, or ``NOWHERE``."""
    ladders = unroll(examples.packed, examples.stem_loops)
    rows = np.repeat(np.arange(len(positions)), np.diff(ladders.starts))
    rungs = np.full(positions.shape, NOWHERE)
    for column, side in enumerate(sides):
        held = np.flatnonzero(ladders.places[:, side] == positions[rows, column])
        rungs[rows[held], column] = held - ladders.starts[rows[held]]
    return np.where(positions == NOWHERE, NOWHERE, rungs)


def gene_examples(genes: pd.DataFrame, flanks: Sequence[int] | Rows, lengths_of: int) -> GeneExamples:
    """Return the stem-loops in which a gene's two ends face each other."""
    packed, places = cut_genes(genes, flanks)
    examples = examples_in(packed, kingdom_numbers(genes), lengths_of)
    own = places.iloc[examples.owners]
    first, last = rungs_of(examples, np.column_stack([own["start"], own["end"] - 1]), (0, 1)).T
    facing = (first != NOWHERE) & (last != NOWHERE) & (np.abs(last - OVERHANG - first) <= _MOST_SLIP)
    return GeneExamples(examples, own.index.to_numpy(), own[list(CUTS)].to_numpy()).take(facing)


def in_full_flanks(genes: pd.DataFrame, kingdom: int) -> GeneExamples:
    """Return a kingdom's genes as a scan of its genomes meets them."""
    own = genes[genes["flanked"] & (genes["kingdom"] == KINGDOMS[kingdom])]
    return gene_examples(own, (FLANK, FLANK), kingdom)


def in_short_flanks(genes: pd.DataFrame, kingdom: int, random: np.random.Generator) -> GeneExamples:
    """Return a kingdom's genes as users cut them: twice each if it has flanks to cut, or else once."""
    own = genes[genes["kingdom"] == KINGDOMS[kingdom]]
    own = pd.concat([own, own[own["flanked"]]])
    return gene_examples(own, short_flanks(len(own), random), PLANT)


def mirror_genes(genes: pd.DataFrame) -> pd.DataFrame:
    """Return the other strand of each gene, with its ends at the same distance from the loop."""
    lengths = genes["window"].str.len() + OVERHANG * genes["flanked"]
    return genes.assign(
        window=genes["window"].map(reverse_complement),
        start=lengths - genes["end"],
        end=np.minimum(lengths - genes["start"], genes["window"].str.len()),
        **dict.fromkeys(CUTS, NOWHERE),
    )


def _stem_loop_batches(packed: Packed, lengths_of: int, least_margin: float) -> Iterator[StemLoops]:
    edges = np.searchsorted(packed.starts, np.arange(0, len(packed.codes), _BASES_AT_ONCE))
    used = 0
    for first, last in zip(edges, [*edges[1:], len(packed.lengths)], strict=True):
        starts = packed.starts[first : last + 1]
        found = find_candidates(
            Packed(packed.codes[starts[0] : starts[-1]], starts - starts[0]), lengths_of, least_margin
        )
        yield StemLoops(
            found.starts + starts[0],
            found.ends + starts[0],
            found.margins,
            found.offsets + used,
            found.partners,
        )
        used += len(found.partners)


def fold_backgrounds(backgrounds: pd.DataFrame, seed: int) -> dict[str, Pool]:
    """Return the stable stem-loops of each source. Some in animal DNA are to be judged as plants'."""
    pools = {}
    for source, records in backgrounds.groupby("source"):
        packed, labels = pack(records["sequence"]), records.index.to_numpy()
        if source not in SINGLE_STRANDED:
            packed, labels = both_strands(packed), np.concatenate([labels, labels[::-1]])
        animal_dna = source in (FLANKS, *GENOME_SAMPLES) and source not in PLANT_SOURCES
        batches = _stem_loop_batches(
            packed, ANIMAL if animal_dna else PLANT, _LEAST_MARGINS.get(source, LEAST_MARGIN)
        )
        stem_loops = StemLoops(*map(np.concatenate, zip(*batches, strict=True)))
        plant_share = _PLANT_SHARE_OF_ANIMAL_DNA if animal_dna else 0.9 if source in PLANT_SOURCES else 0.45
        kingdoms = (generator(seed, "kingdoms", source).random(len(stem_loops.starts)) < plant_share).astype(
            np.int64
        )
        examples = Examples(
            packed, stem_loops, np.where(within_length(stem_loops, kingdoms), kingdoms, PLANT)
        )
        pools[source] = Pool(examples, labels[examples.owners])
    return pools
