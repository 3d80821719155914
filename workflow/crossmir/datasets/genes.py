"""One coding sequence for each gene, so that a gene of many isoforms is drawn no more often than another."""

import logging
import re
from collections.abc import Iterable

from crossmir.sequences.fasta import Record

# The surest first, since two genes can share a symbol.
_GENE_TAGS = (
    re.compile(r"(?:^|\s)gene:(\S+)"),  # Ensembl
    re.compile(r"\b(GeneID[:=]\d+)"),  # NCBI, as are the next two
    re.compile(r"\[locus_tag=([^\]]+)\]"),
    re.compile(r"\[gene=([^\]]+)\]"),
    re.compile(r"(?:^|\s)gene=(\S+)"),  # gffread and WormBase
)

log = logging.getLogger(__name__)


def gene_name(description: str) -> str | None:
    """Return the gene that the rest of a FASTA header names, if any.

    >>> gene_name("cds chromosome:GRCh38:13:1:9:-1 gene:ENSG00000027001.10 gene_biotype:protein_coding")
    'ENSG00000027001.10'
    """
    return next((match[1] for tag in _GENE_TAGS if (match := tag.search(description))), None)


def longest_of_each_gene(records: Iterable[Record]) -> list[Record]:
    """Return each gene's longest record, whatever their order. A record that names no gene is its own."""
    longest: dict[str | int, Record] = {}
    count = 0
    for count, record in enumerate(records, 1):
        gene = gene_name(record.description) or count
        longest[gene] = max(longest.get(gene, record), record, key=lambda cds: (len(cds.sequence), cds))
    log.info("%d coding sequences belong to %d genes; the longest of each is used", count, len(longest))
    return list(longest.values())
