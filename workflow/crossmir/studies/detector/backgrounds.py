"""Sequences without miRNA genes: genomes, the flanks of known hairpins, other RNAs and repeats."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from crossmir.datasets.decoys import inverted_repeat, mask_known, repeat_sequence, satellite
from crossmir.datasets.genes import longest_of_each_gene
from crossmir.datasets.reference import Reference
from crossmir.datasets.taxonomy import species_code
from crossmir.seeds import generator
from crossmir.sequences.encoding import pack
from crossmir.sequences.fasta import Record, stream_fasta
from crossmir.sequences.strands import reverse_complement
from crossmir.sequences.words import NO_WORD, word_codes
from crossmir.studies.detector.folds import HELD_OUT_CLADES, within
from crossmir.studies.detector.genes import CURATED, Window

FLANKS, CDS, OTHER_RNAS, TRANSPOSONS = "flanks", "plant CDS", "other RNAs", "transposons"
INVERTED, TANDEM, REPEAT_PAIRS = "inverted repeats", "tandem repeats", "pairs of a genome's repeats"
SINGLE_STRANDED = CDS, OTHER_RNAS, INVERTED, TANDEM, REPEAT_PAIRS


class Sample(NamedTuple):
    """Blocks spread evenly over some contigs of a genome, or over all."""

    genome: str
    code: str
    megabases: float
    contigs: tuple[str, ...] = ()


GENOME_SAMPLES = {
    "human": Sample("human", "hsa", 9),
    "fly": Sample("fly", "dme", 7),
    "worm_I": Sample("worm", "cel", 4, ("CHROMOSOME_I",)),
    "worm_II": Sample("worm", "cel", 5, ("CHROMOSOME_II",)),
    "beetle": Sample("beetle", "tca", 2.5),
    "arabidopsis": Sample("arabidopsis", "ath", 4),
    "arabidopsis_pieces": Sample("arabidopsis_pieces", "ath", 1, ("Chr2", "Chr3", "Chr4", "Chr5")),
}
PLANT_SOURCES = "arabidopsis", "arabidopsis_pieces", CDS

_BLOCK = 20_000
_SHORTEST_FLANK = 200
_LONGEST_RECORD = 3000
_GENES_PER_SPECIES = 300
_MADE_UP = 8000
_REPEAT_WORD = 18
_PAIRS_PER_BLOCK = 20
_MADE_UP_FLANK = 50


def _rows(source: str, sequences: Iterable[str], **columns: str | list[str]) -> pd.DataFrame:
    labels = {"group": "", "species": "", "taxon": ""} | columns
    return pd.DataFrame({"sequence": list(sequences)}).assign(source=source, **labels).astype("str")


def genome_blocks(
    path: str | Path, sample: Sample, hairpins: Collection[str], genes: Iterable[str]
) -> list[str]:
    """Return a sample's blocks, with N in place of the species' own hairpins and of whatever is like a gene.

    Only exact copies of the hairpins go. Some are repeats, whose other copies a detector must reject.
    """
    contigs = (
        "".join(parts) for header, parts in stream_fasta(path) if header.id in (sample.contigs or [header.id])
    )
    blocks = [text[start : start + _BLOCK] for text in contigs for start in range(0, len(text), _BLOCK)]
    blocks = [block for block in blocks if block.count("N") < len(block) / 10]
    count = min(len(blocks), round(sample.megabases * 1e6 / _BLOCK))
    text = " ".join(blocks[k] for k in np.linspace(0, len(blocks) - 1, count).astype(int))
    for hairpin in hairpins:
        for strand in hairpin, reverse_complement(hairpin):
            text = text.replace(strand, "N" * len(strand))
    return mask_known(text.split(), genes)


def repeat_pairs(blocks: list[str], count: int, random: np.random.Generator) -> list[str]:
    """Return hairpins of two copies of a repeat, as a genome has where two have landed back to back.

    A sample of a genome holds few such places, but a whole mammal holds hundreds of thousands.
    """
    text = "".join(blocks)
    words = word_codes(pack([text]), _REPEAT_WORD)
    places = random.permutation(np.flatnonzero(words != NO_WORD))
    places = places[np.argsort(words[places], kind="stable")]
    firsts, seconds = places[:-1], places[1:]
    copies = np.flatnonzero((words[firsts] == words[seconds]) & (np.abs(firsts - seconds) > _BLOCK))
    hairpins = []
    for pair in random.permutation(copies)[:count]:
        stem, apex, loop = random.integers((25, 0, 0), (100, 30, 30))
        flanks = [text[at : at + _MADE_UP_FLANK] for at in random.integers(len(text), size=2)]
        five, three = (
            text[max(at + apex - stem, 0) : at + apex + more]
            for at, more in ((firsts[pair], loop), (seconds[pair], 0))
        )
        hairpin = flanks[0] + five + reverse_complement(three) + flanks[1]
        hairpins.append(hairpin if random.random() < 0.5 else reverse_complement(hairpin))
    return hairpins


def _flanks(windows: Mapping[str, Window], known: Iterable[str]) -> pd.DataFrame:
    species = {
        flank: species_code(name)
        for name, (sequence, start, end) in windows.items()
        for flank in (sequence[:start], sequence[end:])
        if len(flank) >= _SHORTEST_FLANK
    }
    codes = list(species.values())
    return _rows(FLANKS, mask_known(list(species), known), species=codes, taxon=codes)


def _made_up(count: int, seed: int) -> Iterator[pd.DataFrame]:
    random = generator(seed, "made-up repeats")
    decays = random.choice([0, 0.01, 0.03, 0.05, 0.08], count)
    yield _rows(INVERTED, (inverted_repeat(decay, _MADE_UP_FLANK, random) for decay in decays))
    tandem = (
        satellite(random) if number % 2 else repeat_sequence(int(random.integers(50, 200)), random)[1]
        for number in range(count)
    )
    yield _rows(TANDEM, tandem)


def collect_backgrounds(
    genes: pd.DataFrame,
    mirbase: Reference,
    windows: Mapping[str, Window],
    genomes: Mapping[str, str | Path],
    cds: Mapping[str, Iterable[Record]],
    other_rnas: Iterable[Record],
    transposons: Iterable[Record],
    seed: int,
    made_up: int = _MADE_UP,
) -> pd.DataFrame:
    """Return ``source`` and ``sequence``, with the ``group``, ``species`` and ``taxon`` that folds go by."""
    curated = [gene.window[gene.start : gene.end] for gene in genes[genes["role"] == CURATED].itertuples()]
    hairpins = mirbase.hairpins
    known = [*curated, *hairpins["sequence"]]
    parts = [_flanks(windows, known), *_made_up(made_up, seed)]
    for name, sample in GENOME_SAMPLES.items():
        own = hairpins.loc[hairpins["species"] == sample.code, "sequence"]
        blocks = genome_blocks(genomes[sample.genome], sample, own, curated)
        pairs = repeat_pairs(blocks, _PAIRS_PER_BLOCK * len(blocks), generator(seed, "repeat pairs", name))
        parts += [_rows(name, blocks, taxon=sample.code), _rows(REPEAT_PAIRS, pairs, taxon=sample.code)]
    for code, records in cds.items():
        sequences = sorted({record.sequence[:_LONGEST_RECORD] for record in longest_of_each_gene(records)})
        chosen = generator(seed, "genes", code).permutation(len(sequences))[:_GENES_PER_SPECIES]
        parts.append(_rows(CDS, mask_known([sequences[k] for k in chosen], known), species=code, taxon=code))
    rnas = [
        rna
        for rna in other_rnas
        if "SHARES_24MER" not in rna.description and len(rna.sequence) <= _LONGEST_RECORD
    ]
    parts.append(
        _rows(OTHER_RNAS, (rna.sequence for rna in rnas), group=[rna.description.split()[0] for rna in rnas])
    )
    elements = list(transposons)
    parts.append(
        _rows(
            TRANSPOSONS,
            (one.sequence[:_LONGEST_RECORD] for one in elements),
            group=[one.id for one in elements],
        )
    )
    return pd.concat(parts, ignore_index=True)


def graft_donors(backgrounds: pd.DataFrame) -> list[str]:
    """Return flanks that any model may see: unmasked ones from outside all the clades that are tested."""
    flanks = backgrounds[(backgrounds["source"] == FLANKS) & ~backgrounds["sequence"].str.contains("N")]
    return flanks.loc[~within(flanks["taxon"], set().union(*HELD_OUT_CLADES.values())), "sequence"].tolist()
