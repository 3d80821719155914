"""A genome as pieces of bounded size that can be searched apart."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from crossmir.errors import DataError
from crossmir.parallel import chunked
from crossmir.sequences.fasta import stream_fasta

PIECE_BASES = 200_000


class Segment(NamedTuple):
    """Part of a contig. It owns the stem-loops that start in ``start:end``, and holds a margin too."""

    contig_number: int
    contig: str
    start: int
    end: int
    offset: int
    """Where ``sequence`` starts in the contig."""
    sequence: str


def cut_contig(number: int, name: str, parts: Iterable[str], margin: int, size: int) -> Iterator[Segment]:
    """Yield segments that together own all of a contig, which arrives in consecutive parts."""
    held, offset, start = "", 0, 0
    for part in parts:
        held += part
        while offset + len(held) >= start + size + margin:
            first = max(start - margin, 0)
            yield Segment(
                number,
                name,
                start,
                start + size,
                first,
                held[first - offset : start + size + margin - offset],
            )
            start += size
        spent = max(start - margin, 0) - offset
        held, offset = held[spent:], offset + spent
    yield Segment(number, name, start, offset + len(held), offset, held)


def _segments(genome: str | Path, margin: int, size: int) -> Iterator[Segment]:
    names = set()
    for header, parts in stream_fasta(genome):
        if not header.id or header.id in names:
            problem = f"is named {header.id[:80]!r} like an earlier one" if header.id else "has no name"
            raise DataError(
                f"{genome}: record {header.number} {problem}; coordinates need a name for each contig"
            )
        names.add(header.id)
        yield from cut_contig(header.number, header.id, parts, margin, size)


def genome_pieces(genome: str | Path, margin: int, size: int = PIECE_BASES) -> Iterator[list[Segment]]:
    """Yield the genome in pieces of about ``size`` bases: part of a long contig, or many short ones."""
    return chunked(_segments(genome, margin, size), lambda segment: len(segment.sequence) + 1, size)
