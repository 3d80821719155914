"""Piles of reads on genes and on what is no gene, from outside the three chromosomes that test."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from crossmir.models.detector.judge import Judge
from crossmir.models.detector.precursors import locate
from crossmir.models.genome.anchors import find_read_anchors, judge_anchors, place_hits
from crossmir.models.genome.pieces import Segment, genome_pieces
from crossmir.models.genome.piles import FEWEST_READS, find_piles, profile_reads
from crossmir.models.genome.read_mapping import map_libraries
from crossmir.models.genome.search import strands_of
from crossmir.reads.libraries import Libraries
from crossmir.seeds import generator
from crossmir.sequences.encoding import pack
from crossmir.sequences.fasta import Record
from crossmir.sequences.strands import reverse_complement
from crossmir.sequences.words import NO_WORD, word_codes
from crossmir.studies.detector.genes import FLANK, Window
from crossmir.studies.genome.scoring import overlaps

_TELLING_WORD = 30
_MARGIN = 1000
_PIECE_BASES = 4_000_000
_FALSE_PILES = {"flanks": 5, "dna": 30}
"""How many of a whole genome's a false pile in such a sample is taken to stand for."""


class Ground(NamedTuple):
    """Sequence that reads are mapped to, with its ``genes``, and ``entries`` that may or may not be genes."""

    pieces: list[list[Segment]]
    genes: pd.DataFrame
    entries: pd.DataFrame


def read_pieces(genome: str | Path) -> list[list[Segment]]:
    """Return a small genome, to be searched several times."""
    return list(genome_pieces(genome, _MARGIN, _PIECE_BASES))


def absent_from(chromosome: str | Path, records: Sequence[Record]) -> list[Record]:
    """Drop the records that may come from a chromosome: those whose first and last bases both lie in it."""
    ends = [
        end
        for record in records
        for strand in (record.sequence, reverse_complement(record.sequence))
        for end in (strand[:_TELLING_WORD], strand[-_TELLING_WORD:])
    ]
    words = word_codes(pack(end.ljust(_TELLING_WORD, "N") for end in ends), _TELLING_WORD)
    words = words[_TELLING_WORD - 1 :: _TELLING_WORD]
    found = np.zeros(len(words), bool)
    for piece in genome_pieces(chromosome, _TELLING_WORD, _PIECE_BASES):
        held = pd.Series(word_codes(pack(segment.sequence for segment in piece), _TELLING_WORD))
        found |= np.isin(words, held[held.isin(words[words != NO_WORD])])
    present = found[0::4] & found[1::4] | found[2::4] & found[3::4]
    return [record for record, drop in zip(records, present, strict=True) if not drop]


def _find_loci(contigs: Mapping[str, str], sequences: Iterable[str]) -> pd.DataFrame:
    loci = [
        (name, start, start + len(sequence), strand)
        for sequence in sorted(set(sequences))
        for strand, sought in (("+", sequence), ("-", reverse_complement(sequence)))
        for name, text in contigs.items()
        if (start := text.find(sought)) >= 0
    ]
    return pd.DataFrame(loci, columns=["contig", "start", "end", "strand"])


def stand_in_genome(
    windows: Iterable[Window], dna: Iterable[Record], rnas: Iterable[Record], genes: Iterable[str], seed: int
) -> Ground:
    """Join a species' hairpins in their flanks, some of its DNA, and other RNAs in random flanks.

    A contig's name starts with its kind. A hairpin that an earlier window holds gets none of its own, or the
    reads of a cluster would seem to have many places.
    """
    loci: list[str] = []
    hairpins = []
    for sequence, start, end in windows:
        hairpins.append(sequence[start:end])
        if not any(hairpins[-1] in earlier for earlier in loci):
            loci.append(sequence)
    random = generator(seed, "flanks of other RNAs")

    def flank() -> str:
        return "".join(random.choice(list("ACGU"), FLANK))

    contigs = {f"flanks {number}": sequence for number, sequence in enumerate(loci)}
    contigs |= {f"dna {record.id}": record.sequence for record in dna}
    known = _find_loci(contigs, genes), _find_loci(contigs, hairpins)
    contigs |= {f"rna {number}": flank() + rna.sequence + flank() for number, rna in enumerate(rnas)}
    segments = [
        Segment(number, name, 0, len(text), 0, text) for number, (name, text) in enumerate(contigs.items())
    ]
    return Ground([segments], *known)


def collect_piles(ground: Ground, libraries: Libraries, judge: Judge) -> pd.DataFrame:
    """Return the measures of each gene's pile, which is ``real``, and of each pile away from all entries.

    Of the stem-loops that hold a pile, that counts whose shape and cut suit it best.
    """
    mapping, kingdom = map_libraries(ground.pieces, libraries, 1), max(judge.kingdoms)
    parts: list[pd.DataFrame] = []
    for piece in ground.pieces:
        strands = strands_of(piece)
        windows, verdicts = judge_anchors(strands, judge, find_read_anchors(piece, strands, mapping, kingdom))
        piles = find_piles(verdicts, profile_reads(mapping, windows.packed, kingdom))
        spans = locate(verdicts, piles.sites, piles.pins)[["start", "end"]]
        measures = piles.measures.join(spans).assign(guide=piles.guides, piece=len(parts))
        parts.append(place_hits(measures, windows, piece, strands))
    piles = pd.concat(parts, ignore_index=True)
    piles = piles[piles["guide_reads"] >= FEWEST_READS]
    piles = piles.iloc[np.argsort(-(piles["structure"] + piles["cut_chance"]), kind="stable")]
    piles = piles.drop_duplicates(["piece", "guide"]).drop(columns=["piece", "guide"])
    on_genes = overlaps(piles, ground.genes)
    real = np.zeros(len(piles), bool)
    real[on_genes.argmax(axis=0)[on_genes.any(axis=0)]] = True
    near_known = overlaps(piles, pd.concat([ground.genes, ground.entries]), stranded=False).any(axis=1)
    stands_for = piles["contig"].str.split(" ").str[0].map(_FALSE_PILES).fillna(1)
    return (
        piles.assign(real=real, stands_for=stands_for)[real | ~near_known].sort_index().reset_index(drop=True)
    )


def collect_chance_piles(ground: Ground, libraries: Libraries, judge: Judge, scale: float) -> pd.DataFrame:
    """Return the false piles of another species' reads, whose own genome is ``scale`` times as large."""
    piles = collect_piles(ground, libraries, judge)
    return piles[~piles["real"]].assign(stands_for=scale)
