"""What users bring besides precursors: a genome's own stem-loops, and RNAs of other kinds."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from crossmir.datasets.reference import load_reference
from crossmir.datasets.taxonomy import species_code
from crossmir.models.detector.judge import Judge
from crossmir.models.detector.model import Detector
from crossmir.models.detector.reading import LEAST_MARGIN, find_candidates
from crossmir.models.genome.loci import rank_loci
from crossmir.models.genome.pieces import Segment
from crossmir.models.genome.search import genome_judge, search_piece, strands_of
from crossmir.models.origin.references import MAX_LENGTH, MIN_LENGTH
from crossmir.sequences.encoding import cut_out, unpack
from crossmir.sequences.fasta import Record
from crossmir.studies.detector.backgrounds import Sample, genome_blocks

STEM_LOOPS, LOCI, TRNAS, OTHER_RNAS = "stable stem-loops", "loci of a scan", "tRNAs", "other RNAs"

GENOME_SAMPLES = (
    Sample("human", "hsa", 5),
    Sample("fly", "dme", 2),
    Sample("worm", "cel", 2),
    Sample("beetle", "tca", 1.5),
    Sample("arabidopsis", "ath", 1.5),
)

_BLOCKS_AT_ONCE = 10


def genome_rows(
    genomes: Mapping[str, str | Path], hairpins: Sequence[Record], genes: Sequence[str], detector: Detector
) -> Iterator[pd.DataFrame]:
    """Yield stem-loops and loci from samples of genomes, less their own hairpins and all curated genes."""
    for sample in GENOME_SAMPLES:
        own = {hairpin.sequence for hairpin in hairpins if species_code(hairpin.id) == sample.code}
        blocks = genome_blocks(genomes[sample.genome], sample, sorted(own), genes)
        judge = genome_judge(detector, load_reference(species=sample.code))
        yield from block_rows(blocks, sample.code, judge)


def block_rows(blocks: Sequence[str], species: str, judge: Judge) -> Iterator[pd.DataFrame]:
    """Yield ``kind``, ``species``, ``group`` (the block) and ``sequence``, for the DNA of one species."""
    segments = [Segment(k, f"{species} {k}", 0, len(block), 0, block) for k, block in enumerate(blocks)]
    pieces = [segments[first : first + _BLOCKS_AT_ONCE] for first in range(0, len(blocks), _BLOCKS_AT_ONCE)]
    for piece in pieces:
        strands = strands_of(piece)
        found = find_candidates(strands, max(judge.kingdoms), LEAST_MARGIN)
        names = np.array([segment.contig for segment in [*piece, *piece[::-1]]])
        sequences = unpack(cut_out(strands.codes, found.starts, found.ends))
        yield _rows(STEM_LOOPS, species, names[strands.owners(found.starts)], sequences)
    loci = rank_loci((search_piece(piece, judge) for piece in pieces), judge)
    yield _rows(LOCI, species, loci["contig"], loci["sequence"])


def rfam_rows(rnas: Iterable[Record]) -> pd.DataFrame:
    """Return the same columns for Rfam's seeds. A group is a family, but each tRNA is its own."""
    rnas = list(rnas)
    families = [rna.description.split()[1] for rna in rnas]
    is_trna = np.array([family.startswith("tRNA") for family in families])
    groups = np.where(is_trna, [rna.id for rna in rnas], families)
    return _rows(np.where(is_trna, TRNAS, OTHER_RNAS), "", groups, [rna.sequence for rna in rnas])


def _rows(
    kind: str | np.ndarray, species: str, groups: Iterable[str], sequences: Iterable[str]
) -> pd.DataFrame:
    columns = {"kind": kind, "species": species, "group": list(groups), "sequence": list(sequences)}
    table = pd.DataFrame(columns).astype("str")
    return table[table["sequence"].str.len().between(MIN_LENGTH, MAX_LENGTH)]
