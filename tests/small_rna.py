"""Simulated small-RNA libraries."""

from functools import cache

from crossmir.datasets.bundled import MATURES
from crossmir.sequences.fasta import read_fasta


@cache
def _matures():
    return {record.id: record.sequence for record in read_fasta(MATURES)}


def mature(name):
    return _matures()[name]


def write_library(counts, path):
    """Write reads, given by sequence, as collapsed FASTA."""
    records = (
        f">seq{k}_x{count}\n{read.replace('U', 'T')}\n" for k, (read, count) in enumerate(counts.items())
    )
    path.write_text("".join(records))
    return path
