"""Stretches of a genome, and how their sequences are cut out of it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from crossmir.errors import DataError
from crossmir.sequences.fasta import Record, stream_fasta
from crossmir.sequences.noted import NotedRecord
from crossmir.sequences.strands import reverse_complement


class Region(NamedTuple):
    """A stretch of a contig, 0-based and half-open, on strand ``+``, ``-`` or ``.`` (unknown)."""

    id: str
    contig: str
    start: int
    end: int
    strand: str

    @property
    def length(self) -> int:
        """The number of bases."""
        return self.end - self.start

    @property
    def location(self) -> str:
        """The place as genome browsers write it, 1-based and inclusive.

        >>> Region("a", "chr1", 0, 80, "-").location
        'chr1:1-80(-)'
        """
        return f"{self.contig}:{self.start + 1}-{self.end}" + (
            "" if self.strand == "." else f"({self.strand})"
        )


class _Genome(NamedTuple):
    """What one pass over a genome keeps, which is only what concerns the regions."""

    forward: dict[Region, str]
    lengths: dict[str, int]
    spellings: dict[str, str]  # the genome's own name for a bare name
    first_contig: str


def cut_regions(
    regions: Iterable[Region], genome_path: str | Path, max_length: int = 10_000
) -> Iterator[Record]:
    """Return a record for each region, in order, reading the genome once without holding it.

    A region that is not in the genome, or is longer than ``max_length``, gives a :class:`NotedRecord` with no
    sequence; one without a strand gives a :class:`NotedRecord` of the plus strand. If the genome holds none
    of the regions, that is a :class:`DataError`.
    """
    regions = list(regions)
    genome = _read_genome(genome_path, regions, max_length)
    if regions and all(_misfit(region, genome) for region in regions):
        raise DataError(
            f"{genome_path}: none of the regions is in this genome, which starts with "
            f"{genome.first_contig[:80]!r}. For {regions[0].id!r}, {_misfit(regions[0], genome)}"
        )
    return (_record(region, genome, max_length) for region in regions)


def _read_genome(path: str | Path, regions: list[Region], max_length: int) -> _Genome:
    on_contig = defaultdict(list)
    for region in regions:
        on_contig[region.contig].append(region)
    bare_names = set(map(_bare_name, on_contig))
    forward: dict[Region, str] = {}
    lengths, spellings, first_contig = {}, {}, ""
    for header, pieces in stream_fasta(path):
        first_contig = first_contig or header.id
        if header.id in lengths:
            raise DataError(
                f"{path}, record {header.number}: a second contig is named {header.id!r}, so its regions are "
                "ambiguous; give each contig its own first word"
            )
        if header.id in on_contig:
            short = [region for region in on_contig[header.id] if region.length <= max_length]
            lengths[header.id] = _cut_contig(pieces, short, forward)
        if (bare_name := _bare_name(header.id)) in bare_names:
            spellings[bare_name] = header.id
    return _Genome(forward, lengths, spellings, first_contig)


def _cut_contig(pieces: Iterable[str], regions: list[Region], forward: dict[Region, str]) -> int:
    """Add the regions' plus strands to ``forward``, and return the contig's length."""
    pending = sorted(regions, key=attrgetter("end"), reverse=True)
    longest = max((region.length for region in regions), default=0)
    window, seen = "", 0
    for piece in pieces:
        window = window[max(len(window) - longest, 0) :] + piece
        seen += len(piece)
        offset = seen - len(window)
        while pending and pending[-1].end <= seen:
            region = pending.pop()
            forward[region] = window[region.start - offset : region.end - offset]
    return seen


def _bare_name(contig: str) -> str:
    """Return what UCSC's and Ensembl's names for a chromosome have in common."""
    name = contig.casefold().removeprefix("chr")
    return "mt" if name == "m" else name


def _misfit(region: Region, genome: _Genome) -> str:
    """Say why the genome does not hold a region, if it does not."""
    if region.contig not in genome.lengths:
        spelling = genome.spellings.get(_bare_name(region.contig))
        remedy = f"rename it to {spelling!r}" if spelling else "check the name and the assembly"
        return f"the genome has no contig {region.contig!r}; {remedy}"
    if region.end > (length := genome.lengths[region.contig]):
        return (
            f"the region ends at {region.end:,} but {region.contig!r} has {length:,} nt; check the assembly"
        )
    return ""


def _record(region: Region, genome: _Genome, max_length: int) -> Record:
    if misfit := _misfit(region, genome):
        return NotedRecord(region.id, misfit, "")
    if region.length > max_length:
        excess = f"{region.length:,} nt is over the limit of {max_length:,} nt"
        return NotedRecord(region.id, f"{excess}; find its hairpins with 'crossmir scan'", "")
    forward = genome.forward[region]
    if region.strand == ".":
        return NotedRecord(region.id, "the region has no strand, so only the plus strand was read", forward)
    return Record(
        region.id, region.location, reverse_complement(forward) if region.strand == "-" else forward
    )
