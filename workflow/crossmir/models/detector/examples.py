"""The detector's training examples: precursors with varied ends, and negatives of many kinds."""

from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from crossmir.datasets.ends import core_spans
from crossmir.models.detector import decoys
from crossmir.models.detector.variation import vary_ends
from crossmir.seeds import derive_seed, generator
from crossmir.sequences.fasta import Record

PRECURSOR, VARIED = "precursor", "precursor with varied ends"
GENOMIC, CHANCE = "genomic stem-loop", "stem-loop in shuffles"

COUNTS = {
    GENOMIC: 0.9,
    "genomic window": 0.1,
    "CDS hairpin": 0.3,
    "CDS stem-loop": 0.3,
    "CDS window": 0.1,
    "other RNA": 0.15,
    "stem-loop in other RNA": 0.1,
    CHANCE: 0.6,
    "shuffled precursor": 0.2,
    "random": 0.1,
    "repeat": 0.15,
}
"""The most negatives of each kind, for each positive row."""

_SHARED_WORD, _WORD_STEP = 30, 10
_SHORTEST_GENE = 300
_SPARE = 3  # candidates made for each one kept, so that matching has a choice


def gene_sample(genes: Iterable[Record], bases: int, seed: int) -> list[Record]:
    """Return random genes of up to this many bases in all, none sharing 40 bases with another.

    Isoforms and copies would otherwise put the same hairpin on both sides of a split. Each gene is its own
    group.
    """
    sample, seen = [], set[str]()
    for gene in sorted(genes, key=lambda gene: (derive_seed(seed, gene.id), gene.sequence)):
        words = [
            gene.sequence[start : start + _SHARED_WORD] for start in range(len(gene.sequence) - _SHARED_WORD)
        ]
        if len(gene.sequence) <= bases and seen.isdisjoint(words):
            seen.update(words[::_WORD_STEP])
            sample.append(gene._replace(description=f"gene {derive_seed(seed, gene.sequence)}"))
            bases -= len(gene.sequence)
        if bases < _SHORTEST_GENE:
            break
    return sample


def positive_examples(
    precursors: pd.DataFrame, matures: Iterable[Iterable[str]], copies: int, seed: int
) -> pd.DataFrame:
    """Return each precursor (``id``, ``group``, ``sequence``), and ``copies`` of it with other ends."""
    sequences = precursors["sequence"].tolist()
    cores = core_spans(sequences, matures)
    varied = (
        precursors.assign(kind=VARIED, sequence=vary_ends(sequences, cores, generator(seed, "ends", copy)))
        for copy in range(copies)
    )
    rows = pd.concat([precursors.assign(kind=PRECURSOR), *varied], ignore_index=True)
    return rows.drop_duplicates("sequence", ignore_index=True).assign(real=True, represents=1.0)


def negative_examples(
    positives: pd.DataFrame,
    seed: int,
    *,
    cds: Sequence[Record] = (),
    genomes: Sequence[Record] = (),
    other_rnas: Sequence[Record] = (),
) -> pd.DataFrame:
    """Return negatives like the positives in length and G + C. A source record's description is its group.

    Made-up sequences and unfiltered windows are always among them: a model that saw only hairpins would take
    anything else, such as poly-A, for a precursor.
    """
    random = generator(seed, "negatives")
    lengths = positives["sequence"].str.len().to_numpy()

    def like_positives(kind: str, spare: int = _SPARE) -> np.ndarray:
        return random.choice(lengths, round(spare * COUNTS[kind] * len(positives)))

    backgrounds = positives[positives["kind"] == PRECURSOR]
    pools = [
        decoys.stem_loops(
            CHANCE, decoys.shuffled_backgrounds(backgrounds, derive_seed(seed, CHANCE)), random
        ),
        decoys.shuffled(positives, derive_seed(seed, "shuffled")),
        decoys.random_sequences(like_positives("random"), random),
        decoys.repeats(like_positives("repeat", spare=1), random),  # no choice, or matching would drop poly-A
    ]
    if cds:
        pools += [
            decoys.filtered_windows("CDS hairpin", cds, like_positives("CDS hairpin", 2 * _SPARE), random),
            decoys.stem_loops("CDS stem-loop", cds, random),
            decoys.windows("CDS window", cds, like_positives("CDS window"), random),
        ]
    if genomes:
        pools += [
            decoys.stem_loops(GENOMIC, genomes, random),
            decoys.windows("genomic window", genomes, like_positives("genomic window"), random),
        ]
    if other_rnas:
        pools += [
            decoys.whole_records("other RNA", other_rnas),
            decoys.stem_loops("stem-loop in other RNA", other_rnas, random),
        ]
    drawn = [
        decoys.matched(pool, positives, round(COUNTS[pool["kind"].iloc[0]] * len(positives)), random)
        for pool in pools
        if len(pool)
    ]
    negatives = pd.concat(drawn, ignore_index=True).drop_duplicates("sequence")
    return negatives[~negatives["sequence"].isin(positives["sequence"])].assign(real=False)
