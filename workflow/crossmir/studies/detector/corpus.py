"""The examples behind the shipped detector, from miRBase 21 and public genomes, genes and other RNAs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
import pandas as pd

from crossmir.datasets.families import assign_families, name_family
from crossmir.datasets.taxonomy import species_code
from crossmir.models.detector.decoys import mask_known
from crossmir.models.detector.examples import gene_sample, negative_examples, positive_examples
from crossmir.models.detector.model import MAX_LENGTH, MIN_LENGTH
from crossmir.seeds import derive_seed
from crossmir.sequences.cluster import cluster_by_identity
from crossmir.sequences.fasta import Record
from crossmir.sequences.letters import count_ambiguous
from crossmir.sequences.strands import reverse_complement

LONGEST_EXAMPLE = 600
"""The few longer precursors would cost more time than they teach."""

_GENOME_BLOCK = 20_000
_CDS_BASES = 150_000
_RNAS_PER_FAMILY = 40


def _usable(record: Record, longest: int) -> bool:
    return MIN_LENGTH <= len(record.sequence) <= longest and not count_ambiguous(record.sequence)


def group_precursors(
    release21: Sequence[Record], outside: Mapping[str, Iterable[Record]], identity: float = 0.9
) -> pd.DataFrame:
    """Return ``id``, ``source``, ``group`` (the family) and ``sequence`` of training and test precursors.

    Release 21 gives one hairpin for each cluster of this identity. The ``outside`` sets are for testing, and
    give whatever release 21 lacks; they share the families, so that a test can choose a model that never saw
    one.
    """
    usable = [record for record in release21 if _usable(record, LONGEST_EXAMPLE)]
    centres = np.unique(cluster_by_identity([record.sequence for record in usable], identity))
    rows = [(usable[centre].id, "miRBase 21", usable[centre].sequence) for centre in centres]
    names, sequences = {record.id for record in release21}, {record.sequence for record in release21}
    for source, records in outside.items():
        new = (record for record in records if record.id not in names and record.sequence not in sequences)
        rows += [(record.id, source, record.sequence) for record in new if _usable(record, MAX_LENGTH)]
    table = pd.DataFrame(rows, columns=["id", "source", "sequence"]).drop_duplicates(["source", "sequence"])
    families = assign_families(table["id"].tolist(), table["sequence"].tolist())
    return table.assign(group=[f"family {number}" for number in families]).reset_index(drop=True)


def _matures_of(ids: Iterable[str], matures: Iterable[Record]) -> list[list[str]]:
    """Return the matures that share each hairpin's species and number; only its own will be found in it."""

    def key(name: str) -> tuple[str, str]:
        return species_code(name), (name_family(name.replace("miR", "MIR")) or name).lower().replace("-", "")

    by_key = defaultdict(list)
    for mature in matures:
        by_key[key(mature.id)].append(mature.sequence)
    return [by_key[key(name)] for name in ids]


def _genome_blocks(species: str, genome: Iterable[Record]) -> Iterator[Record]:
    for contig in genome:
        for start in range(0, len(contig.sequence), _GENOME_BLOCK):
            block, name = contig.sequence[start : start + _GENOME_BLOCK], f"{species}-{contig.id}:{start}"
            yield Record(f"{name}+", name, block)
            yield Record(f"{name}-", name, reverse_complement(block))


def _rna_sample(rnas: Iterable[Record], seed: int) -> Iterator[Record]:
    taken: dict[str, int] = defaultdict(int)
    for rna in sorted(rnas, key=lambda rna: derive_seed(seed, rna.id)):
        family = rna.description.split()[-1]
        if _usable(rna, LONGEST_EXAMPLE) and taken[family] < _RNAS_PER_FAMILY:
            taken[family] += 1
            yield Record(f"rfam-{rna.id}", family, rna.sequence)


def collect_examples(
    precursors: pd.DataFrame,
    matures: Iterable[Record],
    known: Iterable[Record],
    cds: Mapping[str, Iterable[Record]],
    genomes: Mapping[str, Iterable[Record]],
    other_rnas: Iterable[Record],
    seed: int,
) -> pd.DataFrame:
    """Return all examples, each id led by its species' code. No negative lies near a ``known`` precursor."""
    training = precursors.query("source == 'miRBase 21'").drop(columns="source")
    positives = positive_examples(training, _matures_of(training["id"], matures), 1, seed)
    sources = {
        "cds": [
            gene._replace(id=f"{species}-{gene.id}")
            for species, genes in cds.items()
            for gene in gene_sample(genes, _CDS_BASES, seed)
        ],
        "genomes": [
            block for species, genome in genomes.items() for block in _genome_blocks(species, genome)
        ],
        "other_rnas": list(_rna_sample(other_rnas, seed)),
    }
    masked = iter(mask_known([r for rows in sources.values() for r in rows], (r.sequence for r in known)))
    sources = {name: [next(masked) for _ in records] for name, records in sources.items()}
    return pd.concat([positives, negative_examples(positives, seed, **sources)], ignore_index=True)
