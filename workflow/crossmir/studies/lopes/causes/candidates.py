"""A genome's stem-loops and its known genes, found, cut and filtered alike."""

import heapq
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from crossmir.datasets.families import SHARED_WORD, shared_words
from crossmir.datasets.filters import Filters, passed_filters
from crossmir.errors import DataError
from crossmir.folding.stem_loops import find_stem_loops
from crossmir.models.detector.reading import ANIMAL, LEAST_MARGIN, LENGTH_CLASSES, PLANT
from crossmir.sequences.encoding import Packed, cut_out, pack, unpack
from crossmir.sequences.fasta import stream_fasta
from crossmir.sequences.strands import both_strands, reverse_complement
from crossmir.sequences.words import word_codes

CUTS = ("at a hairpin's length", "at the stem's ends")
"""The first is a window on the stem-loop, as long as a random real hairpin, like the study's negatives."""
BLOCK = 10_000
FLANK = 500

_BASES_AT_ONCE = 1_000_000


class Survey(NamedTuple):
    """Parts of a genome. Each has ``FLANK`` bases on either side, which are N past the end of a contig."""

    genes: list[str]
    """Every known gene, on its own strand."""
    blocks: list[str]
    """A random sample, in random order."""
    all_blocks: int
    megabases: float


def _contigs(genome: str | Path) -> Iterator[str]:
    return ("".join(["N" * FLANK, *pieces, "N" * FLANK]) for _, pieces in stream_fasta(genome))


def _block_starts(contig: str) -> range:
    return range(0, len(contig) - 2 * FLANK, BLOCK)


def _copies(contig: str, by_first_word: dict[int, list[tuple[str, bool]]]) -> Iterator[tuple[bool, int, int]]:
    """Yield the strand, start and end of each exact copy of a sought sequence."""
    for offset in range(0, len(contig), _BASES_AT_ONCE):
        words = word_codes(pack([contig[offset : offset + _BASES_AT_ONCE + SHARED_WORD - 1]]), SHARED_WORD)
        for last in np.flatnonzero(pd.Series(words).isin(by_first_word)).tolist():
            start = offset + last + 1 - SHARED_WORD
            for sequence, reverse in by_first_word[words[last]]:
                if contig.startswith(sequence, start):
                    yield reverse, start, start + len(sequence)


def survey_genome(
    genome: str | Path, known: Collection[str], blocks: int, random: np.random.Generator
) -> Survey:
    """Find every copy of a known hairpin, counting those that overlap on a strand once, and sample blocks."""
    by_first_word = defaultdict(list)
    for hairpin in known:
        for sequence, reverse in (hairpin, False), (reverse_complement(hairpin), True):
            word = word_codes(pack([sequence[:SHARED_WORD]]), SHARED_WORD)[-1]
            if word >= 0:
                by_first_word[word].append((sequence, reverse))
    genes, all_blocks, bases = [], 0, 0
    for contig in _contigs(genome):
        all_blocks += len(_block_starts(contig))
        bases += len(contig) - contig.count("N")
        last_end = {False: 0, True: 0}
        for reverse, start, end in sorted(_copies(contig, by_first_word)):
            if start >= last_end[reverse]:
                window = contig[start - FLANK : end + FLANK]
                genes.append(reverse_complement(window) if reverse else window)
                last_end[reverse] = end
    if not genes:
        raise DataError(
            f"{genome}: it holds no known hairpin of the species; check lopes.stem_loops.genomes."
        )
    every_block = (
        contig[start : start + BLOCK + 2 * FLANK]
        for contig in _contigs(genome)
        for start in _block_starts(contig)
    )
    sampled = heapq.nsmallest(blocks, every_block, key=lambda _: random.random())
    return Survey(genes, sampled, all_blocks, bases / 1e6)


def _stem_loops(
    parts: Packed, kingdom: str, lengths: Sequence[int], random: np.random.Generator
) -> pd.DataFrame:
    """Return the stem-loops centred between the flanks: their ``part``, ``margin`` and each of ``CUTS``."""
    bounds = LENGTH_CLASSES[PLANT if kingdom == "plant" else ANIMAL]
    found = find_stem_loops(parts, (bounds[0], bounds[-1]), LEAST_MARGIN)
    centres = (found.starts + found.ends) // 2
    owners = parts.owners(centres)
    first, past = parts.starts[owners], parts.starts[owners + 1]
    drawn = np.minimum(random.choice(lengths, len(centres)), 2 * FLANK)
    windows = np.maximum(centres - drawn // 2, first), np.minimum(centres - drawn // 2 + drawn, past)
    cuts = (unpack(cut_out(parts.codes, *ends)) for ends in (windows, (found.starts, found.ends)))
    table = pd.DataFrame({"part": owners, "margin": found.margins, **dict(zip(CUTS, cuts, strict=True))})
    return table[(first + FLANK <= centres) & (centres < past - FLANK)]


def collect_candidates(
    survey: Survey,
    known: Collection[str],
    kingdom: str,
    lengths: Sequence[int],
    filters: Filters,
    random: np.random.Generator,
) -> pd.DataFrame:
    """Return the ``sequence`` of each ``cut`` that passes the study's filters.

    A gene is ``real``, and stands as its most stable stem-loop; ``part`` is its number, or else the block's.
    A block's stem-loop is left out if it shares a 30-mer with a known hairpin, on either strand.
    """
    genes = _stem_loops(pack(survey.genes), kingdom, lengths, random)
    genes = genes.sort_values("margin", kind="stable").drop_duplicates("part", keep="last")
    others = _stem_loops(both_strands(pack(survey.blocks)), kingdom, lengths, random)
    others["part"] = np.minimum(others["part"], 2 * len(survey.blocks) - 1 - others["part"])
    words = {word for hairpin in known for word in shared_words(f"{hairpin} {reverse_complement(hairpin)}")}
    unknown = others[list(CUTS)].map(lambda sequence: words.isdisjoint(shared_words(sequence)))
    candidates = pd.concat([genes.assign(real=True), others[unknown.all(axis="columns")].assign(real=False)])
    candidates = candidates.melt(["real", "part"], list(CUTS), "cut", "sequence")
    passes = passed_filters(candidates["sequence"].tolist(), filters).all(axis="columns")
    return candidates[passes].reset_index(drop=True)
