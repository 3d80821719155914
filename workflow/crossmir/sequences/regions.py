"""Stretches of a genome, and how their sequences are cut out of it."""

import logging
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from crossmir.errors import DataError
from crossmir.sequences.fasta import Record, stream_fasta
from crossmir.sequences.noted import NotedRecord
from crossmir.sequences.strands import reverse_complement

_PREFIX = re.compile(r"^(chr(omosome)?_?)?(0+(?=\d))?")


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
    def whole(self) -> Region:
        """Itself. With this and ``exons`` it can stand for a :class:`SplicedRegion`."""
        return self

    @property
    def exons(self) -> tuple[Region, ...]:
        """Itself alone."""
        return (self,)

    @property
    def location(self) -> str:
        """The place as genome browsers write it, 1-based and inclusive.

        >>> Region("a", "chr1", 0, 80, "-").location
        'chr1:1-80(-)'
        """
        return f"{self.contig}:{self.start + 1}-{self.end}" + (
            "" if self.strand == "." else f"({self.strand})"
        )


class SplicedRegion(NamedTuple):
    """A region whose sequence is that of its exons, joined. They are in the contig's order."""

    whole: Region
    exons: tuple[Region, ...]
    length: int
    """The bases of the exons."""


Candidate = Region | SplicedRegion


def spliced(whole: Region, blocks: list[tuple[int, int]]) -> SplicedRegion:
    """Return a region with the starts and ends of its exons."""
    bounds = [whole.start, *(bound for block in blocks for bound in block), whole.end]
    if any(later < earlier for earlier, later in pairwise(bounds)):
        raise DataError(f"the blocks of {whole.id[:80]!r} overlap or lie outside it; mend them")
    exons = tuple(whole._replace(start=start, end=end) for start, end in blocks)
    return SplicedRegion(whole, exons, sum(exon.length for exon in exons))


class _Contig(NamedTuple):
    """What one pass over a genome keeps of a contig, which is only what concerns the regions."""

    name: str
    length: int
    forward: dict[Region, str]


def cut_regions(
    candidates: Iterable[Candidate], genome_path: str | Path, max_length: int = 10_000
) -> Iterator[Record]:
    """Return a record for each region, in order, reading the genome once without holding it.

    A contig may be spelt otherwise, as ``1`` for ``chr1``, where only one of the genome's fits. A region
    that is empty, not in the genome or longer than ``max_length`` gives a :class:`NotedRecord` with no
    sequence; one without a strand gives a :class:`NotedRecord` of the plus strand. If the genome holds none
    of the regions, that is a :class:`DataError`.
    """
    regions = list(candidates)
    fitting, first_contig = _read_genome(genome_path, regions, max_length)
    misfits = [_misfit(region.whole, fitting[region.whole.contig]) for region in regions]
    if regions and all(misfits):
        raise DataError(
            f"{genome_path}: none of the regions is in this genome, which starts with "
            f"{first_contig[:80]!r}. For {regions[0].whole.id!r}, {misfits[0]}"
        )
    for name, contigs in fitting.items():
        if len(contigs) == 1 and contigs[0].name != name:
            message = "%s spells its contigs otherwise than the regions do; took %r for %r, and so on"
            logging.getLogger(__name__).warning(message, genome_path, contigs[0].name, name)
            break
    return (
        NotedRecord(region.whole.id, misfit, "")
        if misfit
        else _record(region, fitting[region.whole.contig][0], max_length)
        for region, misfit in zip(regions, misfits, strict=True)
    )


def _read_genome(
    path: str | Path, regions: list[Candidate], max_length: int
) -> tuple[dict[str, list[_Contig]], str]:
    """Return the contigs that each of the regions' names may mean, and the genome's first name."""
    bare_names = {name: _bare_name(name) for name in dict.fromkeys(region.whole.contig for region in regions)}
    wanted: dict[str, list[Region]] = {bare_name: [] for bare_name in bare_names.values()}
    for region in regions:
        if region.length <= max_length:
            wanted[bare_names[region.whole.contig]] += region.exons
    by_name: dict[str, _Contig] = {}
    by_bare_name, first_contig = defaultdict(list), ""
    for header, pieces in stream_fasta(path):
        first_contig = first_contig or header.id
        if header.id in by_name:
            raise DataError(
                f"{path}, record {header.number}: a second contig is named {header.id!r}, so its regions are "
                "ambiguous; give each contig its own first word"
            )
        if (bare_name := bare_names.get(header.id) or _bare_name(header.id)) in wanted:
            forward: dict[Region, str] = {}
            by_name[header.id] = _Contig(header.id, _cut_contig(pieces, wanted[bare_name], forward), forward)
            by_bare_name[bare_name].append(by_name[header.id])
    fitting = {
        name: [by_name[name]] if name in by_name else by_bare_name[bare] for name, bare in bare_names.items()
    }
    return fitting, first_contig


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
    """Return what the databases' names for a chromosome have in common.

    >>> [_bare_name(name) for name in ("chr1", "Chr01", "1", "chrM", "MT")]
    ['1', '1', '1', 'mt', 'mt']
    """
    name = _PREFIX.sub("", contig.casefold())
    return "mt" if name == "m" else name


def _misfit(region: Region, contigs: list[_Contig]) -> str:
    """Say why the genome does not hold a region, if it does not."""
    if len(contigs) != 1:
        spellings = " or ".join(repr(contig.name) for contig in contigs[:5])
        remedy = f"rename it to {spellings}" if contigs else "check the name and the assembly"
        return f"the genome has no contig {region.contig!r}; {remedy}"
    name, length, _ = contigs[0]
    if region.end > length:
        return f"the region ends at {region.end:,} but {name!r} has {length:,} nt; check the assembly"
    return ""


def _record(region: Candidate, contig: _Contig, max_length: int) -> Record:
    whole, exons, length = region.whole, region.exons, region.length
    if length == 0:
        return NotedRecord(whole.id, "the region is empty, as it ends where it starts", "")
    if length > max_length:
        excess = f"{length:,} nt is over the limit of {max_length:,} nt"
        return NotedRecord(whole.id, f"{excess}; find its hairpins with 'crossmir scan'", "")
    forward = "".join(map(contig.forward.__getitem__, exons))
    if whole.strand == ".":
        return NotedRecord(whole.id, "the region has no strand, so only the plus strand was read", forward)
    return Record(whole.id, whole.location, reverse_complement(forward) if whole.strand == "-" else forward)
