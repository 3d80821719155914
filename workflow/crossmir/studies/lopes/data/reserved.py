"""The bundled genes that FS5's motifs were mined from, which no study may draw on."""

from collections.abc import Iterable

from crossmir.datasets.bundled import cds_samples
from crossmir.datasets.families import shared_words
from crossmir.seeds import derive_seed
from crossmir.sequences.fasta import Record, read_fasta

RESERVED_FILES = tuple(cds_samples()[code] for code in ("hsa", "dme"))
"""The coding sequences that hold reserved genes."""


def is_reserved(record_id: str) -> bool:
    """Tell whether a gene is in the reserved tenth, by a hash of its id that no setting changes."""
    return derive_seed(0, "reserved", record_id) % 10 == 0


def without_reserved(windows: Iterable[Record]) -> list[Record]:
    """Drop the windows that share sequence with a reserved gene, which other sources hold under other ids."""
    genes = (gene for path in RESERVED_FILES for gene in read_fasta(path) if is_reserved(gene.id))
    reserved = {word for gene in genes for word in shared_words(gene.sequence)}
    return [window for window in windows if reserved.isdisjoint(shared_words(window.sequence))]
